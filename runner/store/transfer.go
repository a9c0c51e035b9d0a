package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// A Transfer is what a push or a pull did.
type Transfer struct {
	Moved Amount
	// Conflicts counts the keys for which the destination has another value, and keeps it.
	Conflicts int
	// Damaged names what failed its check at the source, and was left out: packs,
	// or for [Store.Push] keys.
	Damaged []string
	// Mended names the damaged packs that a push replaced at the remote.
	Mended []string
}

// Push copies to a remote the results of some keys, if it lacks them, in the
// order given. It passes over a key that has no result. Like [Store.PushAll], it
// reads back the remote packs that claim to hold those results, and mends them.
func (s *Store) Push(ctx context.Context, to Remote, keys []Key) (Transfer, error) {
	offered := map[uint64]bool{}
	for _, key := range keys {
		offered[tagOf(key)] = true
	}
	return transfer(ctx, to, offered, func(c *copier) error { return c.copyKeys(s, keys) })
}

// PushAll copies to a remote every result that it lacks.
func (s *Store) PushAll(ctx context.Context, to Remote) (Transfer, error) {
	flushed := s.Flush()
	offered := map[uint64]bool{}
	_, err := eachPack(ctx, s.files, func(p *pack) error {
		for i := range p.entries {
			offered[p.index.id(i).keyTag] = true
		}
		return nil
	})
	if err := cmp.Or(flushed, err); err != nil {
		return Transfer{}, err
	}
	return transfer(ctx, to, offered, func(c *copier) error { return c.copyPacks(s.files) })
}

// Pull copies from a remote the results of the keys that the cache lacks, having checked
// each against its hash.
func (s *Store) Pull(ctx context.Context, from Remote) (Transfer, error) {
	if err := s.Flush(); err != nil {
		return Transfer{}, err
	}
	done, err := transfer(ctx, s.files, nil, func(c *copier) error { return c.copyPacks(from) })
	return done, cmp.Or(err, s.Refresh())
}

// A copier fills a destination. It compares entries and not packs, since either
// side may have merged or trimmed its packs since they last met. It has no more
// than two packs in memory: the one that it reads, and the batch.
type copier struct {
	Transfer
	ctx       context.Context
	to        Remote
	held      map[entryID]bool // by the destination, or in the batch
	settled   map[uint64]bool  // the tags of the keys that the destination had before the transfer
	conflicts map[uint64]bool  // those of them to which the source gives another value
	batch     pack             // the entries that wait to be sent
	written   map[string]bool  // the names of the packs that were sent
}

// transfer finds what the destination holds, has fill add the rest, and only then removes the destination's
// damaged packs. It reads only the index of a pack there, unless that lists a key whose tag is offered. Such a pack
// is read and checked in full, since a damaged copy must not keep a sound one from being sent.
func transfer(ctx context.Context, to Remote, offered map[uint64]bool, fill func(*copier) error) (Transfer, error) {
	c := &copier{
		ctx: ctx, to: to,
		held: map[entryID]bool{}, settled: map[uint64]bool{}, conflicts: map[uint64]bool{}, written: map[string]bool{},
	}
	damaged, err := eachPack(ctx, to, func(p *pack) error {
		if p.index.contains(func(id entryID) bool { return offered[id.keyTag] }) {
			if err := p.check(); errors.Is(err, errDamaged) {
				return c.take(p) // its intact entries may be other people's, so they are sent again
			} else if err != nil {
				return err
			}
		}
		for i := range p.entries {
			c.held[p.index.id(i)] = true
		}
		return nil
	})
	for id := range c.held {
		c.settled[id.keyTag] = true
	}
	if err == nil {
		err = cmp.Or(fill(c), c.makeRoom(fullPack))
	}
	for _, name := range damaged {
		// The same entries give the same name, so a sound copy may have taken its place.
		if err == nil && !c.written[name] {
			err = to.Remove(ctx, name)
		}
	}
	c.Mended = damaged
	c.Conflicts = len(c.conflicts)
	return c.Transfer, err
}

// wants says whether an entry is to be copied, and notes it if it is a conflict.
func (c *copier) wants(id entryID) bool {
	if !c.held[id] && c.settled[id.keyTag] {
		c.conflicts[id.keyTag] = true
	}
	return !c.held[id] && !c.settled[id.keyTag]
}

// copyKeys adds the entries of some keys that the destination lacks.
func (c *copier) copyKeys(from *Store, keys []Key) error {
	for _, key := range keys {
		r := from.winner(key)
		if r == nil || !c.wants(entryIDOf(key, r.hash())) {
			continue
		}
		if err := c.makeRoom(r.footprint()); err != nil {
			return err
		}
		if value, err := from.Read(key, r.hash()); err == nil {
			c.add(r, value)
		} else {
			c.Damaged = append(c.Damaged, key.String())
		}
	}
	return nil
}

// copyPacks adds every entry that the destination lacks, from the packs that are sound.
func (c *copier) copyPacks(from Remote) (err error) {
	c.Damaged, err = eachPack(c.ctx, from, func(p *pack) error {
		if !p.index.contains(c.wants) {
			return nil
		}
		if err := p.check(); err != nil {
			return err
		}
		return c.take(p)
	})
	return err
}

// take adds the intact entries of a pack that the destination lacks.
func (c *copier) take(p *pack) error {
	if err := c.makeRoom(p.Size); err != nil {
		return err
	}
	return p.scan(func(i int, r record, value []byte) {
		if c.wants(p.index.id(i)) {
			c.add(r, value)
		}
	})
}

func (c *copier) add(r record, value []byte) {
	c.batch.add(r.key(), r.hash(), value, string(r.annotation()))
	c.held[entryIDOf(r.key(), r.hash())] = true
}

// makeRoom writes the batch to the destination as one pack, if so many more bytes would overfill it.
func (c *copier) makeRoom(size int64) error {
	if c.batch.entries == 0 || c.batch.Size+size <= fullPack {
		return c.ctx.Err()
	}
	name, parts := c.batch.encode()
	if err := c.to.Write(c.ctx, name, parts); err != nil {
		return fmt.Errorf("writing a pack: %w", err)
	}
	c.written[name] = true
	c.Moved.add(c.batch.entries, c.batch.Size)
	c.batch = pack{}
	return nil
}

// contains reports whether any entry of an index passes a test.
func (x index) contains(test func(entryID) bool) bool {
	for i := range x.len() {
		if test(x.id(i)) {
			return true
		}
	}
	return false
}

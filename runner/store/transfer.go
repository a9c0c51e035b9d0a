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
	offered := map[entryID]bool{}
	for _, key := range keys {
		if entry, ok := s.Lookup(key); ok {
			offered[entryIDOf(key, entry.Value)] = true
		}
	}
	c := newCopier(to)
	err := c.run(ctx, offered, func() error { return c.copyKeys(ctx, s, keys) })
	return c.Transfer, err
}

// PushAll copies to a remote every result that it lacks.
func (s *Store) PushAll(ctx context.Context, to Remote) (Transfer, error) {
	if err := s.Flush(); err != nil {
		return Transfer{}, err
	}
	offered := map[entryID]bool{}
	_, err := eachPack(ctx, s.files, func(p *pack) error {
		p.index.addTo(offered)
		return nil
	})
	if err != nil {
		return Transfer{}, err
	}
	c := newCopier(to)
	err = c.run(ctx, offered, func() error { return c.copyPacks(ctx, s.files) })
	return c.Transfer, err
}

// Pull copies from a remote the results of the keys that the cache lacks, having checked
// each against its hash.
func (s *Store) Pull(ctx context.Context, from Remote) (Transfer, error) {
	if err := s.Flush(); err != nil {
		return Transfer{}, err
	}
	c := newCopier(s.files)
	err := c.run(ctx, nil, func() error { return c.copyPacks(ctx, from) })
	return c.Transfer, errors.Join(err, s.Refresh())
}

// A copier fills a destination. It compares entries and not packs, since either
// side may have merged or trimmed its packs since they last met. It has no more
// than two packs in memory: the one that it reads, and the batch.
type copier struct {
	Transfer
	to   Remote
	held map[entryID]bool // by the destination, or in the batch
	// settled has the tags of the keys that the destination had before the transfer. It is
	// true for those that the source gives another value.
	settled map[uint64]bool
	batch   *pack           // the entries that wait to be sent
	written map[string]bool // the names of the packs that were sent
}

func newCopier(to Remote) *copier {
	return &copier{to: to, held: map[entryID]bool{}, batch: &pack{}, written: map[string]bool{}}
}

// run finds what the destination holds, has fill add the rest, and only then
// removes the destination's damaged packs.
func (c *copier) run(ctx context.Context, offered map[entryID]bool, fill func() error) error {
	damaged, err := eachPack(ctx, c.to, func(p *pack) error { return c.inspect(ctx, p, offered) })
	if err != nil {
		return err
	}
	c.settled = map[uint64]bool{}
	for id := range c.held {
		c.settled[id.keyTag] = false
	}
	if err := fill(); err != nil {
		return err
	}
	if err := c.send(ctx); err != nil {
		return err
	}
	for _, name := range damaged {
		// The same entries give the same name, so a sound twin may have replaced it.
		if !c.written[name] {
			if err := c.to.Remove(ctx, name); err != nil {
				return fmt.Errorf("removing the damaged pack %s: %w", name, err)
			}
		}
		c.Mended = append(c.Mended, name)
	}
	return nil
}

// inspect notes what a pack of the destination holds. Its index is taken at its
// word unless it claims one of the offered entries.
func (c *copier) inspect(ctx context.Context, p *pack, offered map[entryID]bool) error {
	var err error
	if p.index.contains(func(id entryID) bool { return offered[id] }) {
		err = p.check()
	}
	switch {
	case err == nil:
		p.index.addTo(c.held)
	case errors.Is(err, errDamaged) && p.records != nil:
		// Its intact entries may be other people's, so they are sent again.
		return cmp.Or(c.take(ctx, p), err)
	}
	return err
}

// wants says whether an entry is to be copied, and counts it if it is a conflict.
func (c *copier) wants(id entryID) bool {
	if c.held[id] {
		return false
	}
	counted, settled := c.settled[id.keyTag]
	if settled && !counted {
		c.settled[id.keyTag] = true
		c.Conflicts++
	}
	return !settled
}

// copyKeys adds the entries of some keys that the destination lacks.
func (c *copier) copyKeys(ctx context.Context, from *Store, keys []Key) error {
	for _, key := range keys {
		if err := ctx.Err(); err != nil {
			return err
		}
		r, ok := from.winner(key)
		if !ok || !c.wants(entryIDOf(key, r.hash())) {
			continue
		}
		value, err := from.Read(r.hash())
		if err != nil {
			c.Damaged = append(c.Damaged, key.String())
			continue
		}
		if err := c.makeRoom(ctx, int64(len(value))); err != nil {
			return err
		}
		c.add(key, r.hash(), value, string(r.annotation()))
	}
	return nil
}

// copyPacks adds every entry that the destination lacks, from the packs that are sound.
func (c *copier) copyPacks(ctx context.Context, from Remote) (err error) {
	c.Damaged, err = eachPack(ctx, from, func(p *pack) error {
		if !p.index.contains(c.wants) {
			return nil
		}
		if err := p.check(); err != nil {
			return err
		}
		return c.take(ctx, p)
	})
	return err
}

// take adds the intact entries of a loaded pack that the destination lacks.
func (c *copier) take(ctx context.Context, p *pack) error {
	if err := c.makeRoom(ctx, p.size); err != nil {
		return err
	}
	p.scan(func(i int, r record, value []byte) {
		if c.wants(p.index.at(i).entryID) {
			c.add(r.key(), r.hash(), value, string(r.annotation()))
		}
	})
	return nil
}

func (c *copier) add(key Key, hash Hash, value []byte, annotation string) {
	entry := c.batch.add(key, hash, value, annotation)
	c.held[entry.entryID] = true
}

// makeRoom sends the batch if so many more bytes would overfill it.
func (c *copier) makeRoom(ctx context.Context, size int64) error {
	if c.batch.size+size <= fullPack {
		return nil
	}
	return c.send(ctx)
}

var errUnsent = errors.New("writing a pack")

// send writes the batch to the destination as one pack, and starts another.
func (c *copier) send(ctx context.Context) error {
	if c.batch.entries == 0 {
		return nil
	}
	name, parts := c.batch.encode()
	if err := c.to.Write(ctx, name, parts); err != nil {
		return fmt.Errorf("%w: %w", errUnsent, err)
	}
	c.written[name] = true
	c.Moved.add(c.batch.entries, c.batch.size)
	c.batch = &pack{}
	return nil
}

// contains reports whether any entry of an index passes a test.
func (x index) contains(test func(entryID) bool) bool {
	for i := range x.len() {
		if test(x.at(i).entryID) {
			return true
		}
	}
	return false
}

func (x index) addTo(set map[entryID]bool) {
	for i := range x.len() {
		set[x.at(i).entryID] = true
	}
}

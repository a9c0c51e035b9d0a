package store

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// A place is where an entry lies. It holds no pointer, so the garbage collector never reads the millions that
// there can be. The zero place stands for none.
type place struct{ pack, entry uint32 }

// An entryState is what the store knows of one entry of a pack.
type entryState struct {
	older   place // of the entry before it that has the same key's tag
	used    bool  // it has been looked up since Open
	damaged bool
}

// A location is an entry that was found, with its record.
type location struct {
	record
	pack  *pack
	entry int
}

// Lookup returns the entry of a key, and counts as a use of it. If the key has
// several readable values, the same one wins whatever the order in which they came.
func (s *Store) Lookup(key Key) (Entry, bool) {
	if best := s.winner(key); best != nil {
		return best.entry(), true
	}
	return Entry{}, false
}

// winner is the lowest record of a key whose value can be read, or nil. It reads no value if there is no choice.
func (s *Store) winner(key Key) record {
	found := s.find(key)
	slices.SortFunc(found, func(a, b location) int { return a.compare(b.record) })
	for _, at := range found {
		if at.hash() == found[len(found)-1].hash() {
			return at.record
		}
		if _, err := s.Read(key, at.hash()); err == nil {
			return at.record
		}
	}
	return nil
}

// Read returns the value of a key that has the given hash, having checked it. The caller
// owns the bytes. Every error wraps [ErrLost].
func (s *Store) Read(key Key, hash Hash) (value []byte, err error) {
	err = errVanished
	for range maxRounds {
		vanished := false
		for _, at := range s.find(key) {
			if at.hash() != hash {
				continue
			}
			if value, err = s.value(at); err == nil {
				return value, nil
			}
			vanished = vanished || errors.Is(err, errVanished)
		}
		if !vanished || s.Refresh() != nil {
			break
		}
	}
	return nil, fmt.Errorf("%w: %.12s: %w", ErrLost, hash, err)
}

// value reads an entry's value without the lock, since it may be large.
func (s *Store) value(at location) ([]byte, error) {
	if at.inline() {
		return bytes.Clone(at.tail()), nil // the record's checksum covers it
	}
	s.mu.Lock()
	p := *at.pack // a draft may grow meanwhile
	s.mu.Unlock()
	value, err := p.value(at.record)
	if errors.Is(err, errDamaged) {
		s.mu.Lock()
		defer s.mu.Unlock()
		at.markDamaged()
	}
	if p.blobs != nil {
		value = bytes.Clone(value)
	}
	return value, err
}

func (at location) markDamaged() {
	at.pack.damaged = true
	at.pack.states[at.entry].damaged = true
}

// maxRounds bounds how often a reader follows packs that others keep merging.
const maxRounds = 8

// find returns the intact records of a key. When a pack has vanished, it looks for the pack that replaced it.
func (s *Store) find(key Key) (found []location) {
	for range maxRounds {
		var vanished bool
		s.mu.Lock()
		found, vanished = s.locate(tagOf(key))
		s.mu.Unlock()
		if !vanished || s.Refresh() != nil {
			break
		}
	}
	return slices.DeleteFunc(found, func(at location) bool { return at.key() != key })
}

// locate finds the entries that have a key's tag, among the packs that were last listed, and marks them as used.
// It reads a pack's index only when its filter admits the tag, so that a small run pays little for a large cache.
// It needs the lock.
func (s *Store) locate(tag uint64) (found []location, vanished bool) {
	s.unindexed = slices.DeleteFunc(s.unindexed, func(p *pack) bool {
		if p.gone || !p.filter.has(tag) || !p.filter.has(mix(tag)) {
			return p.gone
		}
		err := p.readIndex()
		p.states = make([]entryState, 0, p.index.len())
		s.link(p)
		p.damaged = errors.Is(err, errDamaged)
		vanished = vanished || errors.Is(err, errVanished)
		return err == nil || p.damaged // any other error may pass
	})
	for next := s.newest[tag]; next.pack != 0; {
		at := location{pack: s.packs[next.pack], entry: int(next.entry)}
		state := &at.pack.states[at.entry]
		next = state.older
		if at.pack.gone || state.damaged {
			continue
		}
		var err error
		at.record, err = at.pack.record(at.entry, s.pages)
		switch {
		case err == nil:
			state.used = true
			found = append(found, at)
		case errors.Is(err, errDamaged):
			at.markDamaged()
		case errors.Is(err, errVanished):
			vanished = true
		}
	}
	return found, vanished
}

// register gives a pack the number by which places refer to it. It needs the lock.
func (s *Store) register(p *pack) {
	p.number = uint32(len(s.packs))
	s.packs = append(s.packs, p)
}

// link lets locate find the entries that have been added to a pack's index. It needs the lock.
func (s *Store) link(p *pack) {
	for i := len(p.states); i < p.index.len(); i++ {
		tag := p.index.id(i).keyTag
		p.states = append(p.states, entryState{older: s.newest[tag]})
		s.newest[tag] = place{p.number, uint32(i)}
	}
}

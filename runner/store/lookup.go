package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
)

var errAbsent = errors.New("no pack holds it")

// Lookup returns the entry of a key, and counts as a use of it. If the key has
// several readable values, the same one wins whatever the order in which they came.
func (s *Store) Lookup(key Key) (Entry, bool) {
	best, found := s.winner(key)
	if !found {
		return Entry{}, false
	}
	return best.entry(), true
}

// winner is the record of the entry that Lookup returns.
func (s *Store) winner(key Key) (record, bool) {
	var room [2]location
	found := s.find(byKey, key, room[:0], noLimit)
	switch len(found) {
	case 0:
		return nil, false
	case 1:
		return found[0].record, true
	}
	return s.choose(found), true
}

// choose picks, among the records of one key, the lowest whose value can be read.
func (s *Store) choose(found []location) record {
	for {
		best := found[0].record
		for _, at := range found[1:] {
			if at.record.compare(best) < 0 {
				best = at.record
			}
		}
		others := found[:0]
		for _, at := range found {
			if at.record.hash() != best.hash() {
				others = append(others, at)
			}
		}
		if len(others) == 0 {
			return best
		}
		if _, err := s.Read(best.hash()); err == nil {
			return best
		}
		found = others
	}
}

// Read returns the value with the given hash, having checked it. The caller
// owns the bytes. Every error wraps [ErrLost].
func (s *Store) Read(hash Hash) ([]byte, error) {
	cause := errAbsent
	// A common value has thousands of copies, and the first is nearly always
	// good. Only if it fails do we look for the others.
	limit := 1
	for range maxRounds {
		var room [1]location
		found := s.find(byValue, hash, room[:0], limit)
		again := limit != noLimit
		for _, at := range found {
			value, err := at.pack.value(at.record, at.blobs)
			if err == nil {
				return value, nil
			}
			cause = err
			s.mu.Lock()
			at.pack.noteFailure(at.offset, err)
			s.mu.Unlock()
			if errors.Is(err, fs.ErrNotExist) && s.Refresh() == nil {
				again = true
				break
			}
		}
		if !again {
			break
		}
		limit = noLimit
	}
	return nil, fmt.Errorf("%w: %.12s: %w", ErrLost, hash, cause)
}

const (
	noLimit = -1
	// maxRounds bounds how often a reader follows packs that others keep merging.
	maxRounds = 8
)

// A location is a record and where it was found.
type location struct {
	pack   *pack
	offset uint32
	record record
	blobs  []byte // the pack's blobs, if it was still in memory
}

// find appends to found the intact records, up to limit, whose key or value
// hash is id. When a pack has vanished, it looks for the pack that replaced it.
func (s *Store) find(by chain, id [32]byte, found []location, limit int) []location {
	for range maxRounds {
		var vanished bool
		found, vanished = s.findListed(by, id, found[:0], limit)
		if !vanished || s.Refresh() != nil {
			break
		}
	}
	return found
}

// findListed is one attempt of find, among the packs that were last listed.
func (s *Store) findListed(by chain, id [32]byte, found []location, limit int) (_ []location, vanished bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.active = true
	tag := tagOf(id)
	if by == byKey {
		vanished = s.readIndexes(func(p *pack) bool { return p.filter.admits(tag) })
	} else if limit == noLimit {
		vanished = s.readIndexes(func(*pack) bool { return true })
		s.table.linkAllValues()
	}
	for i, slot := range s.table.matches(by, uint32(tag)) {
		p := s.table.packs[slot.pack]
		if p.bad[slot.offset] {
			continue
		}
		r, err := p.record(slot.offset, s.pages)
		if err != nil {
			p.noteFailure(slot.offset, err)
			vanished = vanished || errors.Is(err, fs.ErrNotExist)
			continue
		}
		if !bytes.Equal(r.id(by), id[:]) {
			continue
		}
		if by == byKey {
			slot.used = true
			s.table.linkValue(i)
		}
		found = append(found, location{p, slot.offset, r, p.blobs})
		if len(found) == limit {
			break
		}
	}
	return found, vanished
}

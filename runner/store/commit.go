package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"
)

// commitDelay is how long a result may wait for others to share its fsync.
const commitDelay = time.Second

var errClosed = errors.New("the cache is closed")

// Put stores value under key, and keeps no reference to it. Lookup and Read see
// it at once, and other processes after the next commit, which comes within
// about a second. Put fails while commits fail, as on a full disk.
func (s *Store) Put(key Key, value []byte, notes string) (Hash, error) {
	return s.PutWithLog(key, value, notes, Hash{})
}

// PutWithLog is Put for a job that printed something. The log is a value that was put under another key.
func (s *Store) PutWithLog(key Key, value []byte, notes string, log Hash) (Hash, error) {
	return s.put(key, value, annotate(notes, log), true)
}

// Offer is Put for a value that only saves a little time, such as a drawn
// figure. If the cache cannot be written to, neither Offer nor Close fails for it.
func (s *Store) Offer(key Key, value []byte) {
	_, _ = s.put(key, value, "", false)
}

// put adds an entry to the draft, which is the pack that is still growing in memory. If the draft has no
// room, it commits that first. An entry that is not required is dropped if its commit fails.
func (s *Store) put(key Key, value []byte, annotation string, required bool) (Hash, error) {
	if len(value) > maxValue || len(annotation) > maxNotes {
		return Hash{}, fmt.Errorf("a result of %d bytes with %d bytes of notes is too large to cache "+
			"(the limits are %d and %d): split the job", len(value), len(annotation), maxValue, maxNotes)
	}
	hash := Hash(sha256.Sum256(value))
	if len(value) >= smallPack {
		return hash, s.putAlone(key, hash, value, annotation)
	}
	for {
		added, err := s.addToDraft(key, hash, value, annotation, required)
		if added || err != nil {
			return hash, err
		}
		if err := s.Flush(); err != nil {
			return Hash{}, err
		}
	}
}

// addToDraft appends an entry, unless a commit has to come first.
func (s *Store) addToDraft(key Key, hash Hash, value []byte, annotation string, required bool) (added bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false, errClosed
	}
	if s.commitErr != nil || s.draft != nil && s.draft.size >= fullPack {
		return false, nil
	}
	if s.draft == nil {
		s.active = true
		s.draft = &pack{}
		s.table.register(s.draft)
		// Flush keeps its error for the next Put, Flush or Close to report.
		s.timer = time.AfterFunc(commitDelay, func() { _ = s.Flush() })
	}
	s.draft.required = s.draft.required || required
	entry := s.draft.add(key, hash, value, annotation)
	place := s.table.add(s.draft, entry)
	s.table.linkValue(place)
	return true, nil
}

// putAlone publishes a large value at once, in a pack of its own, which spares
// a copy of it.
func (s *Store) putAlone(key Key, hash Hash, value []byte, annotation string) error {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	s.mu.Lock()
	closed := s.closed
	s.active = true
	s.mu.Unlock()
	if closed {
		return errClosed
	}
	p := &pack{}
	p.add(key, hash, value, annotation)
	return s.commit(p)
}

// Flush publishes everything that was put before it. If it fails, the entries
// stay readable in memory and the next call tries again.
func (s *Store) Flush() error {
	s.publishing.Lock()
	defer s.publishing.Unlock()

	s.mu.Lock()
	if s.draft != nil {
		s.timer.Stop()
		s.unwritten = append(s.unwritten, s.draft)
		s.draft = nil
	}
	s.mu.Unlock()

	err := s.commitUnwritten()
	s.mu.Lock()
	s.commitErr = err
	s.mu.Unlock()
	return err
}

// commitUnwritten commits the former drafts in order, and stops at the first required one that fails.
func (s *Store) commitUnwritten() error {
	for len(s.unwritten) > 0 {
		p := s.unwritten[0]
		if err := s.commit(p); err != nil && p.required {
			return err
		}
		s.unwritten = s.unwritten[1:]
	}
	return nil
}

// commit writes a pack, and frees its memory.
func (s *Store) commit(p *pack) error {
	name, parts := p.encode()
	if err := s.files.Write(context.Background(), name, parts); err != nil {
		return fmt.Errorf("writing to the cache: %w", err)
	}
	file, _ := s.files.stat(name) // only its time matters, and only if the pack is later damaged
	s.mu.Lock()
	defer s.mu.Unlock()
	// The same entries give the same name, so this may have replaced a damaged twin.
	if twin := s.listed[name]; twin != nil {
		s.forget([]*pack{twin})
	}
	if !p.inTable() {
		s.table.addPack(p, p.index)
		s.table.linkValue(len(s.table.slots) - 1)
	}
	p.name = name
	p.source = sourceOf(context.Background(), s.files, name)
	p.written = file.Modified
	p.records = nil
	p.blobs = nil
	p.index = nil
	s.listed[name] = p
	return nil
}

// Remove drops every value of some keys, so that the next Put decides what they
// hold. It rewrites each pack that has one, so pass many keys at once.
func (s *Store) Remove(keys []Key) error {
	if err := s.Flush(); err != nil {
		return err
	}
	unwanted := map[Key]bool{}
	for _, key := range keys {
		unwanted[key] = true
	}
	// Another process may rewrite a pack before we do, so look until none is left.
	const mostAttempts = 1000
	for range mostAttempts {
		if err := s.Refresh(); err != nil {
			return err
		}
		names := s.packsHolding(keys)
		if len(names) == 0 {
			return nil
		}
		for name := range names {
			err := s.files.rewrite([]string{name}, func(_ int, r record) bool { return !unwanted[r.key()] })
			if err != nil {
				return fmt.Errorf("removing results from the cache: %w", err)
			}
		}
	}
	return errors.New("removing results from the cache: other runs keep adding them again")
}

// packsHolding returns the names of the published packs that have any of the keys.
func (s *Store) packsHolding(keys []Key) map[string]bool {
	names := map[string]bool{}
	for _, key := range keys {
		found := s.find(byKey, key, nil, noLimit)
		s.mu.Lock()
		for _, at := range found {
			if at.pack.name != "" {
				names[at.pack.name] = true
			}
		}
		s.mu.Unlock()
	}
	return names
}

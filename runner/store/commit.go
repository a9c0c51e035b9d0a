package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// commitDelay is how long a result may wait for others to share its fsync.
const commitDelay = time.Second

var errClosed = errors.New("the cache is closed")

// addToDraft appends an entry, unless a commit has to come first.
func (s *Store) addToDraft(key Key, hash Hash, value []byte, notes string) (added bool, err error) {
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
		s.table.enrol(s.draft)
		// Flush keeps its error for the next Put, Flush or Close to report.
		s.timer = time.AfterFunc(commitDelay, func() { _ = s.Flush() })
	}
	s.table.expose(s.table.add(s.draft, s.draft.add(key, hash, value, notes)))
	return true, nil
}

// putAlone publishes a large value at once, in a pack of its own, which spares
// a copy of it.
func (s *Store) putAlone(key Key, hash Hash, value []byte, notes string) error {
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
	p.add(key, hash, value, notes)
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

	var err error
	for err == nil && len(s.unwritten) > 0 {
		if err = s.commit(s.unwritten[0]); err == nil {
			s.unwritten = s.unwritten[1:]
		}
	}
	s.mu.Lock()
	s.commitErr = err
	s.mu.Unlock()
	return err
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
		s.table.takeIn(p, p.index)
		s.table.expose(len(s.table.slots) - 1)
	}
	p.name, p.source, p.written = name, sourceOf(context.Background(), s.files, name), file.Modified
	p.records, p.blobs, p.index = nil, nil, nil
	s.listed[name] = p
	return nil
}

package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"
)

// commitDelay is how long a result may wait for others to share its fsync.
const commitDelay = time.Second

// addToDraft appends an entry, unless a commit has to come first.
func (s *Store) addToDraft(key Key, hash Hash, value []byte, notes string) (added bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return false, errors.New("the cache is closed")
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
	s.table.add(s.draft, s.draft.add(key, hash, value, notes))
	return true, nil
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

// commit writes a former draft, and frees its memory.
func (s *Store) commit(p *pack) error {
	name, parts := p.encode()
	if err := s.files.Write(context.Background(), name, parts); err != nil {
		return fmt.Errorf("writing to the cache: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// The same entries give the same name, so this may have replaced a damaged twin.
	if twin := s.listed[name]; twin != nil {
		s.table.drop([]*pack{twin})
	}
	p.name, p.source, p.written = name, s.files.source(name), s.now()
	p.records, p.blobs, p.index = nil, nil, nil
	s.listed[name] = p
	return nil
}

// Refresh makes visible what other processes have published since Open.
func (s *Store) Refresh() error {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	// A listing that overlaps a merge may miss both the old pack and the new
	// one, so list until nothing changes.
	for range maxRounds {
		names, err := s.files.names(packSuffix)
		if err != nil {
			return fmt.Errorf("reading the cache: %w", err)
		}
		if !s.adopt(names) {
			break
		}
	}
	return nil
}

// adopt makes the table hold the named packs, and reports whether they differ
// from those that it held.
func (s *Store) adopt(names []string) (changed bool) {
	present := make(map[string]bool, len(names))
	var fresh []*pack
	var entries int
	for _, name := range names {
		present[name] = true
		if known := s.listed[name]; known != nil && !known.broken {
			continue
		}
		p, err := s.files.openPack(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			changed = true
		case errors.Is(err, errDamaged) && s.listed[name] == nil:
			fresh = append(fresh, &pack{name: name, broken: true})
		case err == nil:
			fresh = append(fresh, p)
			entries += p.index.len()
		}
		// Any other error may pass. Until it does, the pack's entries are misses.
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.table.reserve(entries)
	for _, p := range fresh {
		s.listed[p.name] = p
		s.table.enrol(p)
		for i := range p.index.len() {
			s.table.add(p, p.index.at(i))
		}
		p.index = nil
	}
	var gone []*pack
	for name, p := range s.listed {
		if !present[name] {
			gone = append(gone, p)
			delete(s.listed, name)
		}
	}
	s.table.drop(gone)
	return changed || len(fresh)+len(gone) > 0
}

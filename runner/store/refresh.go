package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Refresh makes visible what other processes have published since Open.
func (s *Store) Refresh() error {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	// A listing that overlaps a merge may miss both the old pack and the new one, so list until two agree.
	var last []File
	for round := range maxRounds {
		files, err := s.files.list(packSuffix)
		if err != nil {
			return fmt.Errorf("reading the cache: %w", err)
		}
		if round > 0 && slices.Equal(files, last) {
			break
		}
		s.adopt(files)
		last = files
	}
	return nil
}

// adopt makes the store know these packs and no others. A pack that was written again under its
// old name, as when another process mends it, has another time, and so counts as another pack.
func (s *Store) adopt(files []File) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isNew := map[File]bool{} // for every listed file
	for _, file := range files {
		isNew[file] = true
	}
	for _, p := range s.packs {
		if _, listed := isNew[p.File]; listed && !p.gone {
			isNew[p.File] = false
		} else if p.Name != "" {
			p.gone = true
		}
	}
	for _, file := range files {
		if !isNew[file] {
			continue
		}
		p, err := openPack(context.Background(), s.files, file)
		p.damaged = errors.Is(err, errDamaged)
		if err == nil {
			s.unindexed = append(s.unindexed, p)
		}
		if err == nil || p.damaged { // any other error may pass, and until then the pack's entries are misses
			s.register(p)
		}
	}
}

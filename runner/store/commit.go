package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"
)

// commitDelay is how long a result may wait for others to share its fsync.
const commitDelay = time.Second

// Put stores value under key. The caller must not change the value afterwards. Lookup and Read see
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

// put adds an entry to the draft, which is the pack that is still growing in memory, and commits that if it is full.
// A large value gets a pack of its own, which no merge has to copy.
func (s *Store) put(key Key, value []byte, annotation string, required bool) (Hash, error) {
	hash := Hash(sha256.Sum256(value))
	if len(value) > maxValue || len(annotation) > maxNotes {
		return hash, fmt.Errorf("a result of %d bytes with %d bytes of notes is too large to cache "+
			"(the limits are %d and %d): split the job", len(value), len(annotation), maxValue, maxNotes)
	}
	isLarge := len(value) >= smallPack
	s.mu.Lock()
	if s.draft == nil || isLarge {
		s.draft = &pack{ctx: context.Background(), from: s.files}
		s.register(s.draft)
		s.unwritten = append(s.unwritten, s.draft)
		s.timer.Reset(commitDelay)
	}
	s.draft.required = s.draft.required || required
	s.draft.add(key, hash, value, annotation)
	s.link(s.draft)
	if !isLarge && s.draft.Size < fullPack && !s.isFailing.Load() {
		s.mu.Unlock()
		return hash, nil
	}
	s.draft = nil
	s.mu.Unlock()
	return hash, s.Flush()
}

// Flush publishes everything that was put before it. If it fails, the entries
// stay readable in memory and the next call tries again.
func (s *Store) Flush() (err error) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	s.mu.Lock()
	s.timer.Stop()
	s.draft = nil
	drafts := s.unwritten
	s.unwritten = nil
	s.mu.Unlock()

	for _, p := range drafts {
		name, parts := p.encode()
		failure := s.files.Write(p.ctx, name, parts)
		file := s.files.stat(name)
		s.mu.Lock()
		switch {
		case failure == nil:
			p.Name, p.Modified = name, file.Modified
			p.records, p.blobs = nil, nil
		case p.required:
			s.unwritten = append(s.unwritten, p)
			err = fmt.Errorf("writing to the cache: %w", failure)
		}
		s.mu.Unlock()
	}
	s.isFailing.Store(err != nil)
	return err
}

// Remove drops every value of some keys, so that the next Put decides what they
// hold. It rewrites each pack that has one, so pass many keys at once.
func (s *Store) Remove(keys []Key) error {
	unwanted := map[Key]bool{}
	for _, key := range keys {
		unwanted[key] = true
	}
	// Another process may rewrite a pack before we do, so look until none is left.
	const mostAttempts = 1000
	for range mostAttempts {
		if err := cmp.Or(s.Flush(), s.files.cancelRewrites(), s.Refresh()); err != nil {
			return err
		}
		holding := s.packsHolding(keys)
		if len(holding) == 0 {
			return nil
		}
		for file := range holding {
			err := s.files.rewrite([]File{file}, func(_ int, r record) bool { return !unwanted[r.key()] })
			if err != nil {
				return fmt.Errorf("removing results from the cache: %w", err)
			}
		}
	}
	return errors.New("removing results from the cache: other runs keep adding them again")
}

// packsHolding returns the published packs that have any of the keys.
func (s *Store) packsHolding(keys []Key) map[File]bool {
	files := map[File]bool{}
	for _, key := range keys {
		for _, at := range s.find(key) {
			s.mu.Lock()
			if at.pack.Name != "" {
				files[at.pack.File] = true
			}
			s.mu.Unlock()
		}
	}
	return files
}

// Package store is the cache of results. It maps a key, the hash of a recipe,
// to the value that the recipe gave.
//
// An entry joins a key to a value, and a pack is a file of entries. Packs never
// change: they are published by rename, and checked when read. There are no
// locks, so any number of processes, on any number of hosts, may use one folder
// at once. These invariants make that safe:
//
//  1. A pack never changes. It is written under a temporary name, synced and renamed.
//  2. A merge, a repair or gc publishes the new pack before it removes the old.
//     A reader that finds a pack gone lists the folder again.
//  3. Nothing is used unchecked: a record has a checksum, and a blob its SHA-256.
//  4. If a key has several values, as when a command is not deterministic, the lowest hash
//     wins (but see revisions, in entry.go). Caches with the same entries therefore agree.
//  5. A transfer never gives another value to a key that its destination has.
//  6. Only packs hold results. Losing any other file changes none.
//
// A run starts a new pack each second or 32 MiB, and merges small ones when it ends.
// Opening a cache reads only footers and filters, and a pack's index is read when its
// filter first admits a key.
//
// Start with [Open]. Reading is in lookup.go, writing in commit.go, the bytes
// of a pack in format.go, and sharing in transfer.go.
package store

import (
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"
)

// A Key is the hash of a recipe: of everything that can change a result.
type Key [32]byte

// A Hash is the SHA-256 of a value.
type Hash [32]byte

func (k Key) String() string  { return hex.EncodeToString(k[:]) }
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// ErrLost says that a value is damaged, unreadable or gone. Computing it again
// and putting it mends the cache.
var ErrLost = errors.New("the cached value is lost")

// A Store is an open cache. Its methods are safe for concurrent use.
type Store struct {
	dir   string
	files folder
	now   func() time.Time

	// publishing keeps a listing of the folder from overlapping a commit, which
	// would make the new pack look as if it had vanished. Take it before mu.
	publishing sync.Mutex

	mu        sync.Mutex
	table     table
	listed    map[string]*pack // the published packs, by name
	unindexed []*pack          // those of them whose index is still unread
	draft     *pack            // the pack that Put appends to
	unwritten []*pack          // former drafts that wait to be published
	timer     *time.Timer      // commits the draft
	commitErr error            // how the last commit ended
	pages     pageCache
	active    bool // Lookup or Put was called, so Close should tidy up
	closed    bool
}

// Open opens the cache in dir. If the folder is missing, it creates one that
// only this user can read. A folder that exists keeps its permissions.
func Open(dir string) (*Store, error) {
	return open(dir, osFiles{})
}

func open(dir string, system fileSystem) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = mkdirPrivate(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("opening the cache: %w", err)
	}
	s := &Store{
		dir:    dir,
		files:  folder{system, filepath.Join(dir, PackFolder)},
		now:    time.Now,
		table:  table{packs: []*pack{nil}},
		listed: map[string]*pack{},
		pages:  pageCache{},
	}
	if err := s.Refresh(); err != nil {
		return nil, err
	}
	return s, nil
}

// Dir returns the absolute path of the cache's folder.
func (s *Store) Dir() string { return s.dir }

// Close commits what was put. After a run it also records which entries were
// used, drops the damage that was met, merges small packs and removes the
// unfinished files of runs that were killed.
func (s *Store) Close() error {
	s.mu.Lock()
	afterRun := s.active && !s.closed
	s.closed = true
	s.mu.Unlock()
	if err := s.Flush(); err != nil {
		return err
	}
	if afterRun {
		s.tidy()
	}
	return nil
}

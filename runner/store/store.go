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
//  7. A removal cancels the merges that are under way, so none brings the removed entries back.
//
// A run starts a new pack each second or 32 MiB, and merges small ones when it ends.
// Opening a cache reads only footers and filters, and a pack's index is read when its
// filter first admits a key.
//
// Start with [Open]. Reading is in lookup.go, writing in commit.go, the bytes
// of a pack in format.go, and sharing in transfer.go.
package store

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// A Key is the hash of a recipe: of everything that can change a result.
type Key [32]byte

// A Hash is the SHA-256 of a value.
type Hash [32]byte

func (k Key) String() string  { return Hash(k).String() }
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// MarshalText gives the hash in hexadecimal.
func (h Hash) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads a hash in hexadecimal.
func (h *Hash) UnmarshalText(text []byte) error {
	if decoded, _ := hex.AppendDecode(h[:0], text); len(decoded) != len(h) {
		return fmt.Errorf("%q is not a SHA-256, which has 64 hexadecimal digits", text)
	}
	return nil
}

// ErrLost says that a value is damaged, unreadable or gone. Computing it again
// and putting it mends the cache.
var ErrLost = errors.New("the cached value is lost")

// A Store is an open cache. Its methods are safe for concurrent use.
type Store struct {
	dir   string
	files folder // of packs
	now   func() time.Time

	// publishing keeps a listing of the folder from overlapping a commit, which
	// would make the new pack look as if it had vanished. Take it before mu.
	publishing sync.Mutex

	mu        sync.Mutex
	packs     []*pack          // all that the store has seen, by number; number 0 stands for none
	unindexed []*pack          // those whose entries are not in newest yet
	newest    map[uint64]place // by the tag of a key, the last of its entries to be indexed
	pages     pageCache
	draft     *pack       // the pack in memory that Put appends to, if there is one
	unwritten []*pack     // the drafts that wait to be published
	timer     *time.Timer // commits them
	isFailing atomic.Bool // the last commit failed
}

// Open opens the cache in dir. If the folder is missing, it creates one that
// only this user can read. A folder that exists keeps its permissions.
func Open(dir string) (*Store, error) {
	return open(dir, osFiles{})
}

func open(dir string, system fileSystem) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err := cmp.Or(err, mkdirPrivate(dir)); err != nil {
		return nil, fmt.Errorf("opening the cache: %w", err)
	}
	s := &Store{
		dir:    dir,
		files:  folder{system, filepath.Join(dir, PackFolder)},
		now:    time.Now,
		packs:  []*pack{{}},
		newest: map[uint64]place{},
		pages:  pageCache{},
	}
	// Flush keeps its error for the next Put, Flush or Close to report.
	s.timer = time.AfterFunc(commitDelay, func() { _ = s.Flush() })
	return s, s.Refresh()
}

// Dir returns the absolute path of the cache's folder.
func (s *Store) Dir() string { return s.dir }

// Close commits what was put. After a run it also records which entries were
// used, drops the damage that was met, merges small packs and removes the
// unfinished files of runs that were killed.
func (s *Store) Close() error {
	s.mu.Lock()
	afterRun := len(s.newest) > 0
	s.mu.Unlock()
	err := s.Flush()
	if err == nil && afterRun && s.Refresh() == nil {
		s.maintain()
	}
	return err
}

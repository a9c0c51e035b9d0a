// Package store is the cache of results: it maps the hash of a recipe to the
// value that the recipe gave.
//
// Entries live in immutable packs, which are published by rename and checked
// when read. There are no locks, so any number of processes, on any number of
// hosts, may use one folder at once. The page docs/cache.md gives the format
// and the invariants.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"time"
)

// Key is the hash of a recipe.
type Key [32]byte

// Hash is the SHA-256 of a value.
type Hash [32]byte

func (k Key) String() string  { return hex.EncodeToString(k[:]) }
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// Entry is what the store knows of a key.
type Entry struct {
	Value Hash
	Notes string
}

// ErrLost says that a value is damaged, unreadable or gone. Computing it again
// and putting it mends the cache.
var ErrLost = errors.New("the cached value is lost")

var errAbsent = errors.New("no pack holds it")

// Store is an open cache. Its methods are safe for concurrent use.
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
	shelved   []*pack          // those of them whose index is still unread
	draft     *pack            // the pack that Put appends to
	unwritten []*pack          // former drafts that wait to be published
	timer     *time.Timer      // commits the draft
	commitErr error            // how the last commit ended
	pages     pageCache
	active    bool // Lookup or Put was called, so Close should tidy up
	closed    bool
}

// Open opens the cache in dir, and creates the folder if it is missing.
func Open(dir string) (*Store, error) {
	return open(dir, osFiles{})
}

func open(dir string, system fileSystem) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = system.MkdirAll(dir)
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

// Lookup returns the entry of a key, and counts as a use of it. If the key has
// several values, the readable one with the lowest hash wins, whatever the
// order in which they came.
func (s *Store) Lookup(key Key) (Entry, bool) {
	var room [2]location
	found := s.find(byKey, key, room[:0], noLimit)
	if len(found) == 0 {
		return Entry{}, false
	}
	best := found[0].record
	if len(found) > 1 {
		best = s.choose(found)
	}
	return Entry{Value: best.hash(), Notes: string(best.notes())}, true
}

// choose picks among the records of one key.
func (s *Store) choose(found []location) record {
	for {
		best := found[0].record
		for _, at := range found[1:] {
			if at.record.compare(best) < 0 {
				best = at.record
			}
		}
		rivals := found[:0]
		for _, at := range found {
			if at.record.hash() != best.hash() {
				rivals = append(rivals, at)
			}
		}
		if len(rivals) == 0 {
			return best
		}
		if _, err := s.Read(best.hash()); err == nil {
			return best
		}
		found = rivals
	}
}

// Read returns the value with the given hash, having checked it. The caller
// owns the bytes. Every error wraps [ErrLost].
func (s *Store) Read(hash Hash) ([]byte, error) {
	cause := errAbsent
	// The first copy is nearly always good and one that Lookup has just met,
	// while a common value has thousands.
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

// location is a record and where it was found.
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

func (s *Store) findListed(by chain, id [32]byte, found []location, limit int) (_ []location, vanished bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.active = true
	tag := tagOf(id)
	if by == byKey {
		vanished = s.unshelve(func(p *pack) bool { return p.filter.admits(tag) })
	} else if limit == noLimit {
		vanished = s.unshelve(func(*pack) bool { return true })
		s.table.exposeAll()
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
			s.table.expose(i)
		}
		found = append(found, location{p, slot.offset, r, p.blobs})
		if len(found) == limit {
			break
		}
	}
	return found, vanished
}

// Put stores value under key, and keeps no reference to it.
// Lookup and Read see it at once, and
// other processes after the next commit, which comes within about a second.
// Put fails while commits fail, as on a full disk.
func (s *Store) Put(key Key, value []byte, notes string) (Hash, error) {
	if len(value) > maxValue || len(notes) > maxNotes {
		return Hash{}, fmt.Errorf("a result of %d bytes with %d bytes of notes is too large to cache (the limits are %d and %d): split the job",
			len(value), len(notes), maxValue, maxNotes)
	}
	hash := Hash(sha256.Sum256(value))
	if len(value) >= smallPack {
		return hash, s.putAlone(key, hash, value, notes)
	}
	for {
		if added, err := s.addToDraft(key, hash, value, notes); added || err != nil {
			return hash, err
		}
		if err := s.Flush(); err != nil {
			return Hash{}, err
		}
	}
}

// Close commits what was put. After a run it also records which entries were
// used, drops the damage that was met and merges small packs.
func (s *Store) Close() error {
	s.mu.Lock()
	tidy := s.active && !s.closed
	s.closed = true
	s.mu.Unlock()
	if err := s.Flush(); err != nil {
		return err
	}
	if tidy {
		s.tidy()
	}
	return nil
}

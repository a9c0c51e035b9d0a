package store

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// Packs under smallPack bytes are merged once there are more than maxSmallPacks.
const (
	smallPack     = 4 << 20
	maxSmallPacks = 8
)

// tidy does the upkeep that ends a run. All of it is optional: a step that
// fails leaves a valid cache, and a later run tries again.
func (s *Store) tidy() {
	if s.Refresh() != nil {
		return
	}
	s.recordUse()
	s.removeAbandoned()

	var small, damaged []*pack
	s.mu.Lock()
	for _, p := range s.listed {
		if p.damaged() {
			damaged = append(damaged, p)
		} else if p.size < smallPack {
			small = append(small, p)
		}
	}
	s.mu.Unlock()

	for _, p := range damaged {
		_ = s.files.rewrite([]string{p.name}, keepAll)
	}
	if len(small) > maxSmallPacks {
		for _, names := range batches(worthMerging(small)) {
			_ = s.files.rewrite(names, keepAll)
		}
	}
}

// removeAbandoned removes the unfinished files of runs that were killed.
func (s *Store) removeAbandoned() {
	for _, f := range []folder{s.files, s.downloads()} {
		files, _ := f.list(temporarySuffix)
		for _, file := range files {
			if s.abandoned(file) {
				_ = f.remove(file.Name)
			}
		}
	}
}

// abandoned reports whether an unfinished file has lain so long that nobody is writing it.
func (s *Store) abandoned(file File) bool { return s.now().Sub(file.Modified) >= time.Hour }

// worthMerging leaves out each pack that outweighs all the smaller ones together,
// so that an entry is rewritten only when its pack at least doubles.
func worthMerging(packs []*pack) []*pack {
	slices.SortFunc(packs, func(a, b *pack) int { return cmp.Compare(a.size, b.size) })
	var end int
	var smaller int64
	for i, p := range packs {
		if p.size <= smaller {
			end = i + 1
		}
		smaller += p.size
	}
	return packs[:end]
}

// batches groups packs, oldest first, so that each group fits in one.
func batches(packs []*pack) [][]string {
	slices.SortFunc(packs, func(a, b *pack) int {
		return cmp.Or(a.written.Compare(b.written), strings.Compare(a.name, b.name))
	})
	var groups [][]string
	var room int64
	for _, p := range packs {
		if p.size > room {
			groups = append(groups, nil)
			room = fullPack
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], p.name)
		room -= p.size
	}
	return groups
}

// A selection says whether to keep the record at place i of a pack.
type selection func(i int, r record) bool

func keepAll(int, record) bool { return true }

// rewrite replaces packs by one that holds, once each, the entries that are
// intact and selected. The new pack is published before the old ones go,
// so that every entry is in some pack at every moment. If another process gets
// to one of the packs first, rewrite leaves the work to it.
func (f folder) rewrite(names []string, keep selection) error {
	merged, used, err := f.merge(names, keep)
	var name string
	if err == nil && merged.entries > 0 {
		var parts [][]byte
		name, parts = merged.encode()
		err = f.publish(name, func(file openFile) error {
			if err := writeDurably(file, parts); err != nil {
				return err
			}
			// Without this last look, processes that end together would each leave a copy.
			return f.checkPresent(names)
		})
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, old := range names {
		if old != name {
			err = errors.Join(err, f.removePack(old))
		}
	}
	if name != "" {
		err = errors.Join(err, f.writeSealed(usageName(name), used))
	}
	return err
}

func (f folder) checkPresent(names []string) error {
	for _, name := range names {
		if _, err := f.stat(name); err != nil {
			return err
		}
	}
	return nil
}

// merge builds in memory the pack that rewrite publishes.
func (f folder) merge(names []string, keep selection) (*pack, usage, error) {
	merged := &pack{}
	var mergedUsage usage
	places := map[entryID]int{}
	for _, name := range names {
		p, err := f.loadPack(name, true)
		if errors.Is(err, errDamaged) {
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		old := f.usageOf(p)
		p.scan(func(i int, r record, value []byte) {
			if !keep(i, r) {
				return
			}
			id := p.index.at(i).entryID
			if place, seen := places[id]; seen {
				mergedUsage.touch(place, old.at(i))
				return
			}
			places[id] = merged.entries
			merged.add(r.key(), r.hash(), value, string(r.annotation()))
			mergedUsage = le.AppendUint32(mergedUsage, old.at(i))
		})
	}
	return merged, mergedUsage, nil
}

package store

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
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
			groups, room = append(groups, nil), fullPack
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], p.name)
		room -= p.size
	}
	return groups
}

// A sieve says whether to keep entry i of a pack.
type sieve func(i int) bool

func keepAll(int) bool { return true }

// rewrite replaces packs by one that holds, once each, the entries that are
// intact and pass the sieve. The new pack is published before the old ones go,
// so that every entry is in some pack at every moment. If another process gets
// to one of the packs first, rewrite leaves the work to it.
func (f folder) rewrite(names []string, keep sieve) error {
	merged, used, err := f.gather(names, keep)
	var name string
	if err == nil && merged.entries > 0 {
		var parts [][]byte
		name, parts = merged.encode()
		err = f.publish(name, parts, func(file openFile) error {
			// Without this last look, workers that end together would each leave a copy.
			if err := file.Sync(); err != nil {
				return err
			}
			return f.checkPresent(names)
		})
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	for _, old := range names {
		if old != name {
			err = errors.Join(err, f.remove(old), f.remove(usageName(old)))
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

// gather builds in memory the pack that rewrite publishes.
func (f folder) gather(names []string, keep sieve) (*pack, usage, error) {
	merged := &pack{}
	var mergedUsage usage
	places := map[identity]int{}
	for _, name := range names {
		p, err := f.loadPack(name, true)
		if errors.Is(err, errDamaged) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		old := f.usageOf(p)
		p.scan(func(i int, r record, value []byte) {
			if !keep(i) {
				return
			}
			id := p.index.at(i).identity
			if place, seen := places[id]; seen {
				mergedUsage.touch(place, old.at(i))
				return
			}
			places[id] = merged.entries
			merged.add(r.key(), r.hash(), value, string(r.notes()))
			mergedUsage = le.AppendUint32(mergedUsage, old.at(i))
		})
	}
	return merged, mergedUsage, nil
}

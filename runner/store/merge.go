package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// Packs under smallPack bytes are merged once there are more than maxSmallPacks.
const (
	smallPack     = 4 << 20
	maxSmallPacks = 8
)

// maintain does the upkeep that ends a run. All of it is optional: a step that
// fails leaves a valid cache, and a later run tries again.
func (s *Store) maintain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	var small []File
	for _, p := range s.packs[1:] {
		s.recordUse(p)
		switch {
		case p.gone || p.Name == "":
		case p.damaged:
			_ = s.files.rewrite([]File{p.File}, keepAll)
		case p.Size < smallPack:
			small = append(small, p.File)
		}
	}
	if len(small) > maxSmallPacks {
		for _, batch := range mergeBatches(small) {
			_ = s.files.rewrite(batch, keepAll)
		}
	}
	for _, f := range []folder{s.files, s.downloads()} {
		unfinished, _ := f.list(temporarySuffix)
		for _, file := range unfinished {
			if s.isAbandoned(file) {
				_ = f.remove(file.Name)
			}
		}
	}
}

// isAbandoned reports whether an unfinished file has lain so long that nobody is writing it.
func (s *Store) isAbandoned(file File) bool { return s.now().Sub(file.Modified) >= time.Hour }

// mergeBatches groups packs so that each group fits in one. It leaves out each pack that outweighs
// all the smaller ones together, so that an entry is rewritten only when its pack at least doubles.
func mergeBatches(packs []File) (batches [][]File) {
	slices.SortFunc(packs, func(a, b File) int { return cmp.Compare(a.Size, b.Size) })
	var worthMerging []File
	var smaller, room int64
	for i, p := range packs {
		if p.Size <= smaller {
			worthMerging = packs[:i+1]
		}
		smaller += p.Size
	}
	for _, p := range worthMerging {
		if p.Size > room {
			batches = append(batches, nil)
			room = fullPack
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], p)
		room -= p.Size
	}
	return batches
}

func keepAll(int, record) bool { return true }

// rewrite replaces packs by one that holds, once each, the entries that are
// intact and that keep selects. The new pack is published before the old ones go,
// so that every entry is in some pack at every moment. If another process gets
// to one of the packs first, rewrite leaves the work to it.
func (f folder) rewrite(old []File, keep func(entry int, r record) bool) error {
	merged, used, err := f.merge(old, keep)
	var name string
	if err == nil && merged.entries > 0 {
		var parts [][]byte
		name, parts = merged.encode()
		err = f.publish(name, rewritePrefix, func(file openFile) error {
			err := cmp.Or(writeParts(file, parts...), file.Sync())
			// Without this last check, processes that merge the same packs at once would each leave a copy.
			if slices.ContainsFunc(old, func(p File) bool { return f.stat(p.Name).Name == "" }) {
				return errVanished
			}
			return err
		})
	}
	if err != nil {
		return unlessGone(err)
	}
	for _, p := range old {
		if p.Name != name {
			err = cmp.Or(err, f.Remove(context.Background(), p.Name))
		}
	}
	if name != "" {
		err = cmp.Or(err, f.writeSealed(usageName(name), used))
	}
	return err
}

// cancelRewrites makes other processes' rewrites fail, by removing their temporary files. A rewrite may have checked
// that its old packs exist just before [Store.Remove] replaced one. It would then bring the removed entries back.
func (f folder) cancelRewrites() error {
	unfinished, err := f.list(temporarySuffix)
	for _, file := range unfinished {
		if strings.HasPrefix(file.Name, rewritePrefix) {
			_ = f.remove(file.Name) // on Windows it fails while the file is open, but then that check has not yet ended
		}
	}
	return err
}

// merge builds in memory the pack that rewrite publishes.
func (f folder) merge(old []File, keep func(int, record) bool) (merged pack, used usage, err error) {
	positions := map[entryID]int{} // in the merged pack
	for _, file := range old {
		p, err := openIndexed(context.Background(), f, file)
		if err == nil {
			times := f.usageOf(p)
			err = p.scan(func(i int, r record, value []byte) {
				if !keep(i, r) {
					return
				}
				id := p.index.id(i)
				if _, seen := positions[id]; !seen {
					positions[id] = merged.entries
					merged.add(r.key(), r.hash(), value, string(r.annotation()))
					used = le.AppendUint32(used, 0)
				}
				used.touch(positions[id], times.at(i))
			})
		}
		if err != nil && !errors.Is(err, errDamaged) {
			return merged, nil, err
		}
	}
	return merged, used, nil
}

package folder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// apply writes the files that have changed, and removes the stale ones.
//
// Nothing is replaced until every new file is complete in the staging area. The list knows a file
// before it appears and until it has gone, so an update that is killed leaves nothing that the next
// would take for a user's.
func (f *Folder) apply(change Change) error {
	changed, err := f.changed(change.Files)
	if err != nil {
		return err
	}
	during := maps.Clone(f.listed)
	after := maps.Clone(f.listed)
	for p, content := range change.Files {
		after[p] = nil
		if p != change.Volatile {
			after[p] = []string{hash(content)}
		}
		switch {
		case !during.has(p):
			during[p] = after[p]
		case len(during[p]) > 0 && !slices.Equal(during[p], after[p]):
			during[p] = slices.Concat(during[p], after[p])
		}
	}
	defer func() { _ = f.root.RemoveAll(stagingArea) }()
	if err := f.stage(changed, change.Files); err != nil {
		return err
	}
	if err := f.writeList(during); err != nil {
		return err
	}
	for i, p := range changed {
		if err := f.root.Rename(staged(i), p); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.name(p), err)
		}
	}
	for p := range during {
		_, current := change.Files[p]
		if !current && change.Stale(p) && f.remove(p, change.Files) {
			delete(after, p)
		}
	}
	return f.writeList(after)
}

func staged(i int) string { return stagingArea + "/" + strconv.Itoa(i) }

// stage writes files to a fresh staging area, and makes the folders that they will go to.
func (f *Folder) stage(paths []string, files map[string][]byte) error {
	if err := errors.Join(f.root.RemoveAll(stagingArea), f.root.MkdirAll(stagingArea, 0o777)); err != nil {
		return err
	}
	for i, p := range paths {
		err := errors.Join(f.root.WriteFile(staged(i), files[p], 0o666), f.root.MkdirAll(path.Dir(p), 0o777))
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", f.name(p), err)
		}
	}
	return nil
}

// changed lists the files to write, the deepest first, so that a page comes after what it shows.
func (f *Folder) changed(files map[string][]byte) ([]string, error) {
	var changed []string
	for _, p := range slices.Sorted(maps.Keys(files)) {
		if !writable(p) {
			return nil, fmt.Errorf("a report cannot hold a file named %q", p)
		}
		if _, taken := files[path.Dir(p)]; taken {
			return nil, fmt.Errorf("a report cannot hold both a file and a folder named %q", path.Dir(p))
		}
		info, err := f.inspect(p)
		switch {
		case err != nil:
			return nil, err
		case info != nil && !f.listed.has(p) && !f.isAmong(p, info, maps.Keys(f.listed)):
			return nil, f.inTheWay(p)
		case info == nil || info.Size() != int64(len(files[p])) || !bytes.Equal(f.Read(p), files[p]):
			changed = append(changed, p)
		}
	}
	slices.SortStableFunc(changed, func(a, b string) int { return strings.Count(b, "/") - strings.Count(a, "/") })
	return changed, nil
}

// isAmong says whether a file is also one of some others, as it can be on a file system that ignores case.
func (f *Folder) isAmong(p string, info fs.FileInfo, others iter.Seq[string]) bool {
	for other := range others {
		if strings.EqualFold(p, other) {
			twin, _ := f.inspect(other)
			if os.SameFile(info, twin) {
				return true
			}
		}
	}
	return false
}

// remove deletes a stale file unless a user has changed it, and then the folders that
// this empties. It says whether the path may leave the list.
func (f *Folder) remove(p string, current map[string][]byte) bool {
	if info, _ := f.inspect(p); info == nil || f.isAmong(p, info, maps.Keys(current)) {
		return true
	}
	if f.WouldLose(p, nil) || f.root.Remove(p) != nil {
		return false
	}
	for dir := path.Dir(p); dir != "." && f.root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return true
}

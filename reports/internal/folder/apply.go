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
	"strings"

	"github.com/reweave/reweave/internal/list"
)

// apply writes the files that have changed, and removes the stale ones.
//
// It lists each new file before writing it, and keeps each old one listed until it has gone. So an update that is
// killed leaves no file that the next would take for a user's.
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
		if !during.has(p) || len(during[p]) > 0 {
			during[p] = list.AddNew(during[p], after[p]...)
		}
	}
	if err := f.writeList(during); err != nil {
		return err
	}
	for _, p := range changed {
		if err := f.write(p, change.Files[p]); err != nil {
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

// write replaces a file at one stroke. Only the list is synced, since every other file can be written again.
// It does not use safefile, which would follow a symbolic link.
func (f *Folder) write(p string, content []byte) error {
	_ = f.root.Remove(draftFile) // of an update that was killed
	draft, err := f.root.OpenFile(draftFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	if p == listFile {
		err = errors.Join(err, draft.Sync())
	}
	if err := errors.Join(err, draft.Close(), f.root.MkdirAll(path.Dir(p), 0o777)); err != nil {
		return err
	}
	return f.root.Rename(draftFile, p)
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
		case info != nil && !f.listed.has(p) && !f.isAmong(p, info, f.Paths()):
			return nil, f.inTheWay(p)
		case info == nil || !bytes.Equal(f.Read(p), files[p]):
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

// Package folder updates a folder that may also hold a user's own files.
//
// It keeps a list of the paths that it wrote, and replaces or removes only
// those. It follows no symbolic link below the folder.
package folder

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
)

const (
	private     = ".reweave"
	listFile    = private + "/files.json"
	lockFile    = private + "/lock"
	stagingArea = private + "/staging"
)

// A Folder is what earlier updates left. Its paths use slashes.
type Folder struct {
	root   *os.Root
	listed map[string]bool
}

// A Change is what an update does.
type Change struct {
	Files map[string][]byte
	// Stale picks the files to remove, of those that were written earlier and are not in Files.
	Stale func(path string) bool
}

// Update makes the change that prepare asks for, which it may call twice. It
// waits for any other update to end, under a lock that dies with its process.
func Update(dir string, prepare func(*Folder) (Change, error)) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	f := &Folder{root: root, listed: map[string]bool{}}
	if err := f.claim(prepare); err != nil {
		return err
	}
	lock := flock.New(f.name(lockFile), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if err := f.readList(); err != nil {
		return err
	}
	change, err := prepare(f)
	if err != nil {
		return err
	}
	return f.apply(change.Files, change.Stale)
}

// claim makes room for the lock. In a folder that is new to reweave it
// rehearses the change first, so that a refusal leaves no trace.
func (f *Folder) claim(prepare func(*Folder) (Change, error)) error {
	isNew := func() bool {
		_, err := f.root.Lstat(private)
		return errors.Is(err, fs.ErrNotExist)
	}
	if isNew() {
		change, err := prepare(f)
		if err == nil {
			_, err = f.changes(change.Files)
		}
		if err != nil && isNew() { // or else the obstacle may be another run's file
			return err
		}
	}
	if _, err := f.inspect(lockFile); err != nil {
		return err
	}
	return f.root.MkdirAll(private, 0o777)
}

func (f *Folder) readList() error {
	text, err := f.root.ReadFile(listFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var paths []string
	if err == nil {
		err = json.Unmarshal(text, &paths)
	}
	if err != nil {
		return fmt.Errorf("cannot read %s, the list of what reweave wrote (%w); move the folder away, or choose another with --out", f.name(listFile), err)
	}
	for _, p := range paths {
		if writable(p) {
			f.listed[p] = true
		}
	}
	return nil
}

func writable(p string) bool {
	top, _, _ := strings.Cut(p, "/")
	_, err := filepath.Localize(p)
	return err == nil && p != "." && !strings.EqualFold(top, private)
}

func (f *Folder) name(p string) string { return filepath.Join(f.root.Name(), filepath.FromSlash(p)) }

// Paths lists what has been written, in order.
func (f *Folder) Paths() []string { return slices.Sorted(maps.Keys(f.listed)) }

// Read returns a file that was written, or nil if it cannot.
func (f *Folder) Read(p string) []byte {
	if info, _ := f.inspect(p); info == nil || !f.listed[p] {
		return nil
	}
	content, err := f.root.ReadFile(p)
	if err != nil {
		return nil
	}
	return content
}

// inspect describes the plain file at a path, or returns nil if nothing is
// there. Anything else at the path, or on the way to it, is an error.
func (f *Folder) inspect(p string) (info fs.FileInfo, err error) {
	reached := ""
	for element := range strings.SplitSeq(p, "/") {
		reached = path.Join(reached, element)
		switch info, err = f.root.Lstat(reached); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, nil
		case err != nil:
			return nil, fmt.Errorf("%s: %w", f.root.Name(), err)
		case reached == p && !info.Mode().IsRegular(), reached != p && !info.IsDir():
			return nil, f.inTheWay(reached)
		}
	}
	return info, nil
}

func (f *Folder) inTheWay(p string) error {
	return fmt.Errorf("%s is in the way of the report, and reweave did not write it; move it, or choose another folder with --out", f.name(p))
}

// apply writes the files that have changed, and removes those written earlier
// that are not among them and that stale picks.
//
// Nothing is replaced until every new file is complete in the staging area.
// The list names a path before the file appears and until it has gone, so an
// update that is killed leaves nothing that the next would take for a user's.
func (f *Folder) apply(files map[string][]byte, stale func(path string) bool) error {
	changed, err := f.changes(files)
	if err != nil {
		return err
	}
	during, after := maps.Clone(f.listed), maps.Clone(f.listed)
	maps.DeleteFunc(after, func(p string, _ bool) bool { return stale(p) })
	for p := range files {
		during[p], after[p] = true, true
	}
	if err := f.root.RemoveAll(stagingArea); err != nil {
		return err
	}
	if err := f.root.Mkdir(stagingArea, 0o777); err != nil {
		return err
	}
	defer func() { _ = f.root.RemoveAll(stagingArea) }()
	staged := func(i int) string { return stagingArea + "/" + strconv.Itoa(i) }
	for i, p := range changed {
		if err := errors.Join(f.root.WriteFile(staged(i), files[p], 0o666), f.root.MkdirAll(path.Dir(p), 0o777)); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.name(p), err)
		}
	}
	if err := f.record(during); err != nil {
		return err
	}
	for i, p := range changed {
		if err := f.root.Rename(staged(i), p); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.name(p), err)
		}
	}
	for p := range during {
		if !after[p] && !f.remove(p, files) {
			after[p] = true
		}
	}
	return f.record(after)
}

// changes lists the files to write, the deepest first, so that a page comes after what it shows.
func (f *Folder) changes(files map[string][]byte) (changed []string, err error) {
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
		case info != nil && !f.listed[p] && !f.respelt(p, info, maps.Keys(f.listed)):
			return nil, f.inTheWay(p)
		case info == nil || info.Size() != int64(len(files[p])) || !bytes.Equal(f.Read(p), files[p]):
			changed = append(changed, p)
		}
	}
	slices.SortStableFunc(changed, func(a, b string) int { return strings.Count(b, "/") - strings.Count(a, "/") })
	return changed, nil
}

// respelt says whether a file is one of others too, on a file system that ignores case.
func (f *Folder) respelt(p string, info fs.FileInfo, others iter.Seq[string]) bool {
	for other := range others {
		if strings.EqualFold(p, other) {
			if twin, _ := f.inspect(other); twin != nil && os.SameFile(info, twin) {
				return true
			}
		}
	}
	return false
}

// remove deletes a stale file, and the folders that this empties. It says
// whether the path may leave the list.
func (f *Folder) remove(p string, current map[string][]byte) bool {
	if info, _ := f.inspect(p); info == nil || f.respelt(p, info, maps.Keys(current)) {
		return true
	}
	if f.root.Remove(p) != nil {
		return false
	}
	for dir := path.Dir(p); dir != "." && f.root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return true
}

// record replaces the list. It alone is synced, since every other file can be written again.
func (f *Folder) record(paths map[string]bool) error {
	if maps.Equal(paths, f.listed) {
		return nil
	}
	text, err := json.MarshalIndent(slices.Sorted(maps.Keys(paths)), "", " ")
	if err != nil {
		return err
	}
	const draft = stagingArea + "/list"
	file, err := f.root.Create(draft)
	if err != nil {
		return err
	}
	_, err = file.Write(append(text, '\n'))
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	f.listed = paths
	return f.root.Rename(draft, listFile)
}

// Package folder updates a folder that may also hold a user's own files.
//
// It keeps a list of the files that it wrote, with their hashes, and replaces or removes only those
// that are still as it left them. It follows no symbolic link below the folder. Start at [Update].
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/safefile"
)

const (
	private   = ".reweave"
	listFile  = private + "/files.json"
	lockFile  = private + "/lock"
	draftFile = private + "/draft"
)

// A Folder is what earlier updates left. Its paths use slashes.
type Folder struct {
	root   *os.Root
	listed inventory
}

// A Change is what an update does.
type Change struct {
	Files map[string][]byte
	// Stale picks the files to remove, of those that were written earlier and are not in Files.
	Stale func(path string) bool
	// Volatile is a file that differs on every update. It gets no hash, or the list would differ too.
	Volatile string
}

// Update makes the change that prepare asks for. It waits for any other update to end, under a lock that does not
// outlive its process. It returns the files that it left alone because a user had changed them, each with the path
// that holds what it would have put there.
func Update(dir string, prepare func(*Folder) (Change, error)) (kept map[string]string, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	f := &Folder{root: root, listed: inventory{}}
	if _, err := f.inspect(lockFile); err != nil {
		return nil, err
	}
	if err := root.MkdirAll(private, 0o777); err != nil {
		return nil, err
	}
	release, err := safefile.Lock(f.name(lockFile))
	if err != nil {
		return nil, err
	}
	defer release()
	if err := f.readList(); err != nil {
		return nil, err
	}
	change, err := prepare(f)
	if err == nil {
		kept = f.avoidEdits(change.Files)
		err = f.apply(change)
	}
	if err != nil && len(f.listed) == 0 { // the folder is not a report, and must not look like one
		_ = root.RemoveAll(private)
	}
	return kept, err
}

// avoidEdits moves each file that would replace a user's edits from NAME.EXT to NAME.new.EXT.
func (f *Folder) avoidEdits(files map[string][]byte) map[string]string {
	kept := map[string]string{}
	for _, p := range slices.Sorted(maps.Keys(files)) {
		if !f.WouldLose(p, files[p]) {
			continue
		}
		beside := p
		for files[beside] != nil || beside == p || f.WouldLose(beside, files[p]) {
			beside = strings.TrimSuffix(beside, path.Ext(p)) + ".new" + path.Ext(p)
		}
		files[beside] = files[p]
		delete(files, p)
		kept[p] = beside
	}
	return kept
}

// Paths yields what has been written.
func (f *Folder) Paths() iter.Seq[string] { return maps.Keys(f.listed) }

// Read returns a file that was written, or nil if it cannot.
func (f *Folder) Read(p string) []byte {
	if info, _ := f.inspect(p); info == nil || !f.listed.has(p) {
		return nil
	}
	content, _ := f.root.ReadFile(p)
	return content
}

// writable says whether a path lies within the folder, and outside its private part.
func writable(p string) bool {
	top, _, _ := strings.Cut(p, "/")
	_, err := filepath.Localize(p)
	return err == nil && p != "." && !strings.EqualFold(top, private)
}

// name is how messages show a path.
func (f *Folder) name(p string) string { return filepath.Join(f.root.Name(), filepath.FromSlash(p)) }

// inspect describes the plain file at a path, or returns nil if nothing is
// there. Anything else at the path, or on the way to it, is an error.
func (f *Folder) inspect(p string) (info fs.FileInfo, err error) {
	reached := ""
	for element := range strings.SplitSeq(p, "/") {
		reached = path.Join(reached, element)
		info, err = f.root.Lstat(reached)
		switch {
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
	return fmt.Errorf("%s is in the way of the report, and reweave did not write it; "+
		"move it, or choose another folder for the report", f.name(p))
}

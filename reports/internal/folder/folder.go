// Package folder updates a folder that may also hold a user's own files.
//
// It keeps a list of the files that it wrote, with their hashes, and replaces or removes only those
// that are still as it left them. It follows no symbolic link below the folder. Start at [Update].
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/safefile"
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
	listed list
}

// A Change is what an update does.
type Change struct {
	Files map[string][]byte
	// Stale picks the files to remove, of those that were written earlier and are not in Files.
	Stale func(path string) bool
	// Volatile is a file that differs on every update. It gets no hash, or the list would differ too.
	Volatile string
}

// A Kept is a file that an update left alone because a user had changed it.
type Kept struct {
	Path   string
	Beside string // holds what the update would have put there
}

// Update makes the change that prepare asks for, which it may call twice. It
// waits for any other update to end, under a lock that does not outlive its process.
func Update(dir string, prepare func(*Folder) (Change, error)) ([]Kept, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	f := &Folder{root: root, listed: list{}}
	if err := f.makeRoomForLock(prepare); err != nil {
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
	if err != nil {
		return nil, err
	}
	kept := f.avoidEdits(change.Files)
	return kept, f.apply(change)
}

// makeRoomForLock makes the private folder. Where there is none yet it
// rehearses the change first, so that a refusal leaves no trace.
func (f *Folder) makeRoomForLock(prepare func(*Folder) (Change, error)) error {
	isNew := func() bool {
		_, err := f.root.Lstat(private)
		return errors.Is(err, fs.ErrNotExist)
	}
	if isNew() {
		change, err := prepare(f)
		if err == nil {
			_, err = f.changed(change.Files)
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

// avoidEdits moves each file that would replace a user's edits from NAME.EXT to NAME.new.EXT.
func (f *Folder) avoidEdits(files map[string][]byte) []Kept {
	var kept []Kept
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
		kept = append(kept, Kept{Path: p, Beside: beside})
	}
	return kept
}

// Paths lists what has been written, in order.
func (f *Folder) Paths() []string { return slices.Sorted(maps.Keys(f.listed)) }

// Read returns a file that was written, or nil if it cannot.
func (f *Folder) Read(p string) []byte {
	if info, _ := f.inspect(p); info == nil || !f.listed.has(p) {
		return nil
	}
	content, err := f.root.ReadFile(p)
	if err != nil {
		return nil
	}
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

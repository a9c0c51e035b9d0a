// Package safefile lets several processes share files, though any of them may be killed.
//
// [Write] replaces a file so that readers see all of the old contents or all of the new. It writes a draft beside
// the file, and renames it. [Lock] makes processes take turns, and a lock never outlives its holder for long.
package safefile

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

const draftPrefix = ".reweave-"

// draftName matches the prefix and what rand.Text gives.
var draftName = regexp.MustCompile(`^\.reweave-[A-Z2-7]{26,}$`)

// Write gives path the contents that write produces. It keeps the permissions
// of an existing file, follows a symbolic link, and writes straight to a device or a pipe.
func Write(path string, write func(io.Writer) error) error {
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	if _, done := swept.LoadOrStore(dir, true); !done {
		RemoveOld(dir, draftName, time.Hour) // the drafts of processes that were killed
	}
	draft, err := os.OpenFile(filepath.Join(dir, draftPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return &os.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(draft.Name())
	if existing != nil {
		err = draft.Chmod(existing.Mode().Perm())
	}
	if err := errors.Join(err, write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// swept holds the folders that this process has cleared, so that many writes to one list it only once.
var swept sync.Map

// RemoveOld removes the files and folders in dir that have a name of some form, and have not changed for some time.
// It does its best, since tidying up is no reason to fail.
func RemoveOld(dir string, name *regexp.Regexp, age time.Duration) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !name.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
}

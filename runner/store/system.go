package store

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A fileSystem opens, renames and removes the files of a cache, so that tests can fail each operation.
type fileSystem interface {
	ReadDir(path string) ([]fs.DirEntry, error)
	Open(path string) (openFile, error)
	Create(path string) (openFile, error) // with its folder; it fails if the file exists
	Rename(from, to string) error
	Remove(path string) error
}

type openFile interface {
	io.ReaderAt
	io.WriteCloser
	Sync() error
}

// osFiles is the real file system.
type osFiles struct{}

func (osFiles) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (osFiles) Open(path string) (openFile, error)         { return os.Open(path) }
func (osFiles) Rename(from, to string) error               { return os.Rename(from, to) }
func (osFiles) Remove(path string) error                   { return os.Remove(path) }

// Create makes the file and its folder as open as the cache's own folder, which alone decides who may use the cache.
func (osFiles) Create(path string) (openFile, error) {
	dir := filepath.Dir(path)
	made := mkdirPrivate(filepath.Dir(dir)) // the cache may have been deleted while in use
	cache, err := os.Stat(filepath.Dir(dir))
	if err != nil {
		return nil, cmp.Or(made, err)
	}
	made = os.MkdirAll(dir, cache.Mode().Perm())
	admitTeam(dir, cache.Mode(), 0o070)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cache.Mode()&0o666)
	admitTeam(path, cache.Mode(), 0o060)
	return file, cmp.Or(made, err)
}

// admitTeam gives the group its permissions on a path in a team's cache, which
// is one that its group, but not everybody, may write to. Otherwise one member's
// umask would shut out the others.
func admitTeam(path string, cache, permissions fs.FileMode) {
	if info, err := os.Stat(path); err == nil && cache&0o022 == 0o020 && info.Mode()&permissions != permissions {
		_ = os.Chmod(path, info.Mode()|permissions) // it may be another member's
	}
}

// mkdirPrivate creates a folder that only this user can enter, unless it exists.
func mkdirPrivate(path string) error {
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.MkdirAll(path, 0o700))
}

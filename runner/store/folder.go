package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/reweave/reweave/runner/download"
)

// fileSystem is every file operation of the store, so that tests can fail each.
type fileSystem interface {
	MkdirAll(path string) error
	ReadDir(path string) ([]fs.DirEntry, error)
	Stat(path string) (fs.FileInfo, error)
	OpenFile(path string, flag int) (openFile, error)
	Rename(from, to string) error
	Remove(path string) error
}

type openFile interface {
	io.ReaderAt
	io.WriteCloser
	Sync() error
}

// osFiles leaves permissions to the umask, so that a group can share a cache.
type osFiles struct{}

func (osFiles) MkdirAll(path string) error                 { return os.MkdirAll(path, 0o777) }
func (osFiles) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (osFiles) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (osFiles) Rename(from, to string) error               { return os.Rename(from, to) }
func (osFiles) Remove(path string) error                   { return os.Remove(path) }
func (osFiles) OpenFile(path string, flag int) (openFile, error) {
	return os.OpenFile(path, flag, 0o666)
}

// File describes a file in one of the folders of a cache.
type File struct {
	Name     string
	Size     int64
	Modified time.Time
}

// folder is a flat folder of files that appear whole or not at all.
type folder struct {
	system fileSystem
	dir    string
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

// names lists our regular files with a suffix, in order. A missing folder has none.
func (f folder) names(suffix string) ([]string, error) {
	entries, err := f.system.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if entry.Type().IsRegular() && ours(entry.Name(), suffix) {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

// list describes the files that names lists.
func (f folder) list(suffix string) ([]File, error) {
	names, err := f.names(suffix)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, name := range names {
		file, err := f.stat(name)
		if err == nil {
			files = append(files, file)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, nil
}

func (f folder) stat(name string) (File, error) {
	info, err := f.system.Stat(f.path(name))
	if err != nil {
		return File{}, err
	}
	return File{name, info.Size(), info.ModTime()}, nil
}

func (f folder) List(context.Context) ([]File, error) { return f.list(packSuffix) }

func (f folder) ReadAt(_ context.Context, name string, buf []byte, offset int64) error {
	file, err := f.system.OpenFile(f.path(name), os.O_RDONLY)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.ReadAt(buf, offset)
	return err
}

func (f folder) openPack(name string) (*pack, error) {
	file, err := f.stat(name)
	if err != nil {
		return nil, err
	}
	return openPack(file, sourceOf(context.Background(), f, name))
}

// loadPack opens a pack and reads its records, and its blobs if asked.
func (f folder) loadPack(name string, blobs bool) (*pack, error) {
	p, err := f.openPack(name)
	if err != nil {
		return nil, err
	}
	return p, p.load(blobs)
}

// readSealed returns the content of a small checksummed file.
func (f folder) readSealed(name string) ([]byte, error) {
	file, err := f.stat(name)
	if err != nil {
		return nil, err
	}
	buf := make([]byte, file.Size)
	if err := f.ReadAt(context.Background(), name, buf, 0); err != nil {
		return nil, err
	}
	content, ok := unseal(name, buf)
	if !ok {
		return nil, fmt.Errorf("%s is %w", name, errDamaged)
	}
	return content, nil
}

// writeSealed replaces a small checksummed file. Losing one is harmless, so it
// is not worth an fsync.
func (f folder) writeSealed(name string, content []byte) error {
	return f.publish(name, seal(name, content), func(openFile) error { return nil })
}

// Write publishes a pack durably.
func (f folder) Write(_ context.Context, name string, parts [][]byte) error {
	return f.publish(name, parts, openFile.Sync)
}

// publish writes a temporary file, calls finish on it and renames it.
func (f folder) publish(name string, parts [][]byte, finish func(openFile) error) error {
	if err := f.system.MkdirAll(f.dir); err != nil {
		return err
	}
	temporary := f.path(hashName([]byte(rand.Text()), download.TemporarySuffix))
	file, err := f.system.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err == nil && len(part) > 0 {
			_, err = file.Write(part)
		}
	}
	if err == nil {
		err = finish(file)
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = f.system.Rename(temporary, f.path(name))
	}
	if err != nil {
		_ = f.system.Remove(temporary) // GC takes it otherwise
	}
	return err
}

// remove deletes a file, unless another process already has.
func (f folder) remove(name string) error {
	if err := f.system.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

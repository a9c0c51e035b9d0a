package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A File describes a file in one of the folders of a cache.
type File struct {
	Name     string
	Size     int64
	Modified time.Time
}

// A folder is a flat folder of files that appear whole or not at all. It is a [Remote].
type folder struct {
	system fileSystem
	dir    string
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

// list describes in order our regular files that have one of some suffixes. A missing folder has none.
func (f folder) list(suffixes ...string) ([]File, error) {
	entries, err := f.system.ReadDir(f.dir)
	var files []File
	for _, entry := range entries {
		if entry.Type().IsRegular() && ours(entry.Name(), suffixes...) {
			if file := f.stat(entry.Name()); file.Name != "" {
				files = append(files, file)
			}
		}
	}
	return files, unlessGone(err)
}

// stat describes a file, or gives the zero File if it has gone.
func (f folder) stat(name string) File {
	info, err := os.Stat(f.path(name))
	if err != nil {
		return File{}
	}
	return File{name, info.Size(), info.ModTime()}
}

// unlessGone drops an error that says no more than that another process has removed a file.
func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errVanished) {
		return nil
	}
	return err
}

func (f folder) List(context.Context) ([]File, error) { return f.list(packSuffix) }

func (f folder) ReadAt(_ context.Context, name string, buf []byte, offset int64) error {
	file, err := f.system.Open(f.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.ReadAt(buf, offset)
	return err
}

// Write publishes a pack durably.
func (f folder) Write(_ context.Context, name string, parts [][]byte) error {
	return f.publish(name, "", func(file openFile) error { return cmp.Or(writeParts(file, parts...), file.Sync()) })
}

// Remove deletes a file, unless another process already has. A pack's times of use go with it.
func (f folder) Remove(_ context.Context, name string) error {
	return cmp.Or(f.remove(name), f.remove(usageName(name)))
}

func (f folder) remove(name string) error { return unlessGone(f.system.Remove(f.path(name))) }

// readSealed returns the content of a small file that ends with a checksum.
func (f folder) readSealed(name string) ([]byte, error) {
	buf, err := os.ReadFile(f.path(name))
	end := max(len(buf)-4, 0)
	if err != nil || !bytes.Equal(seal(name, buf[:end]), buf[end:]) {
		return nil, cmp.Or(err, errDamaged)
	}
	return buf[:end], nil
}

// writeSealed replaces such a file. Losing one is harmless, so it is not worth an fsync.
func (f folder) writeSealed(name string, content []byte) error {
	return f.publish(name, "", func(file openFile) error { return writeParts(file, content, seal(name, content)) })
}

func writeParts(w io.Writer, parts ...[]byte) error {
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// publish has write fill a temporary file, whose name begins with prefix, and then renames it. Every file of a
// cache is made here. The temporary name is part of the format, so that any
// later run can recognise what a killed one left.
func (f folder) publish(name, prefix string, write func(openFile) error) error {
	temporary := f.path(prefix + hashName([]byte(rand.Text()), temporarySuffix)[len(prefix):])
	file, err := f.system.Create(temporary)
	if err != nil {
		return err
	}
	err = cmp.Or(write(file), file.Close())
	if err == nil {
		err = f.system.Rename(temporary, f.path(name))
	}
	if err != nil {
		_ = f.system.Remove(temporary) // a later run takes it otherwise
	}
	return err
}

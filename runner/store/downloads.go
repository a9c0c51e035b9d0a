package store

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// ErrMismatch says that a file's SHA-256 is not the pinned one.
var ErrMismatch = errors.New("the SHA-256 differs")

// Downloads is the part of a cache that keeps whole files, each named by its SHA-256.
type Downloads struct{ files folder }

// OpenDownloads returns the downloads of the cache in dir.
func OpenDownloads(dir string) Downloads {
	return Downloads{folder{osFiles{}, filepath.Join(dir, dataFolder)}}
}

// Find returns the path of the file with a hash, if the cache has an intact copy.
func (d Downloads) Find(hash Hash) (path string, ok bool) {
	path = d.files.path(hash.String() + downloadSuffix)
	// The time tells GC that the file is in use. A read-only cache has no need of it.
	_ = os.Chtimes(path, time.Time{}, time.Now())
	return path, checkDownload(path) == nil
}

// Add saves a stream if all of it arrives and has the hash, and returns its
// path. For another hash, the error wraps [ErrMismatch].
func (d Downloads) Add(hash Hash, from io.Reader) (path string, err error) {
	name := hash.String() + downloadSuffix
	return d.files.path(name), d.files.publish(name, "", func(file openFile) error {
		return checkStream(io.TeeReader(from, file), name)
	})
}

// checkDownload checks that a file still has the hash in its name.
func checkDownload(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return checkStream(file, filepath.Base(path))
}

// checkStream reads a stream that should have the hash in a download's name.
func checkStream(from io.Reader, name string) error {
	sum := sha256.New()
	_, err := io.Copy(sum, from)
	if got := Hash(sum.Sum(nil)).String(); err == nil && got+downloadSuffix != name {
		return fmt.Errorf("%w: it is %s", ErrMismatch, got)
	}
	return err
}

package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// A Library finds pinned data sets: in a folder of the user's, or else by download into the cache.
type Library struct {
	index      func() map[string][]string // the paths in the folder, by file name
	downloader *downloader
}

// NewLibrary searches folder, which may be empty, down to three levels below it.
func NewLibrary(folder, cacheDir string) *Library {
	return &Library{
		index:      sync.OnceValue(func() map[string][]string { return filesByName(folder) }),
		downloader: newDownloader(cacheDir),
	}
}

// filesByName lists the paths below a folder by their last element.
func filesByName(folder string) map[string][]string {
	paths := map[string][]string{}
	// What cannot be read is as good as absent, and the message for a missing data set covers it.
	// No folder at all, whose name is empty, cannot be read either.
	_ = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case !entry.IsDir():
			paths[entry.Name()] = append(paths[entry.Name()], filepath.Join(folder, path))
		case strings.Count(path, "/") >= 3:
			return fs.SkipDir
		}
		return nil
	})
	return paths
}

// Candidates lists the files in the folder that have the name of a data set's file.
func (l *Library) Candidates(set *pipelines.Dataset) []string { return l.index()[set.File] }

// Locate returns the path of a data set's file, which it may have to download, or else a [*Missing].
func (l *Library) Locate(ctx context.Context, set *pipelines.Dataset) (string, error) {
	missing := &Missing{Dataset: set, Reason: "no public copy"}
	if l == nil {
		return "", missing
	}
	for _, path := range l.Candidates(set) {
		switch found := digestOf(os.Open(path)); {
		case found.err != nil:
			missing.Reason = found.err.Error()
		case set.SHA256 == "" || found.hash == set.SHA256:
			return path, nil
		default:
			missing.Mismatch = true
			missing.Reason = fmt.Sprintf("%s has the SHA-256 %s, but the notebook pins %s",
				path, found.hash, set.SHA256)
		}
	}
	if len(set.URLs) == 0 {
		return "", missing
	}
	path, err := l.downloader.fetch(ctx, set.URLs, set.SHA256)
	switch {
	case err == nil || ctx.Err() != nil:
		return path, err
	case missing.Mismatch: // the user's own copy is the first thing to put right
	case errors.Is(err, errUnreachable) && !errors.Is(err, store.ErrMismatch):
		missing.Reason = errUnreachable.Error() // one reason for all the files of a run with no network
	default:
		missing.Mismatch = errors.Is(err, store.ErrMismatch)
		missing.Reason = err.Error()
	}
	return "", missing
}

// Missing is the error for a data set whose pinned file is not at hand.
type Missing struct {
	*pipelines.Dataset
	Name stages.Dataset
	// Mismatch says that a file was found or downloaded, but has another hash.
	Mismatch bool
	// Reason depends on the machine, and so stays out of the error's text, which reports show.
	Reason string
}

func (m *Missing) Error() string {
	if m.Mismatch {
		return fmt.Sprintf("%v: the %s that was found has another SHA-256 than the notebook pins; "+
			"put the pinned version in the folder that REWEAVE_DATA names", stages.ErrUnavailable, m.File)
	}
	return fmt.Sprintf("%v: put %s in the folder that REWEAVE_DATA names", stages.ErrUnavailable, m.File)
}

func (m *Missing) Unwrap() error { return stages.ErrUnavailable }

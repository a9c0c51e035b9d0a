package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/download"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// Library finds pinned data sets: in a folder of the user's, or else by download into the cache.
type Library struct {
	index      func() map[string][]string
	downloader *download.Downloader
}

// NewLibrary searches folder, which may be empty, down to three levels below it.
func NewLibrary(folder, cacheDir string) *Library {
	return &Library{
		index:      sync.OnceValue(func() map[string][]string { return filesByName(folder) }),
		downloader: download.New(filepath.Join(cacheDir, store.DataFolder)),
	}
}

func filesByName(folder string) map[string][]string {
	paths := map[string][]string{}
	if folder == "" {
		return paths
	}
	// What cannot be read is as good as absent, and the message for a missing data set covers it.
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

func (l *Library) locate(ctx context.Context, set *pipelines.Dataset) (string, error) {
	missing := &Missing{Dataset: set, Reason: "no public copy"}
	if l == nil {
		return "", missing
	}
	others := l.index()[set.File]
	for _, path := range others {
		if found, err := fingerprintOf(os.Open(path)); err == nil && (set.SHA256 == "" || found.hash == set.SHA256) {
			return path, nil
		}
	}
	if len(set.URLs) > 0 {
		path, err := l.downloader.Fetch(ctx, set.URLs, set.SHA256)
		if err == nil || ctx.Err() != nil {
			return path, err
		}
		if missing.Reason = err.Error(); errors.Is(err, download.ErrUnreachable) {
			missing.Reason = download.ErrUnreachable.Error()
		}
	}
	if len(others) > 0 {
		missing.Reason = fmt.Sprintf("%s is not the pinned file, whose SHA-256 is %s", others[0], set.SHA256)
	}
	return "", missing
}

// Missing is the error for a data set that is not at hand.
type Missing struct {
	*pipelines.Dataset
	Name stages.Dataset
	// Reason depends on the machine, and so stays out of the error's text, which reports show.
	Reason string
}

func (m *Missing) Error() string {
	return fmt.Sprintf("%v: put %s in the folder that REWEAVE_DATA names", stages.ErrUnavailable, m.File)
}

func (m *Missing) Unwrap() error { return stages.ErrUnavailable }

// Missing lists the data sets that the run had to go without.
func (r *Run) Missing() []*Missing {
	var all []*Missing
	for _, name := range slices.Sorted(maps.Keys(r.plan.Datasets)) {
		if missing := r.files.missing(name); missing != nil {
			all = append(all, missing)
		}
	}
	return all
}

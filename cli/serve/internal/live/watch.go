package live

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// watchedFiles is a notebook's folder that notes how each file stood when it was first
// asked for. So all that the notebook reads is watched, whichever key names it.
//
// It is meant to be polled. Unlike notifications, polling sees a save by rename,
// a file that does not exist yet and a change on a network drive.
type watchedFiles struct {
	pipelines.Folder

	mu   sync.Mutex
	seen snapshot
}

// A snapshot is how some files stood, by path. A file that was missing has nil.
type snapshot map[string]fs.FileInfo

// watch watches nothing until files are opened through it.
func watch(folder string) *watchedFiles {
	return &watchedFiles{Folder: pipelines.Folder(folder), seen: snapshot{}}
}

// Open opens a file, and watches it from now on.
func (f *watchedFiles) Open(name string) (fs.File, error) {
	f.note(name)
	return f.Folder.Open(name)
}

// Stat describes a file, and watches it from now on.
func (f *watchedFiles) Stat(name string) (fs.FileInfo, error) {
	f.note(name)
	return f.Folder.Stat(name)
}

func (f *watchedFiles) note(name string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	file := f.Path(name)
	if _, known := f.seen[file]; !known {
		f.seen[file] = stat(file)
	}
}

func (f *watchedFiles) noted() snapshot {
	f.mu.Lock()
	defer f.mu.Unlock()
	return maps.Clone(f.seen)
}

// changed says whether a file has changed since it was noted. The plan is the one
// that was compiled through f, or nil. With a plan, a change to a folder counts only
// if a folder or a glob that the notebook names now stands for other files.
func (f *watchedFiles) changed(plan *pipelines.Plan) bool {
	folders := snapshot{}
	for file, was := range f.noted() {
		now := stat(file)
		if unchanged(was, now) {
			continue
		}
		if plan == nil || !isFolder(was) || !isFolder(now) {
			return true
		}
		folders[file] = now
	}
	if len(folders) == 0 {
		return false
	}
	if f.matchesOthers(plan.Project) {
		return true
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	maps.Copy(f.seen, folders)
	return false
}

func (f *watchedFiles) matchesOthers(planned *stages.Project) bool {
	current := &stages.Project{Files: f} // through f, so that new subfolders are watched too
	return slices.ContainsFunc(planned.Patterns(), func(pattern string) bool {
		before, _ := planned.Match(pattern) // a pattern that fails matches nothing
		now, _ := current.Match(pattern)
		return !slices.Equal(before, now)
	})
}

// now is how the watched files, and one more, stand at present. It leaves out folders.
func (f *watchedFiles) now(extra string) snapshot {
	now := snapshot{extra: stat(extra)}
	for file := range f.noted() {
		if info := stat(file); !isFolder(info) {
			now[file] = info
		}
	}
	return now
}

// datasetFiles is how the files in a library stand that may be a plan's data sets.
func datasetFiles(library *runner.Library, plan *pipelines.Plan) snapshot {
	found := snapshot{}
	if plan == nil {
		return found
	}
	for _, set := range plan.Datasets {
		for _, file := range library.Candidates(set) {
			found[file] = stat(file)
		}
	}
	return found
}

// equal says whether two snapshots hold the same files, unchanged.
func (s snapshot) equal(other snapshot) bool { return maps.EqualFunc(s, other, unchanged) }

func unchanged(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == now
	}
	return os.SameFile(was, now) && was.Size() == now.Size() &&
		was.ModTime().Equal(now.ModTime()) && was.Mode() == now.Mode()
}

// stat gives nil for a file that is missing or out of reach.
func stat(file string) fs.FileInfo {
	info, _ := os.Stat(file)
	return info
}

func isFolder(info fs.FileInfo) bool { return info != nil && info.IsDir() }

package live

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// Files are polled. Unlike notifications, polling sees a save by rename, a file that does not
// exist yet and a change on a network drive.
const (
	pollPeriod  = 80 * time.Millisecond
	restPerLook = 10 // so that looking at many files takes a small share of the time
)

// Follow reloads the notebook after each change, once two looks in a row have found the same, so that it reads no
// file that is half written. It returns once its context has ended, and its jobs have.
func (n *Notebook) Follow() {
	var before []string
	for rest := pollPeriod; n.ctx.Err() == nil; {
		select {
		case <-time.After(rest):
		case <-n.ctx.Done():
		}
		n.turn.Lock()
		began := time.Now()
		changes := n.changesSince(n.current)
		rest = max(pollPeriod, restPerLook*time.Since(began))
		if changes != nil && slices.Equal(changes, before) {
			n.reload()
		}
		before = changes
		n.turn.Unlock()
	}
	n.turn.Lock()
	defer n.turn.Unlock()
	n.work.Wait()
}

// changesSince lists, in order, the present state of whatever has changed since a revision read it.
func (n *Notebook) changesSince(r *revision) (changes []string) {
	note := func(state ...any) { changes = append(changes, fmt.Sprint(state...)) }
	source, err := pipelines.ReadFile(n.options.Path)
	if !bytes.Equal(source.Text, r.text) || (err == nil) != r.isReadable {
		note(string(source.Text))
	}
	if r.plan != nil {
		project := &stages.Project{Files: r.files.Folder}
		for _, pattern := range r.plan.Project.Patterns() {
			was, _ := r.plan.Project.Match(pattern) // a pattern that fails matches nothing
			if now, _ := project.Match(pattern); !slices.Equal(was, now) {
				note(now)
			}
		}
		for _, path := range datasetFiles(n.newLibrary(), r.plan) {
			r.files.seen.LoadOrStore(path, nil) // one that the revision did not see was missing then
		}
	}
	for path, seen := range r.files.seen.Range {
		was, _ := seen.(fs.FileInfo)
		switch now := stat(path.(string)); {
		case isUnchanged(was, now):
		case now == nil:
			note(path)
		case !now.IsDir() || r.plan == nil: // a plan's patterns have told whether a change in a folder matters
			note(path, now.Size(), now.ModTime())
		}
	}
	slices.Sort(changes)
	return changes
}

// watchedFiles is a notebook's folder that notes how each file stood when it was first
// asked for. So all that the notebook reads is watched, whichever key names it.
type watchedFiles struct {
	pipelines.Folder
	seen sync.Map // from a path to its fs.FileInfo, or to nil if the file was missing
}

// Open opens a file, and watches it from now on.
func (f *watchedFiles) Open(name string) (fs.File, error) {
	f.watch(f.Path(name))
	return f.Folder.Open(name)
}

// Stat describes a file, and watches it from now on.
func (f *watchedFiles) Stat(name string) (fs.FileInfo, error) {
	f.watch(f.Path(name))
	return f.Folder.Stat(name)
}

func (f *watchedFiles) watch(path string) { f.seen.LoadOrStore(path, stat(path)) }

// newLibrary finds data sets by how the data folder stands now.
func (n *Notebook) newLibrary() *runner.Library {
	return runner.NewLibrary(n.options.DataFolder, n.options.Run.Store.Dir())
}

// datasetFiles lists the files in a library that may be a plan's data sets.
func datasetFiles(library *runner.Library, plan *pipelines.Plan) (paths []string) {
	for _, set := range plan.Datasets {
		paths = append(paths, library.Candidates(set)...)
	}
	return paths
}

func isUnchanged(was, now fs.FileInfo) bool {
	return was == now || os.SameFile(was, now) && was.Size() == now.Size() &&
		was.ModTime().Equal(now.ModTime()) && was.Mode() == now.Mode()
}

// stat gives nil for a file that is missing or out of reach.
func stat(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

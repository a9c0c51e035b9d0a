package serve

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/reweave/reweave/pipelines"
)

// Polling, unlike notifications, sees a save by rename, a file that does not
// exist yet and a change on a network drive.
const (
	pollPeriod   = 150 * time.Millisecond
	settlePeriod = 50 * time.Millisecond // without change, before a file counts as written
	pollsPerScan = 10                    // of the folder of data sets, which may be large
)

// watch reloads the notebook after each change, until the server ends.
func (n *notebook) watch() {
	for poll := 1; n.sleep(pollPeriod); poll++ {
		e := n.edition()
		source, err := pipelines.ReadFile(n.Path)
		changed := !bytes.Equal(source.Text, e.text) || (err == nil) != (e.unreadable == nil) || e.files.changed()
		if !changed && (poll%pollsPerScan != 0 || e.datasets == listDatasets(n.DataFolder, e.plan)) {
			continue
		}
		for moving := true; moving; {
			before := e.files.again(n.Path)
			moving = n.sleep(settlePeriod) && before.changed()
		}
		n.turn.Lock()
		if n.edition() == e {
			n.reload()
		}
		n.turn.Unlock()
	}
}

// sleep is false if the server has ended.
func (n *notebook) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-n.ctx.Done():
		return false
	}
}

// watchedFiles notes how each file stood when it was first asked for. So all
// that a notebook reads is watched, whichever key names it.
type watchedFiles struct {
	folder pipelines.Folder
	mu     sync.Mutex
	seen   map[string]fs.FileInfo // by path; nil for one that was missing
}

func newWatchedFiles(folder pipelines.Folder) *watchedFiles {
	return &watchedFiles{folder: folder, seen: map[string]fs.FileInfo{}}
}

func (w *watchedFiles) Open(name string) (fs.File, error) {
	w.note(w.folder.Path(name))
	return w.folder.Open(name)
}

func (w *watchedFiles) Stat(name string) (fs.FileInfo, error) {
	w.note(w.folder.Path(name))
	return w.folder.Stat(name)
}

func (w *watchedFiles) note(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, known := w.seen[path]; !known {
		w.seen[path], _ = os.Stat(path)
	}
}

func (w *watchedFiles) noted() map[string]fs.FileInfo {
	w.mu.Lock()
	defer w.mu.Unlock()
	return maps.Clone(w.seen)
}

func (w *watchedFiles) changed() bool {
	for path, was := range w.noted() {
		if now, _ := os.Stat(path); !unchanged(was, now) {
			return true
		}
	}
	return false
}

func unchanged(was, now fs.FileInfo) bool {
	if was == nil || now == nil {
		return was == now
	}
	return os.SameFile(was, now) && was.Size() == now.Size() && was.ModTime().Equal(now.ModTime()) && was.Mode() == now.Mode()
}

// again notes how the same files, and one more, stand now.
func (w *watchedFiles) again(extra string) *watchedFiles {
	now := newWatchedFiles(w.folder)
	now.note(extra)
	for path := range w.noted() {
		now.note(path)
	}
	return now
}

// listDatasets describes the files in a folder that may be a plan's data sets.
func listDatasets(folder string, plan *pipelines.Plan) string {
	if folder == "" || plan == nil || len(plan.Datasets) == 0 {
		return ""
	}
	wanted := map[string]bool{}
	for _, set := range plan.Datasets {
		wanted[set.File] = true
	}
	var listing strings.Builder
	files := os.DirFS(folder)
	for depth := range 4 {
		paths, _ := fs.Glob(files, strings.Repeat("*/", depth)+"*") // the pattern is valid
		for _, name := range paths {
			if !wanted[path.Base(name)] {
				continue
			}
			if info, err := fs.Stat(files, name); err == nil {
				fmt.Fprintln(&listing, name, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return listing.String()
}

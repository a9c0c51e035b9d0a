// Package live keeps a notebook's results current while its file changes.
//
// Each reading of the file is a revision. One that compiles is run, and takes
// over the jobs under way. One with a mistake runs nothing, and shows the
// outputs of the last. Start at [Open], and follow a revision through execute.go.
package live

import (
	"bytes"
	"context"
	"path/filepath"
	"sync"
	"time"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
)

// Options has the fields of serve.Options.
type Options struct {
	Path       string
	Compile    pipelines.Options
	Run        runner.Options
	DataFolder string
	Command    func(*pipelines.Plan) string
	Port       int
}

// A Notebook follows one file through its revisions. It is safe for concurrent use.
type Notebook struct {
	options  Options
	ctx      context.Context
	identity string       // in the cache's history
	shell    reports.Page // what the page has besides a report's parts

	// turn makes edits and reloads take turns. Take it before mu.
	turn    sync.Mutex
	lastKey int
	gone    []*cell // that have left the file, the latest first

	mu      sync.Mutex // guards these, and what a run changes in a revision
	runs    runs
	current *revision
	planned *revision     // the last that compiled, which is current unless that has a mistake
	changed chan struct{} // closed, and replaced, when there is news for the page
}

// Open reads the notebook and starts its first run. All work stops when ctx ends.
func Open(ctx context.Context, options Options, shell reports.Page) *Notebook {
	n := &Notebook{options: options, ctx: ctx, shell: shell, changed: make(chan struct{})}
	n.identity, _ = filepath.Abs(options.Path) // without it, the page only lacks the reasons why jobs run
	n.current = blankRevision(filepath.Base(options.Path))
	n.planned = n.current

	// The last text that ran well supplies outputs, from the cache alone, in case this one cannot.
	source, _ := pipelines.ReadFile(options.Path) // reload reports the error
	good := options.Run.Store.Recall(n.goodText())
	if good != nil && !bytes.Equal(good, source.Text) {
		recalled := n.read(good, nil)
		recalled.isRecalled = true
		n.begin(recalled)
		<-n.planned.done
	}
	n.reload()
	return n
}

// goodText is the name under which the cache has the last text that ran without a mistake.
func (n *Notebook) goodText() string { return "served " + n.identity }

const (
	pollPeriod   = 150 * time.Millisecond
	settlePeriod = 50 * time.Millisecond // without change, before a file counts as written
	restPerLook  = 10                    // so that looking at many files takes a small share of the time
)

// Follow reloads the notebook after each change. It returns once its context has ended, and its jobs have.
func (n *Notebook) Follow() {
	for rest := pollPeriod; n.sleep(rest); {
		began := time.Now()
		n.mu.Lock()
		r := n.current
		n.mu.Unlock()
		isStale := n.isStale(r)
		rest = max(pollPeriod, restPerLook*time.Since(began))
		if !isStale {
			continue
		}
		n.awaitQuiet(r.files)
		n.turn.Lock()
		if n.current == r {
			n.reload()
		}
		n.turn.Unlock()
	}
	n.turn.Lock()
	defer n.turn.Unlock()
	<-n.planned.done
	n.runs.underWay.Wait()
}

// isStale says whether anything that a revision has read has changed since.
func (n *Notebook) isStale(r *revision) bool {
	source, err := pipelines.ReadFile(n.options.Path)
	if !bytes.Equal(source.Text, r.text) || (err == nil) != r.isReadable {
		return true
	}
	return r.files.changed(r.plan) || !r.datasets.equal(datasetFiles(n.newLibrary(), r.plan))
}

// newLibrary finds data sets by how the data folder stands now.
func (n *Notebook) newLibrary() *runner.Library {
	return runner.NewLibrary(n.options.DataFolder, n.options.Run.Store.Dir())
}

// awaitQuiet waits until no file is being written.
func (n *Notebook) awaitQuiet(files *watchedFiles) {
	for {
		before := files.now(n.options.Path)
		if !n.sleep(settlePeriod) || before.equal(files.now(n.options.Path)) {
			return
		}
	}
}

// sleep is false if the notebook's context has ended.
func (n *Notebook) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-n.ctx.Done():
		return false
	}
}

// Stop ends the jobs under way. They stay stopped until Resume, or until the notebook has new work.
func (n *Notebook) Stop() {
	n.update(func() {
		n.runs.stoppedAt = n.current.number
		n.runs.end()
	})
}

// Resume runs again whatever failed or was stopped.
func (n *Notebook) Resume() {
	n.turn.Lock()
	defer n.turn.Unlock()
	n.update(func() { n.runs.stoppedAt = 0 })
	n.runs.failures.Forget()
	n.reload()
}

// update makes a change, and tells the pages.
func (n *Notebook) update(change func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	change()
	close(n.changed)
	n.changed = make(chan struct{})
}

// reload makes a revision of the file as it is now. The caller has the turn.
func (n *Notebook) reload() {
	source, err := pipelines.ReadFile(n.options.Path)
	n.begin(n.read(source.Text, err))
}

// begin makes a revision the current one, and runs it if it compiled. The caller has the turn.
func (n *Notebook) begin(r *revision) {
	previous := n.planned
	if r.plan != nil {
		previous.cancel() // which ends its rendering, and leaves its jobs alone
	}
	n.update(func() {
		n.identify(r.cells)
		if r.plan != nil {
			r.graph = layOutGraph(r.cells)
			r.shell = reports.NewRenderer(r.plan, nil, reports.Options{Command: n.options.Command(r.plan)})
			n.planned = r
		}
		r.renderProse()
		n.current = r
	})
	if r.plan == nil {
		return
	}
	ctx, cancel := context.WithCancel(n.ctx)
	r.cancel = cancel
	go func() {
		defer close(r.done)
		<-previous.done
		err := n.execute(ctx, r)
		n.update(func() {
			r.report(err, nil)
			r.hasEnded = true
		})
	}()
}

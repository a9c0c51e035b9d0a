// Package live keeps a notebook's results current while its file changes.
//
// Each reading of the file is a revision. One that compiles is run, and takes over the jobs under way. One with a
// mistake runs nothing, and shows the outputs of the last that compiled. A part of the page that shows a result of
// the current revision is fresh.
//
// Start at [Open]. watch.go notices a change, revision.go reads it, execute.go runs and renders it, and state.go
// describes it to the page. The page's own changes come through edit.go.
package live

import (
	"context"
	"path/filepath"
	"sync"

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
	options Options
	ctx     context.Context
	frame   reports.Page   // what the page has besides a report's parts
	work    sync.WaitGroup // of all that runs in the background

	// turn makes edits and reloads take turns, and guards the fields below. Whoever holds it "has the turn".
	// Take it before mu.
	turn      sync.Mutex
	lastKey   int
	gone      []*cell            // that have left the file, the latest first
	supersede context.CancelFunc // ends the planned revision's rendering, and leaves its jobs alone

	// executing makes a revision wait until the one that it supersedes has given up.
	executing sync.Mutex

	mu      sync.Mutex // guards these, and what a run changes in a revision
	runs    runs
	current *revision
	planned *revision     // the last that compiled, which is current unless that has a mistake
	changed chan struct{} // closed, and replaced, when there is news for the page
}

// Open reads the notebook and starts its first run. All work stops when ctx ends.
func Open(ctx context.Context, options Options, frame reports.Page) *Notebook {
	// Until the file compiles, the page is that of an empty notebook with the file's name.
	empty := &pipelines.Plan{Notebook: pipelines.Notebook{Title: filepath.Base(options.Path)}}
	blank := &revision{renderer: reports.NewRenderer(empty, nil, reports.Options{}), hasEnded: true}
	n := &Notebook{
		options:   options,
		ctx:       ctx,
		frame:     frame,
		supersede: func() {},
		current:   blank,
		planned:   blank,
		changed:   make(chan struct{}),
	}
	n.reload()
	return n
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
	n.update(func() {
		n.identify(r.cells)
		n.current = r
		if r.plan != nil {
			n.planned = r
		}
		r.renderProse(n.planned)
	})
	if r.plan == nil {
		return
	}
	n.supersede()
	ctx, cancel := context.WithCancel(n.ctx)
	n.supersede = cancel
	n.work.Go(func() {
		err := n.execute(ctx, r)
		n.update(func() {
			r.report(err, nil)
			r.hasEnded = true
		})
	})
}

package live

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/views"
)

// progressPeriod is how often a run is looked at while it goes on.
const progressPeriod = 100 * time.Millisecond

// An output is a rendered cell. The page gets its exported fields.
type output struct {
	HTML    template.HTML `json:"html"`
	Paths   []string      `json:"paths"`   // of its files
	Version string        `json:"version"` // a hash of all of it, which goes in its files' URLs
	section *reports.Section
}

func newOutput(section *reports.Section) *output {
	paths := slices.Sorted(maps.Keys(section.Files))
	hash := sha256.New()
	fmt.Fprint(hash, section.HTML)
	for _, path := range paths {
		hash.Write(section.Files[path])
	}
	return &output{section.HTML, paths, fmt.Sprintf("%.8x", hash.Sum(nil)), section}
}

// execute runs a revision, and renders each cell as soon as its jobs have ended.
// Its error is what no cell is to blame for.
func (n *Notebook) execute(ctx context.Context, r *revision) (err error) {
	defer views.CatchPanic(&err)
	store := n.options.Run.Store
	refreshErr := store.Refresh() // another process may have done the work
	run := n.start(ctx, r)
	if run == nil {
		return refreshErr
	}

	n.renderAll(ctx, r, run)
	if ctx.Err() != nil || r.isRecalled {
		return nil
	}

	if r.isComplete() {
		_ = store.Remember(n.goodText(), r.text) // a read-only cache serves without it
	}
	if errorOf(run.Run) == nil {
		runner.Remember(run.Run, n.identity)
	}
	return errors.Join(refreshErr, errorOf(run.Run), store.Flush())
}

// errorOf is what ended a run, apart from Stop and the failures of jobs, which their cells show.
func errorOf(run *runner.Run) error {
	err := run.Wait()
	if _, isAtCells := errors.AsType[runner.Failures](err); isAtCells || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// start makes a dry run, which says why each cell is stale, and then begins
// what is left to do. It returns nil if a later revision has come meanwhile.
func (n *Notebook) start(ctx context.Context, r *revision) *results {
	options := n.options.Run
	options.Data = r.library
	run := dryRun(ctx, r.plan, options)
	if ctx.Err() != nil {
		return nil
	}
	if run.Wait() == nil {
		run.reasons = runner.Explain(run.Run, n.identity)
	}
	n.update(func() {
		r.results = run
		if !r.isRecalled && errorOf(run.Run) == nil {
			n.runs.start(n.ctx, r, options)
		}
	})
	return run
}

// renderAll returns once the run has ended and all that can be rendered has been.
func (n *Notebook) renderAll(ctx context.Context, r *revision, run *results) {
	options := reports.Options{Threads: runtime.GOMAXPROCS(0), Command: n.options.Command(r.plan)}
	renderer := reports.NewRenderer(r.plan, run, options)
	isPlainProse := func(c *cell) bool { return c.Kind == "text" && !c.quotesValues }
	left := slices.DeleteFunc(slices.Clone(r.cells), isPlainProse)
	for isLast := false; !isLast; {
		select {
		case <-ctx.Done():
			return
		case <-run.Done():
			isLast = true
		case <-time.After(progressPeriod):
		}
		steps := byStep(run.Status())
		left = slices.DeleteFunc(left, func(c *cell) bool {
			jobs := steps.of(c.planned)
			isReady := ctx.Err() == nil && succeeded(jobs)
			if isReady {
				n.render(ctx, r, renderer, c, jobs)
			}
			return isReady
		})
	}
}

func (n *Notebook) render(ctx context.Context, r *revision, renderer *reports.Renderer, c *cell, jobs runner.Status) {
	began := time.Now()
	section, err := renderer.Cell(ctx, c.planned)
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		n.update(func() { r.report(err, c) })
		return
	}
	made, took := newOutput(section), time.Since(began)
	hasRun := c.output == nil || c.output.Version != made.Version
	if c.Kind == "stage" {
		made.HTML = "" // the page shows a stage in its own way
		took, hasRun = jobs.Time, jobs.Jobs[runner.Ran] > 0
	}
	n.update(func() {
		c.hasRun = hasRun
		c.output = made
		c.fresh = true
		r.frame = nil
		if hasRun {
			c.took = took
		}
	})
}

// renderProse needs no plan, so prose stays current while another cell has a mistake.
// Until the values that it quotes are there, it keeps its last output or, if its words are new, shows their names.
func (r *revision) renderProse() {
	for _, c := range r.cells {
		if c.planned != nil {
			c.quotesValues = c.Kind == "text" && c.planned.Reads != nil
		}
		if c.Kind != "text" || c.quotesValues && c.output != nil {
			continue
		}
		section, err := outline(r.shell, c.Prose)
		r.report(err, c)
		if err == nil {
			c.output = newOutput(section)
			c.fresh = !c.quotesValues && c.mistakes == nil
		}
	}
}

func outline(shell *reports.Renderer, prose string) (_ *reports.Section, err error) {
	defer views.CatchPanic(&err)
	return shell.Outline(&pipelines.Cell{Text: prose})
}

// isComplete says whether every cell has this revision's output.
func (r *revision) isComplete() bool {
	return !slices.ContainsFunc(r.cells, func(c *cell) bool { return !c.fresh })
}

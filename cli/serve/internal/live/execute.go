package live

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/views"
)

const progressPeriod = 100 * time.Millisecond

// An output is a rendered cell.
type output struct {
	*reports.Section
	kind    string
	paths   []string // of its files
	version string   // a hash of all of it, which goes in its files' URLs
}

func newOutput(kind string, section *reports.Section) *output {
	paths := slices.Sorted(maps.Keys(section.Files))
	hash := sha256.New()
	fmt.Fprint(hash, section.HTML)
	for _, path := range paths {
		hash.Write(section.Files[path])
	}
	return &output{section, kind, paths, fmt.Sprintf("%.8x", hash.Sum(nil))}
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

	rendered := make(chan struct{})
	go func() {
		defer close(rendered)
		n.renderAll(ctx, r, run)
	}()
	for isLast := false; !isLast; {
		isLast = awaitBriefly(ctx, rendered)
		n.update(r.noteProgress)
	}
	<-rendered
	if ctx.Err() != nil || r.isRecalled {
		return nil
	}

	n.runs.endBefore(run.Run)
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

// start surveys the cache, which says why each cell is stale, and then begins
// what is left to do. It returns nil if a later revision has come meanwhile.
func (n *Notebook) start(ctx context.Context, r *revision) *results {
	options := n.options.Run
	options.Data = r.library
	run := survey(ctx, r.plan, options)
	if ctx.Err() != nil {
		return nil
	}
	var reasons map[*pipelines.Step][]string
	if run.Wait() == nil {
		reasons = runner.Explain(run.Run, n.identity)
	}
	if !r.isRecalled && errorOf(run.Run) == nil {
		run.takenOver = n.runs.active()
		if started := n.runs.start(n.ctx, r.number, run, options); started != nil {
			run.Run = started
		}
	}
	n.update(func() {
		r.results = run
		for _, c := range r.cells {
			c.reasons = reasons[c.planned.Step]
		}
	})
	return run
}

// awaitBriefly says whether something is done, or no longer wanted, after at most one period.
func awaitBriefly(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
	case <-ctx.Done():
	case <-time.After(progressPeriod):
		return false
	}
	return true
}

// renderAll returns once the run has ended and all that can be rendered has been.
func (n *Notebook) renderAll(ctx context.Context, r *revision, run *results) {
	options := reports.Options{Threads: runtime.GOMAXPROCS(0), Command: n.options.Command(r.plan)}
	renderer := reports.NewRenderer(r.plan, run, options)
	isPlainProse := func(c *cell) bool { return c.Kind == "text" && !c.quotesValues }
	left := slices.DeleteFunc(slices.Clone(r.cells), isPlainProse)
	for isLast := false; !isLast; {
		isLast = awaitBriefly(ctx, run.Done())
		steps := byStep(run.Status())
		left = slices.DeleteFunc(left, func(c *cell) bool {
			isReady := ctx.Err() == nil && succeeded(steps.of(c.planned))
			if isReady {
				n.render(ctx, r, renderer, c)
			}
			return isReady
		})
	}
}

func (n *Notebook) render(ctx context.Context, r *revision, renderer *reports.Renderer, c *cell) {
	began := time.Now()
	if c.Kind != "stage" {
		n.update(func() { c.began = began })
	}
	section, err := renderer.Cell(ctx, c.planned)
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		n.update(func() { r.report(err, c) })
		return
	}
	made := newOutput(c.Kind, section)
	n.update(func() {
		c.redrawn = c.output == nil || c.output.version != made.version
		c.output = made
		c.fresh = true
		r.frame = nil
		if c.Kind != "stage" && c.redrawn {
			c.took = time.Since(began)
		}
	})
}

// renderProse needs no plan, so prose stays current while another cell has a mistake.
// Prose that quotes values keeps its last output until they are there.
func (r *revision) renderProse() {
	for _, c := range r.cells {
		if c.planned != nil {
			c.quotesValues = c.Kind == "text" && c.planned.Reads != nil
		}
		if c.Kind != "text" || c.mistakes != nil || c.quotesValues && c.output != nil {
			continue
		}
		section, err := outline(r.shell, c.Prose)
		r.report(err, c)
		if err == nil {
			c.output = newOutput(c.Kind, section)
			c.fresh = !c.quotesValues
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

// noteProgress starts the clock of each step that has begun, and keeps the time of each that ran.
func (r *revision) noteProgress() {
	steps := byStep(r.results.Status())
	isUnreached := func(input *pipelines.Step) bool {
		return input.Count > 0 && r.results.State(input.First) == runner.Pending
	}
	for _, c := range r.cells {
		if c.Kind != "stage" {
			continue
		}
		if c.began.IsZero() && !slices.ContainsFunc(c.planned.Reads, isUnreached) {
			c.began = time.Now()
		}
		jobs := steps[c.planned.Step]
		if jobs.Ended() == jobs.Total && jobs.Jobs[runner.Ran] > 0 {
			c.took = jobs.Time
		}
	}
}

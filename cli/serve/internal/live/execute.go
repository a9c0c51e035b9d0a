package live

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"path/filepath"
	"runtime"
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
	Version string        `json:"version"` // a hash of all of it, which goes in its files' URLs
	section *reports.Section
}

func newOutput(section *reports.Section) *output {
	hash := sha256.New()
	fmt.Fprintf(hash, "%s %s", section.HTML, section.Files) // which prints a map in the order of its keys
	return &output{section.HTML, fmt.Sprintf("%.8x", hash.Sum(nil)), section}
}

// execute runs a revision, and renders each cell as soon as its jobs have ended.
// Its error is what no cell is to blame for.
func (n *Notebook) execute(ctx context.Context, r *revision) (err error) {
	defer views.CatchPanic(&err)
	n.executing.Lock()
	defer n.executing.Unlock()
	options := n.options.Run
	options.Data = r.library
	history, _ := filepath.Abs(r.path)    // without it, the page only lacks the reasons why jobs run
	refreshErr := options.Store.Refresh() // another process may have done the work

	// A dry run finds what is cached, and why the rest is stale.
	run := dryRun(ctx, r.plan, options)
	if ctx.Err() != nil {
		return nil
	}
	if run.dry.Wait() == nil {
		run.reasons = runner.Explain(run.dry, history)
	}
	n.update(func() {
		r.results = run
		if errorOf(run.dry) == nil {
			n.start(r, options)
		}
	})

	n.renderAll(ctx, r)
	if ctx.Err() != nil {
		return nil
	}
	err = errorOf(run.Run)
	if err == nil {
		runner.Remember(run.Run, history)
	}
	return errors.Join(refreshErr, err, options.Store.Flush())
}

// errorOf is what ended a run, apart from Stop and the failures of jobs, which their cells show.
func errorOf(run *runner.Run) error {
	err := run.Wait()
	if _, isAtCells := errors.AsType[runner.Failures](err); isAtCells || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// renderAll returns once the run has ended and all that can be rendered has been.
func (n *Notebook) renderAll(ctx context.Context, r *revision) {
	options := reports.Options{Threads: runtime.GOMAXPROCS(0), Command: n.options.Command(r.plan)}
	renderer := reports.NewRenderer(r.plan, r.results, options)
	for isLast := false; !isLast; {
		select {
		case <-ctx.Done():
			return
		case <-r.results.Done():
			isLast = true
		case <-time.After(progressPeriod):
		}
		status := r.results.status()
		for _, c := range r.cells {
			jobs := status.awaitedBy(c.planned)
			if !c.fresh && c.mistakes == nil && succeeded(jobs) && ctx.Err() == nil {
				n.render(ctx, r, renderer, c, jobs)
			}
		}
	}
}

// render gives a cell its output, or else a mistake.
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
	made := newOutput(section)
	took := time.Since(began)
	hasRun := c.output == nil || c.output.Version != made.Version
	if c.Kind == "stage" {
		made.HTML = "" // the page shows a stage in its own way
		took = jobs.Time
		hasRun = jobs.Jobs[runner.Ran] > 0
	}
	n.update(func() {
		c.hasRun = hasRun
		c.output = made
		c.fresh = true
		if hasRun {
			c.took = took
		}
	})
}

// renderProse renders the text cells at once, without waiting for a run. It uses the last revision that compiled,
// so prose stays current while another cell has a mistake. Prose that quotes values keeps its last output until they
// are ready. If its words have changed, it shows the values' names meanwhile.
func (r *revision) renderProse(planned *revision) {
	for _, c := range r.cells {
		quotesValues := planned.plannedCell(c.key).Reads != nil
		if c.Kind != "text" || quotesValues && c.output != nil {
			continue
		}
		section, err := planned.renderer.Outline(&pipelines.Cell{Text: c.Prose})
		r.report(err, c)
		if err == nil {
			c.output = newOutput(section)
			c.fresh = !quotesValues && c.mistakes == nil
		}
	}
}

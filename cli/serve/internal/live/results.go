package live

import (
	"context"
	"errors"
	"sync"

	"github.com/reweave/reweave/cli/serve/internal/browse"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// results joins a run to the dry run before it. A run goes depth first, so it
// may reach a cached job only after slow ones, whereas the dry run has found them all.
type results struct {
	*runner.Run // the dry run itself, if nothing runs
	dry         *runner.Run
	dryStatus   stepStatus
	// dryAgain stands in for a stopped run, which can no longer remake a transient result.
	dryAgain func() *runner.Run
	reasons  map[*pipelines.Step][]string // why each step runs
	browser  browse.Browser
}

// dryRun finds which of a plan's jobs the cache has.
func dryRun(ctx context.Context, plan *pipelines.Plan, options runner.Options) *results {
	options.Mode = runner.DryRun
	look := func() *runner.Run {
		run := runner.Start(ctx, plan, options)
		<-run.Done()
		return run
	}
	run := look()
	r := &results{Run: run, dry: run, dryStatus: byStep(run.Status()), dryAgain: sync.OnceValue(look)}
	r.browser.Results = r
	return r
}

// isCached says whether the dry run found every job of a step.
func (r *results) isCached(step *pipelines.Step) bool {
	return r.dryStatus[step].Jobs[runner.Cached] == step.Count
}

// runOf is the run that knows most about a job.
func (r *results) runOf(job int) *runner.Run {
	if r.dry.State(job) == runner.Cached && r.Run.State(job) != runner.Ran {
		return r.dry
	}
	return r.Run
}

func (r *results) State(job int) runner.State { return r.runOf(job).State(job) }

func (r *results) Log(job int) stages.Log { return r.runOf(job).Log(job) }

func (r *results) Value(job int) (data.Value, error) {
	value, err := r.runOf(job).Value(job)
	if errors.Is(err, context.Canceled) {
		return r.dryAgain().Value(job)
	}
	return value, err
}

func (r *results) Notes(step *pipelines.Step) []string {
	if r.isCached(step) {
		return r.dry.Notes(step)
	}
	return r.Run.Notes(step)
}

// Status counts each step's jobs. Those that a dry run says would run have not ended.
func (r *results) Status() []runner.Status {
	all := r.Run.Status()
	for i, s := range all {
		all[i].Jobs[runner.Stale] = 0
		all[i].Jobs[runner.Waiting] = 0
		if r.isCached(s.Step) {
			all[i] = r.dryStatus[s.Step]
		}
	}
	return all
}

type stepStatus map[*pipelines.Step]runner.Status

func byStep(all []runner.Status) stepStatus {
	steps := stepStatus{}
	for _, s := range all {
		steps[s.Step] = s
	}
	return steps
}

// of counts the jobs that a cell waits for: its own, or else those that it reads.
func (steps stepStatus) of(c *pipelines.Cell) runner.Status {
	if c.Step != nil {
		return steps[c.Step]
	}
	var needed []runner.Status
	for _, step := range c.Reads {
		needed = append(needed, steps[step])
	}
	return runner.Sum(needed)
}

// succeeded says whether every job has ended, and none has failed.
func succeeded(s runner.Status) bool {
	return s.Jobs[runner.Cached]+s.Jobs[runner.Ran]+s.Jobs[runner.Unavailable] == s.Total
}

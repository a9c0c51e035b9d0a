package live

import (
	"context"
	"errors"
	"sync"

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
}

// dryRun finds which of a plan's jobs the cache has.
func dryRun(ctx context.Context, plan *pipelines.Plan, options runner.Options) *results {
	look := func() *runner.Run {
		run, _ := runner.Preview(ctx, plan, options) // the run keeps its error
		return run
	}
	run := look()
	return &results{Run: run, dry: run, dryStatus: statusOf(run), dryAgain: sync.OnceValue(look)}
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

// status takes each step's count from the run that knows most about it.
func (r *results) status() stepStatus {
	steps := statusOf(r.Run)
	for step := range steps {
		if r.isCached(step) {
			steps[step] = r.dryStatus[step]
		}
	}
	return steps
}

// A stepStatus counts the jobs of each step.
type stepStatus map[*pipelines.Step]runner.Status

// statusOf counts a run's jobs. Those that a dry run says would run do not count as ended.
func statusOf(run *runner.Run) stepStatus {
	steps := stepStatus{}
	for _, s := range run.Status() {
		s.Jobs[runner.Stale] = 0
		s.Jobs[runner.Waiting] = 0
		steps[s.Step] = s
	}
	return steps
}

// awaitedBy counts the jobs that a cell's output waits for: its own, or else those that it reads.
func (steps stepStatus) awaitedBy(c *pipelines.Cell) runner.Status {
	if c.Step != nil {
		return steps[c.Step]
	}
	return steps.sum(c.Reads)
}

func (steps stepStatus) sum(some []*pipelines.Step) runner.Status {
	var counts []runner.Status
	for _, step := range some {
		counts = append(counts, steps[step])
	}
	return runner.Sum(counts)
}

// succeeded says whether every job has ended, and none has failed.
func succeeded(s runner.Status) bool {
	return s.Jobs[runner.Cached]+s.Jobs[runner.Ran]+s.Jobs[runner.Unavailable] == s.Total
}

package slurm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

// An execution is one call of Execute.
type execution struct {
	Cluster
	plan         *pipelines.Plan
	local        runner.Options
	folder       folder
	fingerprints [][32]byte

	work      runner.Work
	attempts  map[int]int            // by target: a job that a task was told to reach
	abandoned map[int]bool           // the jobs that failed, or that a failure blocked
	failures  map[int]runner.Failure // by job
}

// Execute runs on the cluster the jobs that the store lacks, so that a run
// with the same options then has no job left but those without data.
// If jobs fail, the others finish and the error is a
// [runner.Failures]. Ending ctx cancels the tasks.
func (c Cluster) Execute(ctx context.Context, plan *pipelines.Plan, options runner.Options) (runner.Work, error) {
	options.Earlier = runner.Work{}
	e := &execution{
		Cluster:   c,
		plan:      plan,
		local:     options,
		attempts:  map[int]int{},
		abandoned: map[int]bool{},
		failures:  map[int]runner.Failure{},
	}
	err := e.rounds(ctx)
	if failures := e.failed(); failures != nil {
		err = errors.Join(failures, err)
	}
	keepLogs := err != nil && ctx.Err() == nil
	if e.folder.remove(keepLogs) {
		err = fmt.Errorf("%w\nthe tasks' logs are in %s", err, e.folder)
	}
	return e.work, err
}

// rounds submits one job array after another, until every job is done, has failed, or lacks its data.
func (e *execution) rounds(ctx context.Context) error {
	dry, err := e.dryRun(ctx)
	if err != nil {
		return err
	}
	var last *round
	for number := 1; ; number++ {
		missing, err := e.missing(ctx, dry)
		if err != nil || len(missing) == 0 {
			return err
		}
		if last == nil {
			err = e.prepare(ctx)
		} else {
			err = e.checkWorthRepeating(last, missing)
		}
		if err != nil {
			return err
		}
		jobs := missing.nextRound(e.Tasks)
		last = e.newRound(number, jobs.assign(e.Tasks))
		e.logf("round %d: jobs left: %d; tasks: %d", number, len(missing), len(last.tasks))
		if err := last.run(ctx, e.raisedTo(e.needsOf(jobs))); err != nil {
			return err
		}
		dry, err = e.collect(ctx, last, dry)
		if err != nil {
			return err
		}
	}
}

// prepare asks the cluster for its limits, and makes the folder that the tasks share. It is called only
// once there is work, so that a cached notebook needs no cluster.
func (e *execution) prepare(ctx context.Context) error {
	limit, err := arrayLimit(ctx)
	if err != nil {
		return err
	}
	e.Tasks = min(e.Tasks, limit)
	return e.folder.create(e.local.Store.Dir())
}

// checkWorthRepeating fails if another round would end as the last one did. It
// also bounds the rounds, since each one uses up an attempt of every target.
func (e *execution) checkWorthRepeating(last *round, missing graph) error {
	spent := map[int]bool{}
	for _, n := range missing {
		spent[n.job] = e.attempts[n.job] > e.Retries
	}
	const resume = "finished work is in the cache, and a rerun goes on from there"
	for _, t := range last.tasks {
		if t.cannotWork() {
			return fmt.Errorf("a Slurm task %s\n%s", t.outcome(), resume)
		}
		for _, j := range t.targets {
			if spent[j] {
				return fmt.Errorf("giving up on %s after attempt %d: its Slurm task %s\n%s",
					e.plan.Describe(j), e.attempts[j], t.outcome(), resume)
			}
		}
	}
	return nil
}

// collect takes in the reports of a round, and finds what the cache holds after it.
func (e *execution) collect(ctx context.Context, r *round, before *runner.Run) (*runner.Run, error) {
	var promised []int
	unreported := false
	for i, t := range r.tasks {
		if t.report == nil {
			unreported = true
		} else {
			e.record(t.report)
		}
		if t.finished() {
			promised = append(promised, t.targets...)
		} else {
			e.logf("task %s_%d %s", r.array.label(), i, t.outcome())
		}
	}
	after, err := e.awaitResults(ctx, promised)
	if err == nil && unreported {
		// A task that was killed could not say what it ran, so count what has entered the cache.
		for j := range e.plan.Jobs {
			if lacks(before, j) && after.State(j) == runner.Cached {
				e.work.Jobs = append(e.work.Jobs, j)
			}
		}
	}
	return after, err
}

// awaitResults makes dry runs until the cache has some jobs' results, for as long as a file
// server may take to show this host what another has written.
func (e *execution) awaitResults(ctx context.Context, jobs []int) (*runner.Run, error) {
	began := time.Now()
	for {
		found, err := e.dryRun(ctx)
		late := func(j int) bool { return lacks(found, j) && !e.abandoned[j] }
		if err != nil || !slices.ContainsFunc(jobs, late) || time.Since(began) > delays.fileServer {
			return found, err
		}
		if err := sleep(ctx, delays.fileServer/20); err != nil {
			return nil, err
		}
	}
}

// record adds a task's report to what is known of the run.
func (e *execution) record(r *report) {
	e.work.Add(r.Work)
	for _, j := range r.Abandoned {
		e.abandoned[j] = true
	}
	for _, f := range r.Failures {
		step, _ := e.plan.Lookup(f.Job)
		e.failures[f.Job] = runner.Failure{
			Step: step, Job: f.Job, Where: f.Where, Err: errors.New(f.Message), Jobs: f.Jobs,
		}
	}
}

// failed gives the first failure of each step, as a local run does.
func (e *execution) failed() runner.Failures {
	var all runner.Failures
	for _, j := range slices.Sorted(maps.Keys(e.failures)) {
		f := e.failures[j]
		if len(all) > 0 && all[len(all)-1].Step == f.Step {
			all[len(all)-1].Jobs += f.Jobs
		} else {
			all = append(all, f)
		}
	}
	return all
}

func (e *execution) logf(format string, args ...any) {
	fmt.Fprintf(e.Log, "%s: slurm: %s\n", e.plan.Name(), strings.TrimSpace(fmt.Sprintf(format, args...)))
}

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
	survey, err := e.survey(ctx)
	if err != nil {
		return err
	}
	var last *round
	for number := 1; ; number++ {
		missing, err := e.missing(ctx, survey)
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
		last = e.newRound(number, jobs.deal(e.Tasks))
		e.logf("round %d: jobs left: %d; tasks: %d", number, len(missing), len(last.tasks))
		if err := last.run(ctx, e.raisedTo(e.needsOf(jobs))); err != nil {
			return err
		}
		survey, err = e.collect(ctx, last, survey)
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
			return fmt.Errorf("a Slurm task %s\n%s", t.fate(), resume)
		}
		for _, j := range t.targets {
			if spent[j] {
				return fmt.Errorf("giving up on %s after attempt %d: its Slurm task %s\n%s",
					e.plan.Describe(j), e.attempts[j], t.fate(), resume)
			}
		}
	}
	return nil
}

// collect takes in the reports of a round, and surveys the cache after it.
func (e *execution) collect(ctx context.Context, r *round, before *runner.Run) (*runner.Run, error) {
	var promised, unreported []int
	for i, t := range r.tasks {
		if t.report == nil {
			unreported = append(unreported, t.targets...)
		} else {
			e.record(t.report)
		}
		if t.finished() {
			promised = append(promised, t.targets...)
		} else {
			e.logf("task %s_%d %s", r.array.label(), i, t.fate())
		}
	}
	// A file server may be slow to show this host what another has written.
	began := time.Now()
	for {
		after, err := e.survey(ctx)
		if err != nil {
			return nil, err
		}
		late := slices.ContainsFunc(promised, func(j int) bool { return lacks(after, j) && !e.abandoned[j] })
		if !late || time.Since(began) > pace.fileDelay {
			e.work.Jobs = append(e.work.Jobs, gained(e.plan, unreported, before, after)...)
			return after, nil
		}
		if err := sleep(ctx, pace.fileDelay/20); err != nil {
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

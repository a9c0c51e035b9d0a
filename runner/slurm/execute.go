package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

// An execution is one call of Execute.
type execution struct {
	Cluster
	plan         *pipelines.Plan
	local        runner.Options
	folder       folder
	dry          *runner.Run // the latest dry run
	fingerprints [][32]byte  // of the first

	attempts  map[int]int   // by target: a job that a task was told to reach
	abandoned map[int]bool  // the jobs that failed, or that a failure blocked
	errs      map[int]error // by job
}

// Execute runs on the cluster the jobs that the store lacks, so that a run
// with the same options then has no job left but those without data. It adds them to options.Earlier, which
// must not be nil. If jobs fail, the others finish and the error is a [runner.Failures]. Ending ctx cancels the tasks.
func (c Cluster) Execute(ctx context.Context, plan *pipelines.Plan, options runner.Options) error {
	e := &execution{
		Cluster:   c,
		plan:      plan,
		local:     options,
		attempts:  map[int]int{},
		abandoned: map[int]bool{},
		errs:      map[int]error{},
	}
	err := e.rounds(ctx)
	if len(e.errs) > 0 {
		err = errors.Join(runner.FailuresOf(plan, e.errs), err)
	}
	keepLogs := err != nil && ctx.Err() == nil
	if e.folder.remove(keepLogs) {
		err = fmt.Errorf("%w\nthe tasks' logs are in %s", err, e.folder)
	}
	return err
}

// rounds submits one job array after another, until every job is done, has failed, or lacks its data.
func (e *execution) rounds(ctx context.Context) error {
	if err := e.preview(ctx, nil); err != nil {
		return err
	}
	e.fingerprints = runner.Fingerprints(e.dry)
	var last *round
	for number := 1; ; number++ {
		missing, err := e.missing(ctx)
		switch {
		case err != nil || missing == nil:
			return err
		case last == nil:
			err = e.prepare(ctx)
		default:
			err = last.checkWorthRepeating(missing)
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
		if err := last.collect(ctx, jobs); err != nil {
			return err
		}
	}
}

// prepare asks the cluster for its limits, and makes the folder that the tasks share. It is called only
// once there is work, so that a cached notebook needs no cluster.
func (e *execution) prepare(ctx context.Context) (err error) {
	if e.Tasks, err = limitTasks(ctx, e.Tasks); err != nil {
		return err
	}
	return e.folder.create(e.local.Store.Dir())
}

// checkWorthRepeating fails if another round would end as this one did. It
// also bounds the rounds, since each one uses up an attempt of every target.
func (r *round) checkWorthRepeating(missing graph) error {
	const resume = "\nfinished work is in the cache, and a rerun goes on from there"
	spent := map[int]bool{}
	for _, n := range missing {
		spent[n.job] = r.attempts[n.job] > r.Retries
	}
	for _, t := range r.tasks {
		if t.cannotWork() {
			return fmt.Errorf("a Slurm task %s"+resume, t.outcome())
		}
		for _, job := range t.targets {
			if spent[job] {
				return fmt.Errorf("giving up on %s after attempt %d: its Slurm task %s"+resume,
					r.plan.Describe(job), r.attempts[job], t.outcome())
			}
		}
	}
	return nil
}

// collect takes in the reports of a round of some jobs, and finds what the cache holds after it.
func (r *round) collect(ctx context.Context, jobs graph) error {
	var promised []int
	unreported := false
	for i, t := range r.tasks {
		if t.finished() {
			promised = append(promised, t.targets...)
		} else {
			r.logf("task %s_%d %s", r.array.label(), i, t.outcome())
		}
		if t.report == nil {
			unreported = true
			continue
		}
		maps.Copy(r.local.Earlier, t.report.Work)
		maps.Copy(r.abandoned, t.report.Abandoned)
		for job, message := range t.report.Errors {
			r.errs[job] = errors.New(message)
		}
	}
	if unreported {
		// A task that was killed could not say what it ran, so whatever has entered the cache will count.
		for _, n := range jobs {
			r.local.Earlier[n.job] = max(r.local.Earlier[n.job], 0)
		}
	}
	return cmp.Or(r.preview(ctx, promised), checkFingerprints(r.plan, r.dry, r.fingerprints))
}

func (e *execution) logf(format string, args ...any) {
	fmt.Fprintln(e.Log, e.plan.Name()+": slurm:", fmt.Sprintf(format, args...))
}

package runner

import (
	"context"
	"slices"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
)

// Force removes the results of some steps from the store, so that the next run computes them again. A transient
// result survives only in what was made from it, so forcing its step forces the steps that read it too.
//
// A job has no key until its inputs have results. Where they have none, Force has execute run the
// missing jobs, as the [Options.Targets] of a run, and then removes what the job's key holds.
func Force(
	ctx context.Context, plan *pipelines.Plan, options Options,
	steps []*pipelines.Step, execute func(targets []int) error,
) error {
	steps = withReadersOfTransients(plan, steps)
	// All that has a key goes first, so that an interrupt leaves none of it behind.
	if _, err := remove(ctx, plan, options, steps...); err != nil {
		return err
	}
	for _, step := range steps {
		missing, err := remove(ctx, plan, options, step)
		if err == nil && missing != nil {
			if err = execute(missing); err == nil {
				_, err = remove(ctx, plan, options, step)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// withReadersOfTransients lists, in the plan's order, some steps and those that read a transient one of them.
func withReadersOfTransients(plan *pipelines.Plan, steps []*pipelines.Step) []*pipelines.Step {
	var all []*pipelines.Step
	passesOn := func(input *pipelines.Step) bool {
		return slices.Contains(all, input) &&
			slices.ContainsFunc(input.Settings, func(s pipelines.Setting) bool { return s.Traits.Transient })
	}
	for _, step := range plan.Steps {
		if !step.Cell().Skipped && (slices.Contains(steps, step) || slices.ContainsFunc(step.Cell().Reads, passesOn)) {
			all = append(all, step)
		}
	}
	return all
}

// remove takes out of the store the results of those jobs of some steps that have a key.
// It returns the jobs that must run before the others have one.
func remove(
	ctx context.Context, plan *pipelines.Plan, options Options, steps ...*pipelines.Step,
) (missing []int, err error) {
	options.Targets = []int{}
	for _, step := range steps {
		for job := range step.Count {
			options.Targets = append(options.Targets, step.First+job)
		}
	}
	r, err := Preview(ctx, plan, options)
	if err != nil {
		return nil, err
	}
	var keys []store.Key
	for job, known := range r.jobs {
		switch step := r.stepOf(job); {
		case !slices.Contains(steps, step):
			if known.state.WouldRun() && (!r.transient(job) || step.Shown) {
				missing = append(missing, job)
			}
		case known.key != store.Key{}:
			keys = append(keys, r.key(job), receipt(r.key(job)))
			keys = append(keys, r.recordedKeys(job)...)
		}
	}
	return missing, options.Store.Remove(keys)
}

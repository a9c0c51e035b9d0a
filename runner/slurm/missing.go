package slurm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// dryRun finds what the cache holds now.
func (e *execution) dryRun(ctx context.Context) (*runner.Run, error) {
	if err := retry(ctx, e.local.Store.Refresh); err != nil {
		return nil, err
	}
	options := e.local
	options.Mode = runner.DryRun
	dry := runner.Start(ctx, e.plan, options)
	if err := dry.Wait(); err != nil {
		return nil, err
	}
	if e.fingerprints == nil {
		e.fingerprints = runner.Fingerprints(dry)
		return dry, nil
	}
	if step := firstDifference(e.plan, e.fingerprints, runner.Fingerprints(dry)); step != nil {
		return nil, fmt.Errorf("%s: a file that it reads changed during the run; run again", place(e.plan, step))
	}
	return dry, nil
}

// firstDifference returns the first step on which two lists of fingerprints disagree, or nil.
func firstDifference(plan *pipelines.Plan, a, b [][32]byte) *pipelines.Step {
	for s, step := range plan.Steps {
		if s >= len(a) || a[s] != b[s] {
			return step
		}
	}
	return nil
}

func place(plan *pipelines.Plan, step *pipelines.Step) string {
	return fmt.Sprintf("%s:%d: %s", plan.Path, step.Cell().Line, step.ID)
}

// lacks reports whether a dry run found that a job has still to run.
func lacks(dry *runner.Run, job int) bool {
	state := dry.State(job)
	return state == runner.Stale || state == runner.Waiting
}

// missing gives the jobs that are still worth running. It fetches their data
// sets, since compute nodes often have no network.
func (e *execution) missing(ctx context.Context, dry *runner.Run) (graph, error) {
	var g graph
	var cannotRun []bool    // by node
	nodeOf := map[int]int{} // by job
	read := readJobs(e.plan)
	fetched := map[stages.Dataset]error{}
	for j := range e.plan.Jobs {
		if !lacks(dry, j) {
			continue
		}
		step, setting := e.plan.Lookup(j)
		// An in-memory value that nothing reads leaves a receipt in the cache.
		n := node{job: j, stored: !setting.Traits.Transient || step.Shown || !read[j]}
		n.gathers = slices.ContainsFunc(step.Inputs, func(in pipelines.Input) bool { return in.Gathered != nil })
		blocked := e.abandoned[j]
		for _, input := range step.Feeders(j) {
			if i, ok := nodeOf[int(input)]; ok {
				n.inputs = append(n.inputs, i)
				blocked = blocked || cannotRun[i]
			}
		}
		for _, name := range setting.Datasets {
			if _, tried := fetched[name]; !tried {
				_, fetched[name] = e.local.Data.Locate(ctx, e.plan.Datasets[name])
			}
			err := fetched[name]
			if err != nil && !errors.Is(err, stages.ErrUnavailable) {
				return nil, err
			}
			blocked = blocked || err != nil
		}
		nodeOf[j] = len(g)
		g = append(g, n)
		cannotRun = append(cannotRun, blocked)
	}
	return g.without(cannotRun), nil
}

// readJobs marks the jobs that another job of the run reads.
func readJobs(plan *pipelines.Plan) []bool {
	read := make([]bool, len(plan.Jobs))
	for j := range plan.Jobs {
		step, _ := plan.Lookup(j)
		for _, input := range step.Feeders(j) {
			if !step.Cell().Skipped {
				read[input] = true
			}
		}
	}
	return read
}

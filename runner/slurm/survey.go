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

// survey finds what the cache holds now.
func (e *execution) survey(ctx context.Context) (*runner.Run, error) {
	if err := persist(ctx, e.local.Store.Refresh); err != nil {
		return nil, err
	}
	options := e.local
	options.Mode = runner.Survey
	survey := runner.Start(ctx, e.plan, options)
	if err := survey.Wait(); err != nil {
		return nil, err
	}
	if e.fingerprints == nil {
		e.fingerprints = runner.Fingerprints(survey)
		return survey, nil
	}
	if step := firstDifference(e.plan, e.fingerprints, runner.Fingerprints(survey)); step != nil {
		return nil, fmt.Errorf("%s: a file that it reads changed during the run; run again", place(e.plan, step))
	}
	return survey, nil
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

// lacks reports whether a survey found that a job has still to run.
func lacks(survey *runner.Run, job int) bool {
	state := survey.State(job)
	return state == runner.Stale || state == runner.Waiting
}

// missing gives the jobs that are still worth running. It fetches their data
// sets, since compute nodes often have no network.
func (e *execution) missing(ctx context.Context, survey *runner.Run) (graph, error) {
	var g graph
	var cannotRun []bool    // by node
	nodeOf := map[int]int{} // by job
	read := readJobs(e.plan)
	fetched := map[stages.Dataset]error{}
	for j := range e.plan.Jobs {
		if !lacks(survey, j) {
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

// gained lists the jobs that some targets need, and that entered the cache between two surveys.
func gained(plan *pipelines.Plan, targets []int, before, after *runner.Run) []int {
	var jobs []int
	seen := map[int]bool{}
	for stack := slices.Clone(targets); len(stack) > 0; {
		j := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[j] || !lacks(before, j) {
			continue
		}
		seen[j] = true
		if after.State(j) == runner.Cached {
			jobs = append(jobs, j)
		}
		step, _ := plan.Lookup(j)
		for _, input := range step.Feeders(j) {
			stack = append(stack, int(input))
		}
	}
	return jobs
}

package slurm

import (
	"context"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// preview finds what the cache holds, once it has the results of some jobs or they are overdue.
func (e *execution) preview(ctx context.Context, promised []int) (err error) {
	await(ctx, func() bool {
		if err = e.local.Store.Refresh(); err != nil {
			return false
		}
		e.dry, err = runner.Preview(ctx, e.plan, e.local)
		isLate := func(job int) bool { return e.dry.State(job).WouldRun() && !e.abandoned[job] }
		return err != nil || !slices.ContainsFunc(promised, isLate)
	})
	return err
}

// checkFingerprints makes sure that a dry run has found the same jobs as were submitted.
func checkFingerprints(plan *pipelines.Plan, dry *runner.Run, submitted [][32]byte) error {
	for s, fingerprint := range runner.Fingerprints(dry) {
		if fingerprint != [32]byte{} && fingerprint != submitted[s] {
			return fmt.Errorf("%s:%d: %s: its files, programs or environment differ from those that were submitted",
				plan.Path, plan.Steps[s].Cell().Line, plan.Steps[s].ID)
		}
	}
	return nil
}

// missing gives the jobs that are still worth running. It fetches their data
// sets, since compute nodes often have no network.
func (e *execution) missing(ctx context.Context) (g graph, err error) {
	nodeOf := make([]*node, len(e.plan.Jobs))
	for job := range e.plan.Jobs {
		if !e.dry.State(job).WouldRun() {
			continue
		}
		step, _ := e.plan.Lookup(job)
		n := &node{job: job, stored: true} // even a transient job leaves a receipt, if nothing reads it
		n.gathers = slices.ContainsFunc(step.Inputs, func(in pipelines.Input) bool { return in.Gathered != nil })
		for _, feeder := range step.Feeders(job) {
			if input := nodeOf[feeder]; input != nil {
				step, setting := e.plan.Lookup(input.job)
				input.stored = !setting.Traits.Transient || step.Shown
				n.inputs = append(n.inputs, input)
			}
		}
		nodeOf[job] = n
		g = append(g, n)
	}
	var fetched data.Memo
	isLacking := func(name stages.Dataset) bool {
		return data.Derive(&fetched, name, func() bool {
			_, err := e.local.Data.Locate(ctx, e.plan.Datasets[name])
			return err != nil
		})
	}
	return g.without(func(n *node) bool {
		_, setting := e.plan.Lookup(n.job)
		return e.abandoned[n.job] || slices.ContainsFunc(setting.Datasets, isLacking)
	}), ctx.Err()
}

package live

import (
	"context"
	"slices"

	"github.com/reweave/reweave/runner"
)

// runs is the state of the runs of a notebook's revisions. Each replaces the one before, whose jobs go on if the
// new plan has them too. So a run can outlive its revision. The notebook's lock guards it.
type runs struct {
	ctx      context.Context // of every run since the last cancel, or nil
	cancel   context.CancelFunc
	latest   *runner.Run
	failures runner.KnownFailures

	stoppedAt int        // the revision at which the user pressed Stop, or 0
	known     [][32]byte // the fingerprints of the latest plan's steps
}

// start runs what a revision's dry run has left to do, unless the user has stopped that very work.
func (n *Notebook) start(r *revision, options runner.Options) {
	all := &n.runs
	fingerprints := runner.Fingerprints(r.results.dry)
	hasWork := false
	for i, step := range r.plan.Steps {
		if r.results.isCached(step) {
			continue
		}
		hasWork = true
		if isNew := !slices.Contains(all.known, fingerprints[i]); isNew && r.number > all.stoppedAt {
			all.stoppedAt = 0
		}
	}
	all.known = fingerprints
	if !hasWork || all.stoppedAt > 0 {
		all.end()
		return
	}
	if all.ctx == nil {
		all.ctx, all.cancel = context.WithCancel(n.ctx)
	}
	options.Replaces = all.latest
	options.KnownFailures = &all.failures
	run := runner.Start(all.ctx, r.plan, options)
	n.work.Go(func() { <-run.Done() })
	all.latest = run
	r.results.Run = run
}

// end cancels every job that is under way.
func (all *runs) end() {
	if all.ctx != nil {
		all.cancel()
		all.ctx = nil
	}
}

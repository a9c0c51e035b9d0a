package live

import (
	"context"
	"sync"

	"github.com/reweave/reweave/runner"
)

// runs starts the runs of a notebook's revisions. Each replaces the one before, whose jobs go on if the
// new plan has them too. So a run can outlive its revision. The notebook's lock guards it.
type runs struct {
	ctx      context.Context // of every run since the last cancel, or nil
	cancel   context.CancelFunc
	latest   *runner.Run
	underWay sync.WaitGroup
	failures runner.KnownFailures

	stoppedAt int               // the revision at which the user pressed Stop, or 0
	known     map[[32]byte]bool // the fingerprints of the latest plan's steps
}

// start runs what a revision's dry run has left to do, unless the user has stopped that very work.
func (all *runs) start(ctx context.Context, r *revision, options runner.Options) {
	hasWork := false
	known := map[[32]byte]bool{}
	for i, fingerprint := range runner.Fingerprints(r.results.dry) {
		known[fingerprint] = true
		if r.results.isCached(r.plan.Steps[i]) {
			continue
		}
		hasWork = true
		if !all.known[fingerprint] && r.number > all.stoppedAt {
			all.stoppedAt = 0
		}
	}
	all.known = known
	if !hasWork || all.stoppedAt > 0 {
		all.end()
		return
	}
	if all.ctx == nil {
		all.ctx, all.cancel = context.WithCancel(ctx)
	}
	options.Replaces = all.latest
	options.KnownFailures = &all.failures
	run := runner.Start(all.ctx, r.plan, options)
	all.underWay.Go(func() { <-run.Done() })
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

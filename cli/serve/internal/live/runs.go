package live

import (
	"context"
	"slices"
	"sync"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

// runs are the runs that may still have jobs under way. Each replaces the one
// before, whose jobs go on if the new plan has them too. So a run can outlive its revision.
type runs struct {
	mu      sync.Mutex
	started []run // the latest last

	stoppedAt int             // the revision at which the user pressed Stop, or 0
	known     map[digest]bool // the steps of the latest plan
}

// A digest stands for all that a step's jobs compute.
type digest = [32]byte

type run struct {
	*runner.Run
	plan   *pipelines.Plan
	cancel context.CancelFunc
}

// start runs what a revision's survey has left to do. It returns nil if that is
// nothing, or if the user has stopped that very work.
func (all *runs) start(ctx context.Context, revision int, surveyed *results, options runner.Options) *runner.Run {
	all.mu.Lock()
	defer all.mu.Unlock()
	hasWork := false
	known := map[digest]bool{}
	for i, step := range runner.Fingerprints(surveyed.survey) {
		known[step] = true
		if surveyed.isCached(surveyed.plan.Steps[i]) {
			continue
		}
		hasWork = true
		if !all.known[step] && revision > all.stoppedAt {
			all.stoppedAt = 0
		}
	}
	all.known = known
	all.forgetEnded()
	if !hasWork || all.stoppedAt > 0 {
		all.cancel()
		return nil
	}

	if len(all.started) > 0 {
		options.Replaces = all.started[len(all.started)-1].Run
	}
	ctx, cancel := context.WithCancel(ctx)
	started := runner.Start(ctx, surveyed.plan, options)
	all.started = append(all.started, run{started, surveyed.plan, cancel})
	return started
}

// forgetEnded drops the oldest runs while they have ended. A later one that has
// ended may still hold the jobs that it took over, and must hand them on. It needs the lock.
func (all *runs) forgetEnded() {
	for len(all.started) > 0 && isClosed(all.started[0].Done()) {
		all.started[0].cancel()
		all.started = slices.Delete(all.started, 0, 1)
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// stop ends every run, and keeps later revisions from starting the same work again.
func (all *runs) stop(revision int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.stoppedAt = revision
	all.cancel()
}

func (all *runs) resume() {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.stoppedAt = 0
}

// endBefore ends the runs before one that has finished, since nothing waits for them any more.
func (all *runs) endBefore(finished *runner.Run) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, r := range all.started {
		if r.Run != finished {
			r.cancel()
		}
	}
}

// cancel needs the lock.
func (all *runs) cancel() {
	for _, r := range all.started {
		r.cancel()
	}
}

// wait returns when every run has ended.
func (all *runs) wait() {
	for _, r := range all.list() {
		<-r.Done()
	}
}

// active lists the jobs that are running, by the id of their cell.
func (all *runs) active() map[string][]runner.Activity {
	byCell := map[string][]runner.Activity{}
	for _, r := range all.list() {
		for _, activity := range r.Progress().Active {
			step, _ := r.plan.Lookup(activity.Job)
			byCell[step.ID] = append(byCell[step.ID], activity)
		}
	}
	return byCell
}

func (all *runs) list() []run {
	all.mu.Lock()
	defer all.mu.Unlock()
	return slices.Clone(all.started)
}

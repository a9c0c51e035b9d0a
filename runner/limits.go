package runner

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sync/semaphore"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// A resource is an amount, of threads or of bytes, that running jobs share. The zero resource has no limit.
type resource struct {
	total int64
	free  *semaphore.Weighted
}

func newResource(total int64) resource { return resource{total, semaphore.NewWeighted(total)} }

// setLimits sets none if no cell states its needs, since the number of workers is then limit enough.
func (r *Run) setLimits() {
	if slices.ContainsFunc(r.plan.Steps, func(s *pipelines.Step) bool { return s.Needs != stages.Needs{} }) {
		// That is the limit of this container or Slurm job, or else the size of the machine's memory.
		machine, _ := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)()
		r.memory = newResource(cmp.Or(r.options.Memory, int64(min(machine, math.MaxInt64))))
		r.threads = newResource(int64(r.options.Threads))
	}
}

// withRoom calls do once the machine has room for a job. A job takes one thread unless it says otherwise.
func (r *Run) withRoom(ctx context.Context, needs stages.Needs, do func() error) error {
	return r.memory.use(ctx, needs.Memory, func() error { return r.threads.use(ctx, int64(max(needs.Threads, 1)), do) })
}

// use calls do while it holds an amount. A job that needs more than there is runs when it can have it all.
func (r resource) use(ctx context.Context, amount int64, do func() error) error {
	amount = min(amount, r.total)
	if amount > 0 { // or else it need not queue behind those that wait
		if err := r.free.Acquire(ctx, amount); err != nil {
			return err
		}
		defer r.free.Release(amount)
	}
	return do()
}

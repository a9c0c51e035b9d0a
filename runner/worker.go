package runner

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// An outcome is what became of a job.
type outcome struct {
	state   State
	key     store.Key
	hash    store.Hash // of its result, if the store holds that
	outputs []output   // likewise
	value   data.Value // if it was computed
	notes   string
	log     stages.Log
	took    time.Duration

	err        error // if it is set, it decides the state
	wouldRecur bool  // the error is the stage's own, and has no cause that is known to pass
}

// work runs a worker on each thread, until no job is left or the run is stopped.
func (r *Run) work() {
	var workers sync.WaitGroup
	for worker := range r.options.Threads {
		workers.Go(func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			defer r.wake.Broadcast()
			for r.awaitJob() {
				job := r.next(worker)
				result := r.inherited(job)
				if result.state == Pending {
					r.mu.Unlock()
					result = r.resolve(job)
					r.mu.Lock()
				}
				r.busy--
				if result.err == nil || !r.stopped() { // being interrupted is no failure
					r.record(worker, job, result)
				}
			}
		})
	}
	workers.Wait()
}

// stopped says whether the run should start no more jobs.
func (r *Run) stopped() bool { return r.replaced.Load() || r.ctx.Err() != nil }

// inherited gives the outcome of a job that cannot run because a feeder has no result. So a job that gathers others
// lacks its data if any of them does. If all its feeders have results, the state is Pending. It needs the lock.
func (r *Run) inherited(job int) outcome {
	worst := outcome{state: Pending}
	for _, feeder := range r.feeders(job) {
		switch state := r.jobs[feeder].state; {
		case state < Stale || state <= worst.state:
		case state < Unavailable:
			worst.state = Waiting
		default:
			worst = outcome{state: state, err: r.failures[int(feeder)]}
		}
	}
	return worst
}

// resolve gives a job its key and its result, from the store or by running it.
func (r *Run) resolve(job int) (result outcome) {
	if err := r.recipeOf(job).err; err != nil {
		return outcome{err: err}
	}
	step, setting := r.plan.Lookup(job)
	key := r.key(job)
	switch {
	case !setting.Traits.Transient || step.Shown: // the result is stored; in the other cases it is not
		result = r.obtain(job, key, true)
		key = cmp.Or(result.key, key)
	case r.held(job) && r.options.Mode != DryRun:
		result = r.compute(r.ctx, job, r.shared)
	case r.jobs[job].readers == 0:
		result = r.obtain(job, receipt(key), false) // even if nothing reads it, its mistakes must show
		result.hash = store.Hash{}                  // a receipt holds no result
	default:
		entry, found := r.store.Lookup(receipt(key))
		if !found {
			entry, _ = r.store.Lookup(key) // it may have run when a view showed it
		}
		result = outcome{state: Deferred, notes: entry.Notes}
	}
	if result.state == Cached && r.adopted[job] != nil {
		result.state = Ran
	}
	result.key = key
	return result
}

// obtain finds a job's result under a key, or makes it and stores it there. Unless keep is set, it stores
// only the notes, as for a receipt.
func (r *Run) obtain(job int, key store.Key, keep bool) outcome {
	cached := r.find(job, key)
	switch {
	case cached.state == Cached && r.options.Mode == Verify:
		return r.verify(job, cached, keep)
	case cached.state == Cached || r.options.Mode == DryRun:
		return cached
	}
	return r.inFlight(job, key, func(ctx context.Context) outcome {
		// A job with the same key may have run while this one waited for its turn.
		if cached := r.find(job, key); cached.state == Cached {
			return cached
		}
		result := r.compute(ctx, job, r.shared)
		if result.err != nil {
			r.keepFailureLog(job, key, result.log)
			return result
		}
		return r.put(job, key, result, keep)
	})
}

// record notes what became of a job, and queues the jobs that waited for it. It needs the lock.
func (r *Run) record(worker, job int, result outcome) {
	r.jobs[job].key = result.key
	r.jobs[job].hash = result.hash
	if r.stepOf(job).Outputs != nil {
		r.outputs[job] = result.outputs
	}
	r.settle(job, result)
	r.note(job, result.notes)
	// A value whose readers are not ready can be read back from the store when they are.
	readSoon := r.advance(worker, job)
	value := result.value
	if value != nil && (readSoon || r.held(job)) {
		r.values[job] = &sharedValue{get: func() (data.Value, error) { return value, nil }}
	}
	if result.state != Deferred {
		r.leaveInputs(job, result.state.WouldRun())
	}
}

func (r *Run) stepOf(job int) *pipelines.Step { return r.plan.Steps[r.plan.Jobs[job].Step] }

func (r *Run) feeders(job int) []int32 { return r.stepOf(job).Feeders(job) }

// held says whether [Options.Hold] keeps a job's value in memory for the whole run.
func (r *Run) held(job int) bool { return slices.Contains(r.options.Hold, r.stepOf(job)) }

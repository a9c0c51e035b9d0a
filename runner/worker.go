package runner

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// outcome is what became of a job.
type outcome struct {
	state   State
	key     store.Key
	hash    store.Hash   // of its result, if the store holds that
	outputs []store.Hash // the hash of each, if the job has several
	value   data.Value   // if it was computed
	notes   string
	log     stages.Log
	took    time.Duration
	err     error
}

// work runs a worker on each thread, until no job is left or the run is stopped.
func (r *Run) work() {
	var workers sync.WaitGroup
	for worker := range r.options.Threads {
		workers.Go(func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			for !r.stopped() {
				job, ok := r.next(worker)
				if !ok {
					return
				}
				result := outcome{state: r.inheritedState(job)}
				if result.state == Pending {
					r.mu.Unlock()
					result = r.resolve(job)
					r.mu.Lock()
				}
				r.record(worker, job, result)
			}
			r.wake.Broadcast()
		})
	}
	workers.Wait()
}

// stopped says whether the run should start no more jobs. It needs the lock.
func (r *Run) stopped() bool { return r.replaced || r.ctx.Err() != nil }

// inheritedState is Pending unless an input leaves the job nothing to do. So a
// job that gathers others has no result if any of them lacks its data.
func (r *Run) inheritedState(job int) State {
	state := Pending
	for _, feeder := range r.feeders(job) {
		switch r.jobs[feeder].state {
		case Failed, Blocked:
			return Blocked
		case Unavailable:
			state = Unavailable
		case Stale, Waiting:
			if state == Pending {
				state = Waiting
			}
		default:
		}
	}
	return state
}

// resolve gives a job its key and its result, from the store or by running it.
func (r *Run) resolve(job int) outcome {
	if err := r.recipeOf(job).err; err != nil {
		return failed(job, err)
	}
	step, setting := r.plan.Lookup(job)
	key := r.key(job)
	var result outcome
	switch {
	case !setting.Traits.Transient || step.Shown:
		result = r.obtain(job, key, true)
	case r.held(job) && r.options.Mode != DryRun:
		result = r.compute(r.ctx, job, r.shared)
	case len(r.readersOf(job)) == 0:
		result = r.obtain(job, receipt(key), false) // even if nothing reads it, its mistakes must show
		result.hash = store.Hash{}                  // a receipt holds no result
	default:
		entry, found := r.options.Store.Lookup(receipt(key))
		if !found {
			entry, _ = r.options.Store.Lookup(key) // it may have run when a view showed it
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
	cached, found := r.find(job, key)
	switch {
	case found && r.options.Mode == Verify:
		return r.verify(job, cached, keep)
	case found:
		return cached
	case r.options.Mode == DryRun:
		return outcome{state: Stale}
	}
	ctx, finish, err := r.startFlight(job, key)
	if err != nil {
		return failed(job, err)
	}
	defer finish()
	// A job with the same key may have run while this one waited for its turn.
	if cached, found := r.find(job, key); found {
		return cached
	}
	return r.produce(ctx, job, key, keep)
}

// produce computes a job and stores its result.
func (r *Run) produce(ctx context.Context, job int, key store.Key, keep bool) outcome {
	result := r.compute(ctx, job, r.shared)
	if result.err != nil {
		r.keepFailureLog(job, key, result.log)
		return result
	}
	var encoded []byte
	var err error
	if keep {
		step, _ := r.plan.Lookup(job)
		encoded, err = r.encode(step, result.value)
	}
	if err == nil {
		err = r.put(job, key, encoded, &result)
	}
	if err != nil {
		return failed(job, err)
	}
	return result
}

// failed blames a job, unless the error is that of one of its inputs.
func failed(job int, err error) outcome {
	failure, inherited := errors.AsType[*jobError](err)
	if !inherited {
		failure = &jobError{job, err}
	}
	switch {
	case errors.Is(err, stages.ErrUnavailable):
		return outcome{state: Unavailable, err: failure}
	case failure.job != job:
		return outcome{state: Blocked, err: failure}
	}
	return outcome{state: Failed, err: failure}
}

// record notes what became of a job, and queues the jobs that waited for it. It needs the lock.
func (r *Run) record(worker, job int, result outcome) {
	if result.err != nil && r.stopped() {
		r.busy--
		return // interrupted, which is no failure
	}
	if failure, ok := errors.AsType[*jobError](result.err); ok {
		r.failures[job] = failure
		r.failures[failure.job] = failure
	}
	r.jobs[job].state = result.state
	r.jobs[job].key = result.key
	r.jobs[job].hash = result.hash
	if result.outputs != nil {
		r.outputs[job] = result.outputs
	}
	r.count(job, result)
	r.note(job, result.notes)
	// A value whose readers are not ready can be read back from the store when they are.
	readSoon := r.advance(worker, job)
	value := result.value
	if value != nil && (readSoon || r.held(job)) {
		r.values[job] = &slot{get: func() (data.Value, error) { return value, nil }}
	}
	if result.state != Deferred {
		r.leaveInputs(job, result.state == Stale || result.state == Waiting)
	}
}

// held says whether [Options.Hold] keeps a job's value in memory for the whole run.
func (r *Run) held(job int) bool {
	return slices.Contains(r.options.Hold, r.plan.Steps[r.plan.Jobs[job].Step])
}

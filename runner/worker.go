package runner

import (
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
	state    State
	identity [32]byte
	value    data.Value
	notes    string
	took     time.Duration
	err      error
}

func (r *Run) work() {
	var workers sync.WaitGroup
	for worker := range r.options.Threads {
		workers.Go(func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			for r.ctx.Err() == nil {
				j, ok := r.next(worker)
				if !ok {
					return
				}
				result := outcome{state: r.inheritedState(j)}
				if result.state == Pending {
					r.mu.Unlock()
					result = r.settle(j)
					r.mu.Lock()
				}
				r.record(worker, j, result)
			}
			r.wake.Broadcast()
		})
	}
	workers.Wait()
}

// inheritedState is Pending unless an input leaves the job nothing to do.
func (r *Run) inheritedState(j int) State {
	state := Pending
	for input := range r.inputs(j) {
		switch r.jobs[input].state {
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

// settle gives a job its identity, from the store or by running it.
func (r *Run) settle(j int) outcome {
	step, setting := r.plan.Lookup(j)
	key, err := r.key(j)
	if err != nil {
		return failed(j, err)
	}
	if !setting.Traits.Transient {
		return r.obtain(j, key, true)
	}
	var result outcome
	switch {
	case step.Shown:
		result = r.obtain(j, key, true)
	case r.held(j) && r.options.Mode != Survey:
		result = r.compute(j, true)
	case r.readerStart[j] == r.readerStart[j+1]:
		result = r.obtain(j, receipt(key), false) // nothing reads it, yet its mistakes must show
	default:
		entry, found := r.options.Store.Lookup(receipt(key))
		if !found {
			entry, _ = r.options.Store.Lookup(key) // it may have run when a view showed it
		}
		result = outcome{state: Deferred, notes: entry.Notes}
	}
	result.identity = key
	return result
}

// obtain finds a job's result under a key, or makes it and stores it there.
func (r *Run) obtain(j int, key store.Key, keep bool) outcome {
	cached, found := r.lookup(j, key)
	switch {
	case found && r.options.Mode != Verify:
		return cached
	case r.options.Mode == Survey:
		return outcome{state: Stale}
	case !found:
		defer r.claim(key)()
		if cached, found := r.lookup(j, key); found {
			return cached
		}
	}
	result := r.compute(j, true)
	if result.err != nil {
		return result
	}
	var encoded []byte
	if keep {
		encoded = data.Encode(result.value)
	}
	if found {
		return verified(j, cached, result, encoded)
	}
	hash, err := r.options.Store.Put(key, encoded, result.notes)
	if err != nil {
		return failed(j, err)
	}
	result.identity = hash
	return result
}

// lookup also reads the results that will be shown, so that a damaged one is made again now.
func (r *Run) lookup(j int, key store.Key) (outcome, bool) {
	entry, ok := r.options.Store.Lookup(key)
	if step, _ := r.plan.Lookup(j); ok && (step.Shown || r.held(j)) {
		_, err := r.options.Store.Read(entry.Value)
		ok = err == nil
	}
	return outcome{state: Cached, identity: entry.Value, notes: entry.Notes}, ok
}

// claim makes jobs with one key take turns, so that only the first of them runs.
func (r *Run) claim(key store.Key) (release func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for other := r.computing[key]; other != nil; other = r.computing[key] {
		r.mu.Unlock()
		<-other
		r.mu.Lock()
	}
	done := make(chan struct{})
	r.computing[key] = done
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.computing, key)
		close(done)
	}
}

// failed blames job j, unless the error is that of one of its inputs.
func failed(j int, err error) outcome {
	failure, inherited := errors.AsType[*jobError](err)
	if !inherited {
		failure = &jobError{j, err}
	}
	switch {
	case errors.Is(err, stages.ErrUnavailable):
		return outcome{state: Unavailable, err: failure}
	case failure.job != j:
		return outcome{state: Blocked, err: failure}
	}
	return outcome{state: Failed, err: failure}
}

func (r *Run) record(worker, j int, result outcome) {
	if result.err != nil && r.ctx.Err() != nil {
		r.busy--
		return // interrupted, which is no failure
	}
	if failure, ok := errors.AsType[*jobError](result.err); ok {
		r.failures[j], r.failures[failure.job] = failure, failure
	}
	r.jobs[j].state, r.jobs[j].identity = result.state, result.identity
	r.tallies[r.plan.Jobs[j].Step].add(j, result)
	// A value whose readers are not ready can be read back from the store when they are.
	if soon := r.advance(worker, j); result.value != nil && (soon || r.held(j)) {
		r.values[j] = &slot{get: func() (data.Value, error) { return result.value, nil }}
	}
	if result.state != Deferred {
		r.leaveInputs(j, result.state == Stale || result.state == Waiting)
	}
}

func (r *Run) held(j int) bool {
	return slices.Contains(r.options.Hold, r.plan.Steps[r.plan.Jobs[j].Step])
}

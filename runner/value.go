package runner

import (
	"errors"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/runner/store"
)

// A sharedValue is a job's result in memory. Its readers share it, from the first that asks for it until the last ends.
type sharedValue struct {
	get  func() (data.Value, error)
	made outcome // of a deferred job, once get has run
}

// A releaser is a transient value whose memory can be reused after its last use.
type releaser interface{ Release() }

// shared gives a job's value to a reader that has not yet called leaveInputs. It makes or reads the value only once.
func (r *Run) shared(job int) (data.Value, error) {
	r.mu.Lock()
	s := r.values[job]
	if s == nil {
		s = new(sharedValue)
		isDeferred := r.jobs[job].state == Deferred
		s.get = sync.OnceValues(func() (data.Value, error) {
			if !isDeferred {
				return r.restore(job)
			}
			s.made = r.computeDeferred(job)
			return s.made.value, s.made.err
		})
		r.values[job] = s
	}
	r.mu.Unlock()
	return s.get()
}

// computeDeferred runs a transient job that a reader turns out to need.
func (r *Run) computeDeferred(job int) outcome {
	result := r.compute(r.ctx, job, r.shared)
	if result.notes != "" {
		_, result.err = r.store.Put(receipt(r.jobs[job].key), nil, result.notes)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.note(job, result.notes)
	}
	return result
}

// leaveInputs tells the feeders of a job that it is done with them. In a dry run,
// demanded says that the job would have asked for their values. It needs the lock.
func (r *Run) leaveInputs(job int, demanded bool) {
	for _, feeder := range r.feeders(job) {
		f := &r.jobs[feeder]
		f.demanded = f.demanded || demanded
		f.users--
		if f.users == 0 && !r.held(int(feeder)) {
			r.retire(int(feeder))
		}
	}
}

// retire frees the value of a job that has no users left. Only now is it known whether a deferred job had
// to run, so this also gives it its final state.
func (r *Run) retire(job int) {
	s := r.values[job]
	delete(r.values, job)
	if r.jobs[job].state != Deferred {
		return
	}
	result := outcome{state: Cached}
	if s != nil {
		result = s.made
	} else if r.jobs[job].demanded {
		result.state = Stale
	}
	if value, ok := result.value.(releaser); ok {
		value.Release()
	}
	r.settle(job, result)
	r.leaveInputs(job, r.jobs[job].demanded)
}

// restore reads a job's result from the store, or makes it again if it is not there.
func (r *Run) restore(job int) (data.Value, error) {
	hash := r.jobs[job].hash
	stored := hash != store.Hash{}
	if stored {
		if value, err := r.read(job, r.jobs[job].key, hash); !errors.Is(err, store.ErrLost) {
			return value, err
		}
	}
	result := r.compute(r.ctx, job, r.restore)
	if result.err == nil && stored {
		result = r.put(job, r.key(job), result, true)
	}
	if result.err == nil && result.hash != hash && !r.transient(job) {
		r.startOver.Store(true) // the keys of its readers were made from the old bytes
		return nil, errors.New("its result was lost from the cache, and came back different")
	}
	return result.value, result.err
}

package runner

import (
	"context"
	"errors"
	"maps"

	"github.com/reweave/reweave/runner/store"
)

// A flight is a computation of one key that is under way, as in the package singleflight. Jobs with the
// same key take turns, so that only the first of them runs, even if it began in an earlier run.
type flight struct {
	done   chan struct{} // closed when its result is stored, or it has failed
	cancel context.CancelFunc
	owner  *Run // that started it
	job    int  // in the owner's plan
}

func (f *flight) isDone() bool {
	select {
	case <-f.done:
		return true
	default:
		return false
	}
}

// startFlight waits until no other job is computing a key, and starts a flight for
// it. The caller computes under the context, and then calls finish.
func (r *Run) startFlight(job int, key store.Key) (_ context.Context, finish func(), _ error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.flights[key] != nil && !r.flights[key].isDone() {
		other := r.flights[key]
		r.mu.Unlock()
		<-other.done
		r.mu.Lock()
	}
	if r.replaced {
		return nil, nil, ErrReplaced
	}
	ctx, cancel := context.WithCancel(r.ctx)
	own := &flight{make(chan struct{}), cancel, r, job}
	r.flights[key] = own
	return ctx, func() {
		cancel()
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.flights, key)
		close(own.done)
	}, nil
}

// activity is nil unless the flight's stage is running.
func (f *flight) activity() *activity {
	f.owner.mu.Lock()
	defer f.owner.mu.Unlock()
	return f.owner.active[f.job]
}

// handOver makes a run start no more jobs, and returns its flights for a later run to adopt.
func (r *Run) handOver() map[store.Key]*flight {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replaced = true
	return maps.Clone(r.flights)
}

func (r *Run) isReplaced() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.replaced
}

// adoptFlights goes through the flights that an earlier run handed over. It
// cancels those that this plan has no use for, and ties the others to this run.
func (r *Run) adoptFlights() {
	r.mu.Lock()
	flights := maps.Clone(r.flights)
	r.mu.Unlock()
	if len(flights) == 0 {
		return
	}
	wanted := r.staleKeys()
	isNeeded := map[*Run]bool{}
	for key, f := range flights {
		job, isWanted := wanted[key]
		isNeeded[f.owner] = isNeeded[f.owner] || isWanted
		if !isWanted {
			f.cancel()
			continue
		}
		r.mu.Lock()
		r.adopted[job] = f
		r.mu.Unlock()
		untie := context.AfterFunc(r.ctx, func() {
			if !errors.Is(context.Cause(r.ctx), ErrReplaced) { // or else the flight is a later run's to end
				f.cancel()
			}
		})
		go func() {
			<-f.done
			untie()
		}()
	}
	// A flight may be waiting for a transient input, which is made under the context of the whole run.
	for owner, needed := range isNeeded {
		if !needed {
			owner.abandon(ErrReplaced)
		}
	}
}

// staleKeys finds the jobs that could run now, by their keys. An earlier run can
// be computing no other job of this plan, since it has stored their inputs.
func (r *Run) staleKeys() map[store.Key]int {
	dry, _ := dryRun(r.ctx, r.plan, r.options) // this run will meet the same failures
	keys := map[store.Key]int{}
	for job := range r.plan.Jobs {
		if dry.State(job) == Stale {
			key := dry.jobs[job].key
			keys[key] = job
			keys[receipt(key)] = job
		}
	}
	return keys
}

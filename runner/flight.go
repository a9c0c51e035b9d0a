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
	ended  context.Context // done when its result is stored, or it has failed
	cancel context.CancelFunc
	owner  *Run // that started it
	job    int  // in the owner's plan
}

// inFlight waits until no other job is computing a key, and then calls compute as that key's flight.
func (r *Run) inFlight(job int, key store.Key, compute func(context.Context) outcome) outcome {
	ended, end := context.WithCancel(context.Background())
	defer end()
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	r.mu.Lock()
	for other := r.flights[key]; other != nil && other.ended.Err() == nil; other = r.flights[key] {
		r.mu.Unlock()
		<-other.ended.Done()
		r.mu.Lock()
	}
	result := outcome{err: ErrReplaced}
	if !r.replaced.Load() {
		r.flights[key] = &flight{ended, cancel, r, job}
		r.mu.Unlock()
		result = compute(ctx)
		r.mu.Lock()
		delete(r.flights, key)
	}
	r.mu.Unlock()
	return result
}

// handOver makes a run, if there is one, start no more jobs, and returns its flights for a later run to adopt.
func (r *Run) handOver() map[store.Key]*flight {
	if r == nil {
		return map[store.Key]*flight{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replaced.Store(true)
	return maps.Clone(r.flights)
}

// adoptFlights goes through the flights that an earlier run handed over. It cancels those that
// this plan has no use for. The others go on, and are cancelled if this run is.
func (r *Run) adoptFlights() {
	if len(r.flights) == 0 { // no worker has started yet, so nothing changes them
		return
	}
	wanted := r.staleKeys()
	isNeeded := map[*Run]bool{}
	for key, f := range r.flights {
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
		context.AfterFunc(f.ended, func() { untie() })
	}
	// A cancelled flight may be waiting for a transient input, which only the end of its owner's context can stop.
	for owner, needed := range isNeeded {
		if !needed {
			owner.abandon(ErrReplaced)
		}
	}
}

// staleKeys finds the jobs that could run now, by their keys. An earlier run can
// be computing no other job of this plan, since it has stored their inputs.
func (r *Run) staleKeys() map[store.Key]int {
	dry, _ := Preview(r.ctx, r.plan, r.options) // this run will meet the same failures
	keys := map[store.Key]int{}
	for job, known := range dry.jobs {
		if known.state == Stale {
			keys[known.key] = job
			keys[receipt(known.key)] = job
		}
	}
	return keys
}

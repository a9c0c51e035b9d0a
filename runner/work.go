package runner

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"
)

// This file holds what it takes to share a plan's jobs among several runs, as on a cluster.

// Fingerprints hashes, for each step of a finished run, all that goes into its
// keys but its inputs' results. Where two processes agree on them, a job's
// number means the same work to both.
func Fingerprints(r *Run) [][32]byte {
	prints := make([][32]byte, len(r.plan.Steps))
	var text []byte
	for s, step := range r.plan.Steps {
		text = text[:0]
		for _, recipe := range r.recipes[s] {
			text = append(text, recipe.portable[:]...)
			text = append(text, recipe.installed[:]...)
			text = fmt.Append(text, recipe.err == nil)
		}
		for j := step.First; j < step.First+step.Count; j++ {
			text = binary.LittleEndian.AppendUint32(text, uint32(r.plan.Jobs[j].Setting))
			text = binary.LittleEndian.AppendUint64(text, r.plan.Jobs[j].Stream)
			for _, feeder := range step.Feeders(j) {
				text = binary.LittleEndian.AppendUint32(text, uint32(feeder))
			}
		}
		prints[s] = sha256.Sum256(fmt.Append(text, step.Shown))
	}
	return prints
}

// Work is what some runs of a plan have computed.
type Work struct {
	Jobs []int                 // may repeat
	Time map[int]time.Duration // by the first job of each step
}

// WorkOf gives what a finished run computed.
func WorkOf(r *Run) Work {
	work := Work{Time: map[int]time.Duration{}}
	for job := range r.plan.Jobs {
		if r.State(job) == Ran {
			work.Jobs = append(work.Jobs, job)
		}
	}
	for _, s := range r.Status() {
		work.Time[s.Step.First] = s.Time
	}
	return work
}

// Add adds the work of another run.
func (w *Work) Add(other Work) {
	w.Jobs = append(w.Jobs, other.Jobs...)
	if w.Time == nil {
		w.Time = map[int]time.Duration{}
	}
	for first, took := range other.Time {
		w.Time[first] += took
	}
}

// credit makes a finished run count as Ran the jobs that it found cached thanks to that work.
func (r *Run) credit(work Work) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, j := range work.Jobs {
		if r.jobs[j].state == Cached {
			r.jobs[j].state = Ran
			counts := &r.tallies[r.plan.Jobs[j].Step].jobs
			counts[Cached]--
			counts[Ran]++
		}
	}
	for first, took := range work.Time {
		r.tallies[r.plan.Jobs[first].Step].time += took
	}
}

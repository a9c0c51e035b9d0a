package runner

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"
)

// This file holds what it takes to share a plan's jobs among several runs, as on a cluster.

// Fingerprints hashes, for each step of a finished run, all that goes into its keys but its inputs' results.
// Where two runs agree on them, a job's number means the same work to both. A step outside the run has zeros.
func Fingerprints(r *Run) [][32]byte {
	prints := make([][32]byte, len(r.plan.Steps))
	for s, step := range r.plan.Steps {
		if r.recipes[s] == nil {
			continue
		}
		text := fmt.Append(nil, step.Shown)
		for _, recipe := range r.recipes[s] {
			text = append(append(text, recipe.portable[:]...), recipe.installed[:]...)
		}
		for job := step.First; job < step.First+step.Count; job++ {
			text = binary.LittleEndian.AppendUint64(text, r.plan.Jobs[job].Stream)
			text, _ = binary.Append(text, binary.LittleEndian, step.Feeders(job))
		}
		prints[s] = sha256.Sum256(text)
	}
	return prints
}

// Work is the jobs that some runs of a plan have computed, with the time that each took.
type Work map[int]time.Duration

// WorkOf gives what a finished run computed.
func WorkOf(r *Run) Work {
	work := Work{}
	for job, known := range r.jobs {
		if known.state == Ran {
			work[job] = known.took
		}
	}
	return work
}

// credit makes a finished run count as Ran the jobs that it found cached thanks to that work.
func (r *Run) credit(work Work) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for job, took := range work {
		if r.jobs[job].state == Cached {
			r.settle(job, outcome{state: Ran, took: took})
		}
	}
}

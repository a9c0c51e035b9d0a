package runner

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// jobError is an error with the job where it arose.
type jobError struct {
	job int
	err error
}

func (e *jobError) Error() string { return e.err.Error() }
func (e *jobError) Unwrap() error { return e.err }

// Failure is the first failed job of a step.
type Failure struct {
	Step  *pipelines.Step
	Job   int
	Where string // the notebook, the line and the job
	Err   error
	Jobs  int // how many of the step's jobs failed
}

func (f Failure) Error() string {
	text := fmt.Sprintf("%s failed: %v", f.Where, f.Err)
	if f.Jobs > 1 {
		text += fmt.Sprintf("\n%d jobs of this cell failed in all", f.Jobs)
	}
	return text
}

func (f Failure) Unwrap() error { return f.Err }

// Failures is the error of a run in which jobs failed.
type Failures []Failure

func (all Failures) Error() string {
	lines := make([]string, len(all))
	for i, f := range all {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// listFailures lists the steps that have failed so far.
func (r *Run) listFailures() Failures {
	r.mu.Lock()
	defer r.mu.Unlock()
	var all Failures
	for _, j := range slices.Sorted(maps.Keys(r.failures)) {
		failure := r.failures[j]
		step, _ := r.plan.Lookup(j)
		switch {
		case failure.job != j || errors.Is(failure, stages.ErrUnavailable):
		case len(all) > 0 && all[len(all)-1].Step == step:
			all[len(all)-1].Jobs++
		default:
			where := fmt.Sprintf("%s:%d: %s", r.plan.Path, step.Cell().Line, r.plan.Describe(j))
			all = append(all, Failure{Step: step, Job: j, Where: where, Err: failure.err, Jobs: 1})
		}
	}
	return all
}

// cause is the error that left a job without a result, or nil.
func (r *Run) cause(j int) error {
	if r.jobs[j].state < Unavailable {
		return nil
	}
	if failure := r.failures[j]; failure != nil {
		return failure.err
	}
	for _, feeder := range r.feeders(j) {
		if err := r.cause(int(feeder)); err != nil {
			return err
		}
	}
	return ErrNoResult
}

// KnownFailures remembers which jobs have failed, by their keys. The cache does not, since a failure may
// have a cause that no key holds, such as a full disk. Its zero value knows of none.
type KnownFailures struct{ byKey sync.Map }

// Forget lets every job run again.
func (known *KnownFailures) Forget() {
	if known != nil {
		known.byKey.Clear()
	}
}

// rememberFailure keeps the error of a job's stage. A lack of data is no failure.
func (r *Run) rememberFailure(job int, err error, log stages.Log) {
	if known := r.options.KnownFailures; known != nil && !errors.Is(err, stages.ErrUnavailable) {
		known.byKey.Store(r.key(job), outcome{err: err, log: log})
	}
}

// knownFailure is what became of a job with the same key, if that failed.
func (r *Run) knownFailure(job int) (result outcome, found bool) {
	if r.options.KnownFailures == nil {
		return result, false
	}
	earlier, found := r.options.KnownFailures.byKey.Load(r.key(job))
	if found {
		result = failed(job, earlier.(outcome).err)
		result.log = earlier.(outcome).log
	}
	return result, found
}

package runner

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// A jobError is an error with the job where it arose.
type jobError struct {
	job int
	err error
}

func (e *jobError) Error() string { return e.err.Error() }
func (e *jobError) Unwrap() error { return e.err }

// blame attaches an error to a job, unless it arose in one of that job's inputs.
func blame(job int, err error) *jobError {
	if inherited, found := errors.AsType[*jobError](err); found {
		return inherited
	}
	return &jobError{job, err}
}

// stateOf is the state of a job that the error left without a result.
func (e *jobError) stateOf(job int) State {
	switch {
	case errors.Is(e.err, stages.ErrUnavailable):
		return Unavailable
	case e.job != job:
		return Blocked
	}
	return Failed
}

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
	return strings.Join(list.Map(all, Failure.Error), "\n")
}

// ErrorsOf gives the error of each job of a run that has failed so far.
func ErrorsOf(r *Run) map[int]error {
	r.mu.Lock()
	defer r.mu.Unlock()
	errs := map[int]error{}
	for job, failure := range r.failures {
		if failure.stateOf(job) == Failed {
			errs[job] = failure.err
		}
	}
	return errs
}

// FailuresOf sums up, step by step, the errors of some jobs.
func FailuresOf(plan *pipelines.Plan, errs map[int]error) (all Failures) {
	for _, job := range slices.Sorted(maps.Keys(errs)) {
		step, _ := plan.Lookup(job)
		if all == nil || all[len(all)-1].Step != step {
			where := fmt.Sprintf("%s:%d: %s", plan.Path, step.Cell().Line, plan.Describe(job))
			all = append(all, Failure{Step: step, Job: job, Where: where, Err: errs[job]})
		}
		all[len(all)-1].Jobs++
	}
	return all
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

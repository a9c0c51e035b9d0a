package runner

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/reweave/reweave/pipelines"
)

// State is where a job stands.
type State uint8

// The states of a job. In those from Stale on, it has no result for its readers. A reader with several
// such inputs takes its own state from the one that comes latest here.
const (
	Unwanted    State = iota // outside this run
	Pending                  // not reached yet
	Deferred                 // transient, and made only if a reader needs it
	Cached                   // found in the store, or transient and not needed
	Ran                      // computed in this run
	Confirmed                // computed, and equal to the cached result
	Stale                    // in a dry run: it would run
	Waiting                  // in a dry run: it would run unless its inputs come out as before
	Unavailable              // it lacks a data set
	Failed
	Blocked // an input failed

	// StateCount is the number of states.
	StateCount
)

func (s State) hasResult() bool { return Cached <= s && s <= Confirmed }

// WouldRun reports whether a dry run found that a job has still to run.
func (s State) WouldRun() bool { return s == Stale || s == Waiting }

// State is where one job stands.
func (r *Run) State(job int) State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.jobs[job].state
}

// Status counts the jobs of one step.
type Status struct {
	Step  *pipelines.Step
	Total int
	Jobs  [StateCount]int // by State
	Time  time.Duration   // spent running them, summed over threads
}

// Ended counts the jobs that need no more work.
func (s Status) Ended() int { return s.Total - s.Jobs[Pending] - s.Jobs[Deferred] }

// Status describes each step that the run covers, in the plan's order.
func (r *Run) Status() (all []Status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, step := range r.steps {
		if step.Total > 0 {
			all = append(all, step.Status)
		}
	}
	return all
}

// Sum adds up the status of several steps.
func Sum(steps []Status) (sum Status) {
	for _, s := range steps {
		sum.Total += s.Total
		sum.Time += s.Time
		for state, n := range s.Jobs {
			sum.Jobs[state] += n
		}
	}
	return sum
}

// A stepRecord is what a run knows of the jobs of one step.
type stepRecord struct {
	Status
	notes map[string]int // the first job that made each remark, which does not depend on the schedule
}

func (r *Run) recordOf(job int) *stepRecord { return &r.steps[r.plan.Jobs[job].Step] }

// settle gives a job the state of an outcome, and counts it. It needs the lock.
func (r *Run) settle(job int, result outcome) {
	if result.err != nil {
		failure := blame(job, result.err)
		r.failures[job] = failure
		r.failures[failure.job] = failure
		result.state = failure.stateOf(job)
	}
	t := r.recordOf(job)
	t.Jobs[r.jobs[job].state]--
	t.Jobs[result.state]++
	t.Time += result.took
	r.jobs[job].state = result.state
	r.jobs[job].took = result.took
}

// note keeps a job's remarks, and passes them to [Options.OnNote] if they are new. It needs the lock.
func (r *Run) note(job int, text string) {
	t := r.recordOf(job)
	first, known := t.notes[text]
	if text == "" || known && first < job {
		return
	}
	t.notes[text] = job
	if !known && r.options.OnNote != nil {
		for line := range strings.SplitSeq(text, "\n") {
			r.options.OnNote(t.Step, line)
		}
	}
}

const maxNotes = 16

// Notes gives the first few distinct remarks of a step's jobs.
func (r *Run) Notes(step *pipelines.Step) (lines []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	jobOf := r.recordOf(step.First).notes
	texts := slices.SortedFunc(maps.Keys(jobOf), func(a, b string) int { return jobOf[a] - jobOf[b] })
	for _, text := range texts[:min(len(texts), maxNotes)] {
		for line := range strings.SplitSeq(text, "\n") {
			if step.Count > 1 {
				line = r.plan.Describe(jobOf[text]) + ": " + line
			}
			lines = append(lines, line)
		}
	}
	return lines
}

package runner

import (
	"slices"
	"strings"
	"time"

	"github.com/reweave/reweave/pipelines"
)

// State is where a job stands.
type State uint8

// The states of a job.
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

func (s State) hasResult() bool { return s == Cached || s == Ran || s == Confirmed }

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
	Jobs  [StateCount]int // by State, once they have ended
	Time  time.Duration   // spent running them, summed over threads
}

// Ended counts the jobs that need no more work.
func (s Status) Ended() int {
	ended := 0
	for _, n := range s.Jobs[Cached:] {
		ended += n
	}
	return ended
}

// Status describes each step that the run covers, in the plan's order.
func (r *Run) Status() []Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	var all []Status
	for i, step := range r.plan.Steps {
		if r.totals[i] > 0 {
			all = append(all, Status{step, r.totals[i], r.tallies[i].jobs, r.tallies[i].time})
		}
	}
	return all
}

// Sum adds up the status of several steps.
func Sum(steps []Status) Status {
	var sum Status
	for _, s := range steps {
		sum.Total += s.Total
		sum.Time += s.Time
		for state, n := range s.Jobs {
			sum.Jobs[state] += n
		}
	}
	return sum
}

// Notes gives the first few distinct remarks of a step's jobs.
func (r *Run) Notes(step *pipelines.Step) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var lines []string
	for _, n := range r.tallies[r.plan.Jobs[step.First].Step].notes {
		for line := range strings.SplitSeq(n.text, "\n") {
			if step.Count > 1 {
				line = r.plan.Describe(n.job) + ": " + line
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// tally is what a run knows of the jobs of one step that have ended.
type tally struct {
	jobs  [StateCount]int
	time  time.Duration
	notes []note // in order of job, so that they do not depend on the schedule
}

// A note is the remarks of a job, and the first job that made them.
type note struct {
	job  int
	text string
}

const maxNotes = 16

// count adds a job that has ended to its step's tally. It needs the lock.
func (r *Run) count(job int, result outcome) {
	t := &r.tallies[r.plan.Jobs[job].Step]
	t.jobs[result.state]++
	t.time += result.took
}

// note keeps a job's remarks, if they are among the first few distinct ones of its step. It needs the lock.
func (r *Run) note(job int, text string) {
	t := &r.tallies[r.plan.Jobs[job].Step]
	if text == "" || len(t.notes) == maxNotes && job > t.notes[maxNotes-1].job {
		return
	}
	same := slices.IndexFunc(t.notes, func(n note) bool { return n.text == text })
	if same >= 0 {
		t.notes[same].job = min(t.notes[same].job, job)
	} else {
		t.notes = append(t.notes, note{job, text})
		r.announce(job, text)
	}
	slices.SortFunc(t.notes, func(a, b note) int { return a.job - b.job })
	t.notes = t.notes[:min(len(t.notes), maxNotes)]
}

// announce passes each line of a job's remarks to [Options.OnNote].
func (r *Run) announce(job int, text string) {
	if r.options.OnNote == nil {
		return
	}
	for line := range strings.SplitSeq(text, "\n") {
		r.options.OnNote(r.plan.Steps[r.plan.Jobs[job].Step], line)
	}
}

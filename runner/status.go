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
	Stale                    // in a survey: it would run
	Waiting                  // in a survey: it would run unless its inputs come out as before
	Unavailable              // it lacks a data set
	Failed
	Blocked // an input failed
	states
)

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
	Jobs  [states]int   // by State, once they have ended
	Time  time.Duration // spent running them, summed over threads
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
		sum.Total, sum.Time = sum.Total+s.Total, sum.Time+s.Time
		for state, n := range s.Jobs {
			sum.Jobs[state] += n
		}
	}
	return sum
}

// Remaining estimates the time left from each step's pace so far. It is false until there is a pace.
func (r *Run) Remaining() (time.Duration, bool) {
	steps := r.Status()
	sum, left := Sum(steps), 0.0
	for _, s := range steps {
		pace := s
		if s.Ended() == 0 {
			pace = sum
		}
		left += float64(pace.Time) / float64(max(pace.Ended(), 1)) * float64(s.Total-s.Ended())
	}
	return time.Duration(left) / time.Duration(r.options.Threads), sum.Time > 0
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

type tally struct {
	jobs  [states]int
	time  time.Duration
	notes []note // in order of job, so that they do not depend on the schedule
}

type note struct {
	job  int
	text string
}

const maxNotes = 16

func (t *tally) add(j int, result outcome) {
	t.jobs[result.state]++
	t.time += result.took
	if result.notes == "" || len(t.notes) == maxNotes && j > t.notes[maxNotes-1].job {
		return
	}
	if same := slices.IndexFunc(t.notes, func(n note) bool { return n.text == result.notes }); same >= 0 {
		t.notes[same].job = min(t.notes[same].job, j)
	} else {
		t.notes = append(t.notes, note{j, result.notes})
	}
	slices.SortFunc(t.notes, func(a, b note) int { return a.job - b.job })
	t.notes = t.notes[:min(len(t.notes), maxNotes)]
}

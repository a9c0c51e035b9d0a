package runner

import (
	"maps"
	"slices"
	"sync/atomic"
	"time"
)

// An activity is a stage that is running now.
type activity struct {
	began    time.Time
	fraction atomic.Value // a float64, once the stage has said how much is done
}

// begin notes that a job's stage starts. It says how many threads are idle, and gives the function that notes the end.
func (r *Run) begin(job int, a *activity) (idle int, end func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.active[job] = a
	return max(r.options.Threads-max(r.busy-1, 0)-r.queued, 1), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.active, job)
	}
}

// Activity describes a job that is running.
type Activity struct {
	Job     int
	Name    string // as in "scores (beta=0.1)"
	Elapsed time.Duration
	// Fraction is how much of it is done. It stays 0 if its stage does not say.
	Fraction float64
}

// Progress is where a run stands as a whole. [Run.Status] counts its jobs.
type Progress struct {
	// Active lists the jobs that are running, the oldest first.
	Active []Activity
	// Remaining estimates the time left. It is 0 until there is something to go by.
	Remaining time.Duration
	// Failures lists the steps that have failed so far.
	Failures Failures
	// Missing lists the data sets that the run has had to go without.
	Missing []*Missing
	// Borrowed counts the cached results that were made with other software than this machine has.
	Borrowed int
	// Rounded counts the numbers that [Verify] found to differ only by rounding.
	Rounded int
}

// Progress says where the run stands now, or how it ended.
func (r *Run) Progress() Progress {
	active := r.activities()
	return Progress{
		Active:    active,
		Remaining: r.remaining(active),
		Failures:  FailuresOf(r.plan, ErrorsOf(r)),
		Missing:   r.files.allMissing(),
		Borrowed:  int(r.borrowed.Load()),
		Rounded:   int(r.rounded.Load()),
	}
}

// activities lists the jobs that are running, the oldest first.
func (r *Run) activities() (all []Activity) {
	r.mu.Lock()
	defer r.mu.Unlock()
	active := maps.Clone(r.active)
	for job, f := range r.adopted {
		f.owner.mu.Lock()
		if a := f.owner.active[f.job]; a != nil {
			active[job] = a
		}
		f.owner.mu.Unlock()
	}
	now := time.Now()
	for job, a := range active {
		fraction, _ := a.fraction.Load().(float64)
		all = append(all, Activity{job, r.plan.Describe(job), now.Sub(a.began), min(fraction, 1)})
	}
	slices.SortFunc(all, func(a, b Activity) int { return int(b.Elapsed - a.Elapsed) })
	return all
}

// remaining estimates the time left from the mean time of each step's jobs so far,
// and from the pace of each running job that has done enough to tell.
func (r *Run) remaining(active []Activity) (left time.Duration) {
	steps := r.Status()
	for _, s := range steps {
		sample := s
		if s.Ended() == 0 {
			sample = Sum(steps)
		}
		left += sample.Time / time.Duration(max(sample.Ended(), 1)*r.options.Threads) * time.Duration(s.Total-s.Ended())
	}
	for _, a := range active {
		if a.Fraction >= 0.01 {
			left = max(left, time.Duration(float64(a.Elapsed)*(1/a.Fraction-1)))
		}
	}
	return left
}

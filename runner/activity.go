package runner

import (
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"time"
)

// activity is a stage that is running now.
type activity struct {
	began    time.Time
	fraction atomic.Uint64 // the bits of a float64
}

func (a *activity) report(fraction float64) { a.fraction.Store(math.Float64bits(fraction)) }

// begin notes that a job's stage starts, and says how many threads it may use.
func (r *Run) begin(job int) (*activity, int) {
	a := &activity{began: time.Now()}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.active[job] = a
	if threads := r.plan.Steps[r.plan.Jobs[job].Step].Needs.Threads; threads > 0 {
		return a, min(threads, r.options.Threads)
	}
	return a, r.freeThreads()
}

// end notes that a job's stage has returned, and says how long it took.
func (r *Run) end(job int, a *activity) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.active, job)
	return time.Since(a.began)
}

// Activity describes a job that is running.
type Activity struct {
	Job     int
	Name    string // as in "scores (beta=0.1)"
	Elapsed time.Duration
	// Fraction is how much of it is done. It stays 0 if its stage does not say.
	Fraction float64
}

// Left estimates the time that the job still needs. It is false until enough is done to tell.
func (a Activity) Left() (time.Duration, bool) {
	if a.Fraction < 0.01 {
		return 0, false
	}
	return time.Duration(float64(a.Elapsed) * (1 - a.Fraction) / a.Fraction), true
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
	p := Progress{Active: r.activities(), Failures: r.listFailures(), Missing: r.missing()}
	p.Remaining = r.remaining(p.Active)
	r.mu.Lock()
	defer r.mu.Unlock()
	p.Borrowed = len(r.borrowed)
	p.Rounded = int(r.rounded.Load())
	return p
}

// activities lists the jobs that are running, the oldest first.
func (r *Run) activities() []Activity {
	r.mu.Lock()
	defer r.mu.Unlock()
	active := maps.Clone(r.active)
	for job, f := range r.adopted {
		if a := f.activity(); a != nil {
			active[job] = a
		}
	}
	var all []Activity
	for _, job := range slices.Sorted(maps.Keys(active)) {
		a := active[job]
		fraction := min(math.Float64frombits(a.fraction.Load()), 1)
		all = append(all, Activity{job, r.plan.Describe(job), time.Since(a.began), fraction})
	}
	slices.SortStableFunc(all, func(a, b Activity) int { return int(b.Elapsed - a.Elapsed) })
	return all
}

// remaining estimates the time left from the mean time of each step's jobs so far.
func (r *Run) remaining(active []Activity) time.Duration {
	steps := r.Status()
	sum := Sum(steps)
	work := 0.0
	for _, s := range steps {
		sample := s
		if s.Ended() == 0 {
			sample = sum
		}
		work += float64(sample.Time) / float64(max(sample.Ended(), 1)) * float64(s.Total-s.Ended())
	}
	left := time.Duration(work) / time.Duration(r.options.Threads)
	for _, a := range active {
		own, _ := a.Left()
		left = max(left, own)
	}
	return left
}

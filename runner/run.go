// Package runner executes a plan. It knows no network science.
//
// Each job gets a key, which is a hash of all that can change its result, and only the jobs whose key the
// store lacks are run. These are the other terms:
//
// The feeders of a job are the jobs whose results it reads, and its readers are those that read it.
//
// A reader's key holds the hash of each result that it reads, so a job that runs again and gives the same
// bytes leaves its readers cached. This is called early cutoff.
//
// A transient job makes a value that is quicker to compute than to store. Its readers' keys hold its own key,
// and it runs only when a reader has to. A receipt in the store says that it once ran without error.
//
// A step is shown if a view reads it, and held if [Options.Hold] names it.
//
// Start at [Start], and follow a job through worker.go. Keys are made in key.go, the order of jobs is in
// schedule.go, and result.go says how results lie in the store. To compute cached results again, call [Force].
package runner

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// Mode says what a run does about its jobs.
type Mode int

// The modes.
const (
	Execute Mode = iota // run the jobs that are not cached
	DryRun              // run nothing, and find the jobs that would run
	Verify              // run every job, and fail those that differ from the cache
)

// Options configures a run. Only Store is required.
type Options struct {
	Store *store.Store
	Mode  Mode
	// Within is the relative difference between two numbers that Verify takes for rounding.
	Within float64
	// Threads is how many jobs run at once. The default is one for each core.
	Threads int
	// Memory is how many bytes the needs of those jobs may add up to. The default is all of the machine's.
	Memory int64
	// Data finds pinned data sets. Without it, none is available.
	Data *Library
	// Hold names steps whose results are wanted from Value though no view reads them.
	Hold []*pipelines.Step
	// Earlier is work that was done for this run before it started, as by a cluster or by [Force].
	// Once the run has ended, those jobs count as Ran and not as Cached.
	Earlier Work
	// Targets, if not nil, limits the run to these jobs and those that they read.
	Targets []int
	// Replaces is an earlier run on the same store, which this one ends. The jobs that it
	// is running go on if this plan has them too, and count as its own. So leave its context alone.
	Replaces *Run
	// KnownFailures, if set, is shared with other runs. A job that failed in one of them fails alike
	// in this one, without running.
	KnownFailures *KnownFailures
	// OnNote, if set, hears each distinct remark of a step's jobs before any job reads
	// their result. The calls come one at a time, and must not call the run's methods.
	OnNote func(step *pipelines.Step, note string)
}

// Run is a plan being executed. Its methods are safe for concurrent use.
type Run struct {
	ctx             context.Context
	abandon         context.CancelCauseFunc // ends ctx, once a later run needs none of this one's jobs
	plan            *pipelines.Plan
	options         Options
	store           *store.Store
	files           inputFiles
	recipes         [][]recipe // by step and setting
	recorded        software   // the content of InstalledFile, if the cache has one
	threads, memory resource
	done            chan struct{}
	err             error

	borrowed, rounded atomic.Int64 // as in Progress
	replaced          atomic.Bool  // a later run has taken over
	startOver         atomic.Bool  // damage to the cache was met too late to mend in passing

	mu sync.Mutex
	schedule
	flights map[store.Key]*flight
	adopted map[int]*flight // by job: those that an earlier run began
	active  map[int]*activity
}

// Start begins to run the cells of a plan that are not skipped. Ending ctx
// stops the run, and keeps its finished work.
func Start(ctx context.Context, plan *pipelines.Plan, options Options) *Run {
	options.Threads = cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	r := &Run{
		plan:    plan,
		options: options,
		store:   options.Store,
		files:   inputFiles{plan: plan, library: options.Data},
		done:    make(chan struct{}),
		flights: options.Replaces.handOver(),
		adopted: map[int]*flight{},
		active:  map[int]*activity{},
	}
	r.options.Replaces = nil // or each run would keep all those before it in memory
	r.ctx, r.abandon = context.WithCancelCause(ctx)
	r.setLimits()
	r.reset()
	go func() {
		defer close(r.done)
		r.err = r.run()
	}()
	return r
}

// Preview makes a whole dry run, which finds the jobs that the store lacks.
func Preview(ctx context.Context, plan *pipelines.Plan, options Options) (*Run, error) {
	options.Mode = DryRun
	options.OnNote = nil
	options.Earlier = nil
	run := Start(ctx, plan, options)
	return run, run.Wait()
}

// ErrReplaced is the error of a run that a later one took over.
var ErrReplaced = errors.New("a later run took over")

// run goes through the plan. It starts over only if a result that jobs have already used proves damaged.
func (r *Run) run() error {
	r.adoptFlights()
	r.prepareRecipes()
	if err := r.readRecordedSoftware(); err != nil {
		return err
	}
	r.work()
	for retries := 2; r.startOver.Swap(false) && retries > 0; retries-- {
		r.options.KnownFailures.Forget() // the damage may have caused them
		r.reset()
		r.work()
	}
	r.credit(r.options.Earlier)
	failures := FailuresOf(r.plan, ErrorsOf(r))
	switch {
	case r.ctx.Err() != nil:
		return context.Cause(r.ctx)
	case r.replaced.Load():
		return ErrReplaced
	case failures != nil:
		return failures
	}
	return nil
}

// Done is closed when the run has ended.
func (r *Run) Done() <-chan struct{} { return r.done }

// Wait waits for the run to end. A failed job leaves those that do not need it
// to finish, and gives a [Failures] error. A missing data set is no error.
func (r *Run) Wait() error {
	<-r.done
	return r.err
}

// ErrNoResult is the error for a job that has not finished, or will not.
var ErrNoResult = errors.New("the job has no result")

// Value returns the result of a job whose step is shown or held. That of a job
// with several outputs is a [data.Bundle].
func (r *Run) Value(job int) (data.Value, error) {
	r.mu.Lock()
	state := r.jobs[job].state
	kept := r.values[job]
	failure := r.failures[job]
	r.mu.Unlock()
	switch {
	case state >= Unavailable:
		return nil, failure.err
	case !state.hasResult():
		return nil, ErrNoResult
	case kept != nil && r.held(job):
		return kept.get()
	}
	return r.restore(job)
}

// Hash is the SHA-256 of one of the notebook's input files.
func (r *Run) Hash(file stages.File) string { return r.files.fileDigest(file).hash }

// DatasetHash is the SHA-256 of a data set, or empty if the run had to go without it.
func (r *Run) DatasetHash(name stages.Dataset) string {
	if r.files.missing(name) != nil {
		return ""
	}
	return r.files.datasetDigest(name).hash
}

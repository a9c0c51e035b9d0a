// Package runner executes a plan. It gives each job a key that covers all that
// can change its result, and runs only the jobs whose key the store lacks. It
// knows no network science.
package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"runtime"
	"sync"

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
	Survey              // run nothing, and find the jobs that would run
	Verify              // run every job, and fail those that differ from the cache
)

// Options configures a run. Only Store is required.
type Options struct {
	Store *store.Store
	Mode  Mode
	// Threads is how many jobs run at once. The default is one for each core.
	Threads int
	// Data finds pinned data sets. Without it, none is available.
	Data *Library
	// Hold names steps whose results are wanted from Value though no view reads them.
	Hold []*pipelines.Step
	// Targets, if not nil, limits the run to these jobs and those that they need.
	Targets []int
}

// Run is a plan being executed. Its methods are safe for concurrent use.
type Run struct {
	ctx     context.Context
	plan    *pipelines.Plan
	options Options
	files   *inputFiles
	recipes [][]recipe // by step and setting
	done    chan struct{}
	err     error

	mu sync.Mutex
	schedule
	tallies   []tally
	values    map[int]*slot
	computing map[store.Key]chan struct{}
	failures  map[int]*jobError
	unsteady  bool // a lost result came back with other bytes
}

// Start begins to run the cells of a plan that are not skipped. Ending ctx
// stops the run, and keeps its finished work.
func Start(ctx context.Context, plan *pipelines.Plan, options Options) *Run {
	options.Threads = cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	r := &Run{ctx: ctx, plan: plan, options: options, done: make(chan struct{})}
	r.files = &inputFiles{plan: plan, library: options.Data}
	r.reset()
	go func() {
		defer close(r.done)
		r.err = r.run()
	}()
	return r
}

func (r *Run) run() error {
	if err := r.prepareRecipes(); err != nil {
		return err
	}
	r.work()
	for retries := 2; r.unsteady && retries > 0; retries-- {
		r.reset()
		r.work()
	}
	if r.ctx.Err() != nil {
		return context.Cause(r.ctx)
	}
	if failures := r.Failures(); failures != nil {
		return failures
	}
	return nil
}

func (r *Run) reset() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.init(r.plan, r.options, &r.mu)
	r.tallies = make([]tally, len(r.plan.Steps))
	r.values, r.computing, r.failures, r.unsteady = map[int]*slot{}, map[store.Key]chan struct{}{}, map[int]*jobError{}, false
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

// Value returns the result of a job whose step is shown or held.
func (r *Run) Value(job int) (data.Value, error) {
	r.mu.Lock()
	state, kept := r.jobs[job].state, r.values[job]
	err := r.cause(job)
	r.mu.Unlock()
	switch {
	case err != nil:
		return nil, err
	case state < Cached || state > Confirmed:
		return nil, ErrNoResult
	case kept != nil && r.held(job):
		return kept.get()
	}
	return r.restore(job)
}

// Hash is the SHA-256 of one of the notebook's input files.
func (r *Run) Hash(file stages.File) string {
	known, _ := r.files.file(file)
	return known.hash
}

// DatasetHash is the SHA-256 of a data set, or empty if the run had to go without it.
func (r *Run) DatasetHash(name stages.Dataset) string {
	if r.files.missing(name) != nil {
		return ""
	}
	hash, _ := r.files.datasetHash(name)
	return hash
}

// Code is the hash of a step's code.
func (r *Run) Code(step *pipelines.Step) string {
	code, _ := step.Stage.Code()
	return code
}

// Memo caches work that is not a job, such as a drawn figure, for as long as
// the program stays the same.
func (r *Run) Memo(name []byte, compute func() ([]byte, error)) ([]byte, error) {
	program, err := stages.Executable()
	if err != nil {
		return nil, err
	}
	key := store.Key(sha256.Sum256(append([]byte("memo "+program), name...)))
	if entry, ok := r.options.Store.Lookup(key); ok {
		if content, err := r.options.Store.Read(entry.Value); err == nil {
			return content, nil
		}
	}
	content, err := compute()
	if err == nil {
		_, err = r.options.Store.Put(key, content, "")
	}
	return content, err
}

package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/reweave/reweave/internal/executable"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// An order tells a task how to make the plan again, and which of its jobs to run.
// It carries the notebook's text, so that the file may be edited meanwhile.
type order struct {
	Path   string
	Text   []byte
	Folder pipelines.Folder
	OnDisk bool // its files are in Folder, and not in the program
	Quick  bool
	Set    map[string]string
	Seed   int

	Program      string // its hash
	Jobs         int    // in the plan
	Fingerprints [][32]byte
	Targets      []int
}

// A report is what a task writes last, to say what it did.
type report struct {
	Work        runner.Work
	Abandoned   map[int]bool   // the jobs that another attempt would not help
	Errors      map[int]string // by job
	Interrupted bool
	Fault       string // why the task could not work at all
}

// newOrder gives all of an order but its targets, which differ from task to task.
func newOrder(plan *pipelines.Plan, fingerprints [][32]byte) order {
	o := order{
		Path:         plan.Path,
		Text:         plan.Text,
		Quick:        plan.Quick,
		Set:          map[string]string{},
		Seed:         plan.Seed,
		Jobs:         len(plan.Jobs),
		Fingerprints: fingerprints,
	}
	o.Program, _ = executable.Hash() // it has just been read, to copy it
	o.Folder, o.OnDisk = plan.Files.(pipelines.Folder)
	for _, param := range plan.Params {
		if param.Overridden {
			o.Set[param.Name] = param.Value
		}
	}
	return o
}

// A Worker is the side of the program that runs on a node.
type Worker struct {
	Stages []*stages.Stage
	// Embedded holds the files of the notebooks that are built into the program.
	Embedded fs.FS
	Options  runner.Options
	Log      io.Writer
}

// Run does a task, and leaves a report of it. Ending ctx stops it and keeps its finished work.
func (w Worker) Run(ctx context.Context, task string) error {
	// Slurm may send SIGTERM more than once, and a second must not cut the last commit short.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGTERM)
	given := allocation()
	runtime.GOMAXPROCS(given.Threads) // which does nothing for 0
	w.Options.Memory = given.Memory
	node, _ := os.Hostname()
	fmt.Fprintf(w.Log, "started on %s; threads: %d\n", node, runtime.GOMAXPROCS(0))

	r := report{Abandoned: map[int]bool{}, Errors: map[int]string{}}
	err := errors.Join(w.follow(ctx, task, &r), w.Options.Store.Flush())
	if _, jobsFailed := errors.AsType[runner.Failures](err); jobsFailed {
		// Slurm signals a task's processes one by one, so a command may die just before we are told to stop.
		_ = sleep(ctx, time.Second)
	} else if err != nil {
		r.Fault = fmt.Sprintf("on node %s: %v", node, err)
	}
	if ctx.Err() != nil {
		r = report{Work: r.Work, Interrupted: true}
	}
	return errors.Join(err, write(task+reportSuffix, r))
}

// follow carries out a task's order.
func (w Worker) follow(ctx context.Context, task string, r *report) (err error) {
	var o order
	await(ctx, func() bool {
		err = read(task+orderSuffix, &o)
		return err == nil
	})
	if program, _ := executable.Hash(); err != nil || program != o.Program {
		return cmp.Or(err, errors.New("the task runs other code than the program that submitted it"))
	}
	source := pipelines.Source{Path: o.Path, Text: o.Text, Files: w.Embedded}
	if o.OnDisk {
		source.Files = o.Folder
	}
	plan, err := pipelines.Compile(source, pipelines.Options{Stages: w.Stages, Quick: o.Quick, Set: o.Set, Seed: &o.Seed})
	if err == nil && len(plan.Jobs) != o.Jobs {
		err = errors.New("the notebook has other jobs than when it was submitted")
	}
	if err != nil {
		return fmt.Errorf("%w\nthe nodes must see the notebook's files and programs at the same paths", err)
	}
	w.Options.Targets = o.Targets
	dry, _ := runner.Preview(ctx, plan, w.Options) // the run will meet the same failures
	if err := checkFingerprints(plan, dry, o.Fingerprints); err != nil {
		return err
	}
	run := runner.Start(ctx, plan, w.Options)
	err = run.Wait()
	r.Work = runner.WorkOf(run)
	for job := range plan.Jobs {
		if run.State(job) >= runner.Unavailable {
			r.Abandoned[job] = true
		}
	}
	for job, err := range runner.ErrorsOf(run) {
		r.Errors[job] = err.Error()
	}
	for _, missing := range run.Progress().Missing {
		if missing.SHA256 != "" { // it was at hand when the task was submitted
			return fmt.Errorf("the data set %s is out of reach (%s); "+
				"REWEAVE_DATA must name a folder that the nodes can see", missing.File, missing.Reason)
		}
	}
	return err
}

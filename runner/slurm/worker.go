package slurm

import (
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
	Program      string
	Fingerprints [][32]byte

	Path     string
	Text     []byte
	Folder   pipelines.Folder
	Embedded bool // its files are in the program, not in Folder
	Quick    bool
	Set      map[string]string
	Seed     int
	Skipped  []bool // by cell

	Targets []int
}

// A report is what a task writes last, to say what it did.
type report struct {
	Work        runner.Work
	Abandoned   []int // the jobs that another attempt would not help
	Failures    []failure
	Interrupted bool
	Fault       string // why the task could not work at all
}

// A failure is a [runner.Failure] in a form that can be written to a file.
type failure struct {
	Job, Jobs      int
	Where, Message string
}

// newOrder gives all of an order but its targets, which differ from task to task.
func newOrder(plan *pipelines.Plan, fingerprints [][32]byte) (order, error) {
	program, err := executable.Hash()
	folder, onDisk := plan.Files.(pipelines.Folder)
	o := order{
		Program:      program,
		Fingerprints: fingerprints,
		Path:         plan.Path,
		Text:         plan.Text,
		Folder:       folder,
		Embedded:     !onDisk,
		Quick:        plan.Quick,
		Set:          map[string]string{},
		Seed:         plan.Seed,
	}
	for _, param := range plan.Params {
		if param.Overridden {
			o.Set[param.Name] = param.Value
		}
	}
	for _, cell := range plan.Cells {
		o.Skipped = append(o.Skipped, cell.Skipped)
	}
	return o, err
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

	var r report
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
func (w Worker) follow(ctx context.Context, task string, r *report) error {
	var o *order
	err := retry(ctx, func() (err error) {
		o, err = read[order](task + orderSuffix)
		return err
	})
	if err != nil {
		return err
	}
	plan, err := w.replan(ctx, o)
	if err != nil {
		return err
	}
	w.Options.Targets = o.Targets
	run := runner.Start(ctx, plan, w.Options)
	err = run.Wait()
	r.describe(plan, run)
	for _, missing := range run.Progress().Missing {
		if missing.SHA256 != "" { // it was at hand when the task was submitted
			return fmt.Errorf("the data set %s is out of reach (%s); "+
				"REWEAVE_DATA must name a folder that the nodes can see", missing.File, missing.Reason)
		}
	}
	return err
}

// replan makes the plan, and checks that its jobs are those that the order means.
func (w Worker) replan(ctx context.Context, o *order) (*pipelines.Plan, error) {
	program, err := executable.Hash()
	if err != nil {
		return nil, err
	}
	if program != o.Program {
		return nil, errors.New("the task runs other code than the program that submitted it")
	}
	source := pipelines.Source{Path: o.Path, Text: o.Text, Files: o.Folder}
	if o.Embedded {
		source.Files = w.Embedded
	}
	options := pipelines.Options{Stages: w.Stages, Quick: o.Quick, Set: o.Set, Seed: &o.Seed}
	plan, err := pipelines.Compile(source, options)
	if err != nil {
		return nil, fmt.Errorf("%w\nthe nodes must see the notebook's files and programs at the same paths", err)
	}
	if len(plan.Cells) != len(o.Skipped) {
		return nil, fmt.Errorf("%s has other cells than when it was submitted", plan.Path)
	}
	for i, cell := range plan.Cells {
		cell.Skipped = o.Skipped[i]
	}
	w.Options.Mode = runner.DryRun
	w.Options.Targets = []int{} // no job: only the fingerprints are wanted
	dry := runner.Start(ctx, plan, w.Options)
	if err := dry.Wait(); err != nil {
		return nil, err
	}
	if step := firstDifference(plan, o.Fingerprints, runner.Fingerprints(dry)); step != nil {
		return nil, fmt.Errorf("%s: its files, programs or environment differ from those that were submitted",
			place(plan, step))
	}
	return plan, nil
}

// describe fills in a report from a run that has ended.
func (r *report) describe(plan *pipelines.Plan, run *runner.Run) {
	for j := range plan.Jobs {
		switch run.State(j) {
		case runner.Failed, runner.Blocked, runner.Unavailable:
			r.Abandoned = append(r.Abandoned, j)
		default:
		}
	}
	r.Work = runner.WorkOf(run)
	for _, f := range run.Progress().Failures {
		r.Failures = append(r.Failures, failure{f.Job, f.Jobs, f.Where, f.Err.Error()})
	}
}

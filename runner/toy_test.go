package runner_test

import (
	"context"
	"errors"
	"io"
	"maps"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

type sumParams struct {
	Add       float64
	Spare     int // changes the key but not the result
	Random    bool
	Transient bool
	Fail      bool
	Unsteady  bool
	Padding   int // bytes to add to the result
	File      stages.File
	Dataset   stages.Dataset
}

type sumInputs struct {
	A *data.Table `optional:"true"`
	B *data.Table `optional:"true"`
}

// lab runs notebooks of toy stages against one cache. The stage sum adds up its inputs and parameters.
type lab struct {
	*testing.T
	dir      string
	files    fstest.MapFS
	options  runner.Options
	calls    atomic.Int64
	during   func()
	software string // what the stage fork finds installed
	force    string // the ids of some cells
}

func newLab(t *testing.T) *lab {
	return &lab{T: t, dir: t.TempDir(), files: fstest.MapFS{}, options: runner.Options{Threads: 3}}
}

func (l *lab) sum(env *stages.Env, p sumParams, in sumInputs) (*data.Table, error) {
	call, total := l.calls.Add(1), p.Add+float64(env.Seed%1000)
	if l.during != nil {
		l.during()
	}
	for _, input := range []*data.Table{in.A, in.B} {
		if input != nil {
			total += input.Columns[0].Numbers[0]
		}
	}
	if p.File != "" {
		file, err := env.Files.Open(p.File)
		if err != nil {
			return nil, err
		}
		first := make([]byte, 1) // not to the end, which must not hide a change
		_, _ = io.ReadFull(file, first)
		total += float64(first[0] - '0')
	}
	if p.Dataset != "" {
		if _, err := env.Files.Fetch(env.Context, p.Dataset); err != nil {
			return nil, err
		}
	}
	if p.Unsteady {
		total += float64(100 * call)
	}
	if p.Fail {
		return nil, errors.New("asked to fail")
	}
	env.Notef("added %v", p.Add)
	result := &data.Table{Columns: []data.Column{data.Numbers("total", total)}}
	if p.Padding > 0 {
		result.Add(data.Texts("padding", strings.Repeat("x", p.Padding)))
	}
	return result, nil
}

// result is a finished run.
type result struct {
	*runner.Run
	plan   *pipelines.Plan
	err    error
	calls  int
	totals []float64 // of the last step
}

func (l *lab) run(text string) result { return l.runUntil(l.Context(), text) }

func (l *lab) runUntil(ctx context.Context, text string) result {
	l.Helper()
	stage := stages.New(stages.Spec[sumParams, sumInputs, *data.Table]{
		Name: "sum", Run: l.sum,
		Check: func(p sumParams, _ stages.Kinds) (stages.Traits, error) {
			return stages.Traits{Random: p.Random, Transient: p.Transient}, nil
		},
	})
	plan, err := pipelines.Compile(pipelines.Source{Path: "n.yaml", Text: []byte(text), Files: l.files}, pipelines.Options{Stages: []*stages.Stage{stage, l.fork(), l.echo()}})
	l.check(err)
	options, last, before := l.options, plan.Steps[len(plan.Steps)-1], l.calls.Load()
	options.Store, err = store.Open(l.dir)
	l.check(err)
	last.Shown = true
	if l.force != "" {
		var steps []*pipelines.Step
		for id := range strings.FieldsSeq(l.force) {
			steps = append(steps, plan.Step(id))
		}
		work := runner.Work{}
		l.check(runner.Force(l.Context(), plan, options, steps, func(targets []int) error {
			first := options
			first.Targets = targets
			run := runner.Start(l.Context(), plan, first)
			err := run.Wait()
			maps.Copy(work, runner.WorkOf(run))
			return err
		}))
		options.Earlier = work
	}
	r := result{Run: runner.Start(ctx, plan, options), plan: plan}
	r.err = r.Wait()
	r.calls = int(l.calls.Load() - before)
	for j := range last.Count {
		if value, err := r.Value(last.First + j); err == nil && value.Table().Column("total") != nil {
			r.totals = append(r.totals, value.Table().Column("total").Numbers[0])
		}
	}
	if options.Mode == runner.Execute {
		runner.Remember(r.Run, "n")
	} else {
		l.Cleanup(func() { l.check(options.Store.Close()) })
		return r
	}
	l.check(options.Store.Close())
	return r
}

func (l *lab) check(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

// expect runs a notebook that must succeed with that many calls of the stage.
func (l *lab) expect(calls int, text string) result {
	l.Helper()
	r := l.run(text)
	l.check(r.err)
	sum := runner.Sum(r.Status())
	if r.calls != calls || sum.Jobs[runner.Ran] != calls || sum.Ended() != sum.Total {
		l.Errorf("want %d calls, got %d and the status %+v for\n%s", calls, r.calls, sum, text)
	}
	return r
}

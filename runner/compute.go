package runner

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages"
)

// A fetcher gives the result of a feeder. A job that is being scheduled uses [Run.shared], which keeps one
// copy for all readers. A job that is made again after the feeder's value was freed uses [Run.restore].
type fetcher func(job int) (data.Value, error)

// compute runs a job's stage. A file is read from the store while its reader runs, so it may prove lost
// only then, as when gc runs meanwhile. The job then starts again, with its inputs restored.
func (r *Run) compute(ctx context.Context, job int, fetch fetcher) outcome {
	if known, found := r.knownFailure(job); found {
		return known
	}
	result := r.attempt(ctx, job, fetch, nil)
	for retries := 3; errors.Is(result.err, store.ErrLost) && retries > 0; retries-- {
		result = r.attempt(ctx, job, r.restore, nil)
	}
	return result
}

// Visit runs a program on the user's terminal in place of a job's own, and keeps nothing; see [stages.Env].
// The run must have ended, with the job's feeders among its targets.
func Visit(r *Run, job int, program []string) error {
	result := r.attempt(r.ctx, job, r.restore, program)
	if errors.Is(result.err, stages.ErrVisited) {
		return nil
	}
	return result.err
}

// attempt runs a job's stage once.
func (r *Run) attempt(ctx context.Context, job int, fetch fetcher, visitor []string) outcome {
	step, setting := r.plan.Lookup(job)
	inputs := make([]data.Value, len(step.Inputs))
	for i, input := range step.Inputs {
		var err error
		inputs[i], err = inputValue(input, step.FeedersOf(job, i), fetch)
		if err != nil {
			return failed(job, err)
		}
	}
	if err := r.files.locateAll(ctx, setting.Datasets); err != nil {
		return failed(job, err)
	}
	if err := r.limits.acquire(ctx, step.Needs); err != nil {
		return failed(job, err)
	}
	defer r.limits.release(step.Needs)

	files := &jobFiles{inputFiles: r.files, setting: setting}
	active, threads := r.begin(job)
	env := &stages.Env{
		Context:    progress.Listen(ctx, active.report),
		Threads:    threads,
		Needs:      step.Needs,
		Files:      files,
		KeyedFiles: setting.Files,
		Project:    r.plan.Project,
		Chunks:     chunks{r},
		Visitor:    visitor,
	}
	if setting.Traits.Random {
		env.Seed = r.plan.Jobs[job].Stream
	}
	if setting.Traits.SeesPoint {
		env.Point = step.Point(job)
	}
	noteHiddenAxes(env, step, inputs)
	value, err := runStage(step.Stage, env, setting.Params, inputs)
	took := r.end(job, active)
	if changed := files.verify(); changed != nil {
		err = changed
	} else if err != nil && ctx.Err() == nil {
		r.rememberFailure(job, err, env.Log)
	}
	if err == nil {
		err = checkKinds(step, value)
	}
	if err != nil {
		result := failed(job, err)
		result.log = env.Log
		return result
	}
	value = passGaps(value, inputs)
	notes := strings.Join(env.Notes, "\n")
	return outcome{state: Ran, value: detach(value, inputs), notes: notes, log: env.Log, took: took}
}

// inputValue is what a stage gets for one input, which is nil if the cell leaves it out.
func inputValue(input pipelines.Input, feeders []int32, fetch fetcher) (data.Value, error) {
	values := make([]data.Value, len(feeders))
	for i, feeder := range feeders {
		result, err := fetch(int(feeder))
		if err != nil {
			return nil, err
		}
		values[i] = input.Source(feeder).Pick(result)
	}
	switch {
	case input.From == nil:
		return nil, nil
	case input.Gathered == nil:
		return values[0], nil
	}
	return gather(input, feeders, values), nil
}

// gather makes one table of the values of some feeders, with the gathered axes as its first columns.
func gather(input pipelines.Input, feeders []int32, values []data.Value) *data.Table {
	// The feeders come in the order of input.From.
	var points []*data.Table
	for _, source := range input.From {
		var rows []int32
		for _, feeder := range feeders {
			if input.Source(feeder) == source {
				rows = append(rows, feeder-int32(source.Step.First))
			}
		}
		points = append(points, table.Pick(table.Select(source.Step.Points, input.Gathered...), rows))
	}
	tables := make([]*data.Table, len(values))
	for i, value := range values {
		tables[i] = data.Details(value)
	}
	return table.Stack(table.Plain(table.Concat(points...)), tables)
}

// noteHiddenAxes says so if a gathered axis has had to leave its name to a column of the results.
func noteHiddenAxes(env *stages.Env, step *pipelines.Step, inputs []data.Value) {
	for i, input := range step.Inputs {
		for k, axis := range input.Gathered {
			if name := inputs[i].Table().Columns[k].Name; name != axis {
				env.Notef("the results have a column %s of their own, so the gathered axis is named %s", axis, name)
			}
		}
	}
}

// passGaps gives a stage's tables a gap if an input had any, since a script sees only the rows that are there.
// A stage that has accounted for the gaps itself says so by a list of its own, which may be empty.
func passGaps(value data.Value, inputs []data.Value) data.Value {
	hasGaps := func(input data.Value) bool {
		t, isTable := input.(*data.Table)
		return isTable && t.HasGaps()
	}
	switch v := value.(type) {
	case *data.Table:
		if v.Gaps == nil && slices.ContainsFunc(inputs, hasGaps) {
			return &data.Table{Columns: v.Columns, Gaps: table.Blank(v, 1)}
		}
	case data.Bundle:
		for name, output := range v {
			v[name] = passGaps(output, inputs)
		}
	}
	return value
}

// runStage turns a panic into an error, so that one stage cannot end the whole run.
func runStage(stage *stages.Stage, env *stages.Env, params any, inputs []data.Value) (value data.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("stage %s has a bug: %v\n%s", stage.Name, cause, debug.Stack())
		}
	}()
	value, err = stage.Run(env, params, inputs...)
	if err == nil {
		err = env.Context.Err() // a stage that was cut short may not know it
	}
	return value, err
}

// checkKinds makes sure that a stage gave what its traits promised.
func checkKinds(step *pipelines.Step, value data.Value) error {
	if value == nil || value.Kind() != step.Output {
		return fmt.Errorf("the stage did not give %s, as it had declared", step.Output)
	}
	for _, output := range step.Outputs {
		part := value.(data.Bundle)[output.Name]
		if part == nil || part.Kind() != output.Kind {
			return fmt.Errorf("the stage did not give %s as its output %s, as it had declared",
				output.Kind, output.Name)
		}
	}
	return nil
}

// detach copies a result that may share memory with an input of the same kind, since the memory of such an
// input is reused once its last reader has ended.
func detach(value data.Value, inputs []data.Value) data.Value {
	if bundle, several := value.(data.Bundle); several {
		detached := data.Bundle{}
		for name, output := range bundle {
			detached[name] = detach(output, inputs)
		}
		return detached
	}
	sameKind := func(input data.Value) bool { return input != nil && input.Kind() == value.Kind() }
	if _, recycled := value.(releaser); recycled && slices.ContainsFunc(inputs, sameKind) {
		value, _ = data.Decode(data.Encode(value)) // what was just encoded decodes
	}
	return value
}

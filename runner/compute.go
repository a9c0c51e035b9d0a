package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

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
	known := r.options.KnownFailures
	if known != nil {
		if earlier, found := known.byKey.Load(r.key(job)); found {
			return earlier.(outcome)
		}
	}
	result := r.attempt(ctx, job, fetch, nil)
	for retries := 3; errors.Is(result.err, store.ErrLost) && retries > 0; retries-- {
		result = r.attempt(ctx, job, r.restore, nil)
	}
	if known != nil && result.wouldRecur {
		known.byKey.Store(r.key(job), result)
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

// attempt runs a job's stage once, when the machine has room for it.
func (r *Run) attempt(ctx context.Context, job int, fetch fetcher, visitor []string) (result outcome) {
	step, setting := r.plan.Lookup(job)
	files := &jobFiles{inputFiles: &r.files, setting: setting}
	active := new(activity)
	env := &stages.Env{
		Context:    progress.Listen(ctx, func(fraction float64) { active.fraction.Store(fraction) }),
		Needs:      step.Needs,
		Files:      files,
		KeyedFiles: setting.Files,
		Project:    r.plan.Project,
		Chunks:     pieces{r.store},
		Visitor:    visitor,
	}
	if setting.Traits.Random {
		env.Seed = r.plan.Jobs[job].Stream
	}
	if setting.Traits.SeesPoint {
		env.Point = step.Point(job)
	}
	inputs, err := inputValues(env, step, job, fetch)
	if err != nil {
		return outcome{err: err}
	}
	result.err = r.withRoom(ctx, step.Needs, func() (err error) {
		active.began = time.Now()
		idle, end := r.begin(job, active)
		defer end()
		env.Threads = min(cmp.Or(step.Needs.Threads, idle), r.options.Threads)
		result.value, err = runStage(step, env, setting.Params, inputs)
		result.took = time.Since(active.began)
		changed := files.close()
		result.wouldRecur = err != nil && cmp.Or(changed, ctx.Err()) == nil && !errors.Is(err, stages.ErrUnavailable)
		return cmp.Or(changed, err)
	})
	if result.err != nil {
		return outcome{err: result.err, log: env.Log, wouldRecur: result.wouldRecur}
	}
	value := finish(result.value, inputs)
	return outcome{state: Ran, value: value, notes: strings.Join(env.Notes, "\n"), log: env.Log, took: result.took}
}

// inputValues gives what a stage gets for each input, which is nil if the cell leaves it out.
func inputValues(env *stages.Env, step *pipelines.Step, job int, fetch fetcher) ([]data.Value, error) {
	inputs := make([]data.Value, len(step.Inputs))
	for i, input := range step.Inputs {
		feeders := step.FeedersOf(job, i)
		var gathered []*data.Table
		for _, feeder := range feeders {
			result, err := fetch(int(feeder))
			if err != nil {
				return nil, blame(int(feeder), err)
			}
			inputs[i] = input.Source(feeder).Pick(result)
			if input.Gathered != nil {
				gathered = append(gathered, data.Details(inputs[i]))
			}
		}
		if input.Gathered != nil {
			inputs[i] = gather(env, input, feeders, gathered)
		}
	}
	return inputs, nil
}

// gather makes one table of the tables of some feeders, with the gathered axes as its first columns.
func gather(env *stages.Env, input pipelines.Input, feeders []int32, tables []*data.Table) *data.Table {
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
	stacked := table.Stack(table.Plain(table.Concat(points...)), tables)
	for i, axis := range input.Gathered {
		if name := stacked.Columns[i].Name; name != axis {
			env.Notef("the results have a column %s of their own, so the gathered axis is named %s", axis, name)
		}
	}
	return stacked
}

// finish completes the result of a stage, or each of its outputs.
//
// A table gets a gap if an input had any, since a script sees only the rows that are there. A stage that has
// accounted for the gaps itself says so by a list of its own, which may be empty.
//
// A value is copied if it may share memory with an input of the same kind, since the memory of such an
// input is reused once its last reader has ended.
func finish(value data.Value, inputs []data.Value) data.Value {
	if bundle, several := value.(data.Bundle); several {
		finished := data.Bundle{}
		for name, output := range bundle {
			finished[name] = finish(output, inputs)
		}
		return finished
	}
	for _, input := range inputs {
		if input == nil || input.Kind() != value.Kind() {
			continue
		}
		switch v := value.(type) {
		case *data.Table:
			if v.Gaps == nil && input.Table().HasGaps() {
				return &data.Table{Columns: v.Columns, Gaps: table.Blank(v, 1)}
			}
		case releaser:
			copied, _ := data.Decode(data.Encode(value)) // what was just encoded decodes
			return copied
		}
	}
	return value
}

// runStage makes sure that a stage gives what its traits promised. It turns a panic into an error, so that one
// stage cannot end the whole run.
func runStage(step *pipelines.Step, env *stages.Env, params any, inputs []data.Value) (value data.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("stage %s has a bug: %v\n%s", step.Stage.Name, cause, debug.Stack())
		}
	}()
	value, err = step.Stage.Run(env, params, inputs...)
	// A stage that was cut short may not know it.
	err = cmp.Or(err, env.Context.Err(), checkKind(value, step.Output, "its result"))
	bundle, _ := value.(data.Bundle)
	for _, output := range step.Outputs {
		err = cmp.Or(err, checkKind(bundle[output.Name], output.Kind, "its output "+output.Name))
	}
	return value, err
}

func checkKind(value data.Value, declared data.Kind, role string) error {
	if value == nil || value.Kind() != declared {
		return fmt.Errorf("the stage did not give %s as %s, as it had declared", declared, role)
	}
	return nil
}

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

// compute runs a job's stage, unless [Options.KnownFailures] says that it would fail.
//
// An input of the kind file stays in the store, and the stage reads it from there. So the stage may find it gone,
// as when gc runs meanwhile. The job then starts again, once its inputs have been made anew.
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

// RunInteractive runs a program on the user's terminal in place of a job's own, and keeps nothing; see [stages.Env].
// The run must have ended, with the job's feeders among its targets.
func RunInteractive(r *Run, job int, program []string) error {
	result := r.attempt(r.ctx, job, r.restore, program)
	if errors.Is(result.err, stages.ErrInteractive) {
		return nil
	}
	return result.err
}

// attempt runs a job's stage once, when the machine has room for it.
func (r *Run) attempt(ctx context.Context, job int, fetch fetcher, interactive []string) (result outcome) {
	step, setting := r.plan.Lookup(job)
	files := &jobFiles{inputFiles: &r.files, setting: setting}
	active := new(activity)
	env := &stages.Env{
		Context:     progress.Listen(ctx, func(fraction float64) { active.fraction.Store(fraction) }),
		Needs:       step.Needs,
		Files:       files,
		KeyedFiles:  setting.Files,
		Project:     r.plan.Project,
		Chunks:      pieces{r.store},
		Interactive: interactive,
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

// finish completes the result of a stage, or each of its outputs.
//
// A table gets a gap (see [data.Table]) if an input had any, since a script sees only the rows that are there.
// A stage that has dealt with the gaps itself says so by setting Gaps, if only to a table without rows.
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

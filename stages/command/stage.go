// Package command runs a shell command, in any language, as a cached step.
//
// The command sees a scratch folder with copies of its files and inputs, and a
// small environment. What it can see is in the job's key, so a forgotten file
// is a failure instead of a stale result.
package command

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"time"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/stages"
)

// Params are the parameters of the command stage.
type Params struct {
	Run         string            `doc:"The shell command, which sh runs until a line fails." required:"true"`
	Files       []stages.File     `doc:"The scripts, data and lock files to copy into the scratch folder."`
	Writes      string            `doc:"The file in which the command leaves its result." required:"true"`
	Kind        string            `doc:"What that file holds." oneof:"table,network,two-mode,cascades,scores,partition"`
	Directed    *bool             `doc:"Whether the links or scores in that file have a direction, if the file does not show it."`
	InputFormat string            `doc:"The format of the inputs, each of which is written as NAME.csv or NAME.arrow." oneof:"csv,arrow"`
	Env         []string          `doc:"Environment variables to pass through; a change in one reruns the command."`
	Programs    []string          `doc:"Programs on the PATH, such as python3; a change in one reruns the command."`
	Timeout     time.Duration     `doc:"How long the command may take; 0s sets no limit." unkeyed:"true"`
	Variables   map[string]string `doc:"Any other parameter becomes an environment variable of the same name." extra:"true"`
}

type inputs struct {
	Network   *data.Network   `optional:"true" doc:"Written with the columns source, target and weight."`
	TwoMode   *data.TwoMode   `optional:"true" doc:"Written with the columns source, target and weight."`
	Cascades  *data.Cascades  `optional:"true" doc:"Written with the columns cascade, node and time."`
	Scores    *data.Scores    `optional:"true" doc:"Written with the columns source, target and score."`
	Partition *data.Partition `optional:"true" doc:"Written with the columns node and community."`
	Table     *data.Table     `optional:"true" doc:"Written with its own columns."`
	Truth     data.Value      `optional:"true" doc:"A second value of any kind, to compare with."`
}

// Stage runs a shell command.
var Stage = stages.New(stages.Spec[Params, inputs, data.Value]{
	Name:     "command",
	Doc:      "Runs a shell command in a scratch folder, and reads the file that it writes.",
	Defaults: Params{Kind: string(data.KindTable), InputFormat: "csv"},
	Check:    check,
	Run:      run,
})

func check(p Params, inputs stages.Kinds) (stages.Traits, error) {
	if err := p.checkPaths(inputs); err != nil {
		return stages.Traits{}, err
	}
	ambient, err := p.ambient()
	return stages.Traits{Random: true, Output: data.Kind(p.Kind), Ambient: ambient}, err
}

func run(env *stages.Env, p Params, in inputs) (data.Value, error) {
	dir, err := newScratch()
	if err != nil {
		return nil, err
	}
	defer dir.remove()
	if err := dir.fill(env.Files, p, in); err != nil {
		return nil, err
	}
	ctx := env.Context
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, p.Timeout, fmt.Errorf("ran past its timeout of %v", p.Timeout))
		defer cancel()
	}
	var stderr tail
	err = runShell(ctx, p.Run, string(dir), p.environment(string(dir), env.Seed), &stderr)
	switch {
	case env.Context.Err() != nil:
		return nil, env.Context.Err()
	case err != nil:
		return nil, fmt.Errorf("the command %w%s", err, stderr.quote())
	}
	content, err := dir.read(p.Writes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the command did not write %s%s", p.Writes, stderr.quote())
	} else if err != nil {
		return nil, err
	}
	if p.Directed == nil && path.Ext(p.Writes) == "."+p.InputFormat && in.directed(data.Kind(p.Kind)) {
		p.Directed = new(true)
		env.Notef("%s: taken as directed, like the input; directed: false says otherwise", p.Writes)
	}
	value, summary, err := formats.Read(p.Writes, content, data.Kind(p.Kind), formats.Options{Directed: p.Directed})
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, stderr.quote())
	}
	for _, note := range summary.Notes {
		env.Notef("%s: %s", p.Writes, note)
	}
	return in.complete(value), nil
}

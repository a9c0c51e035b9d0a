package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/process"
)

// Run runs a command once, with no notebook and no cache, and returns what it writes. Each
// input arrives as a file of its name. Only a notebook can supply Files and Datasets.
func Run(ctx context.Context, p Params, named map[string]data.Value) (data.Value, error) {
	if len(p.Files)+len(p.Datasets) > 0 {
		return nil, errors.New("files and datasets need a notebook; pass them as inputs")
	}
	p.InputFormat = cmp.Or(p.InputFormat, "csv")
	if _, err := check(p, nil); err != nil {
		return nil, err
	}
	return run(&stages.Env{Context: ctx}, p, inputs{named})
}

// run does one job: it fills a scratch folder, runs the command there, and reads what the command wrote.
func run(env *stages.Env, p Params, in inputs) (result data.Value, err error) {
	env.Project = cmp.Or(env.Project, new(stages.Project)) // a Go program has no notebook
	scratch, err := process.NewScratch()
	if err != nil {
		return nil, err
	}
	defer process.Remove(scratch)
	dir := folder(scratch)
	if err := cmp.Or(p.checkSoftware(env.Project), dir.fill(env, p, in)); err != nil {
		return nil, err
	}
	if env.Interactive != nil {
		return nil, cmp.Or(p.runInteractive(env, dir), stages.ErrInteractive)
	}
	ctx := env.Context
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, p.Timeout, fmt.Errorf("ran past its timeout of %v", p.Timeout))
		defer cancel()
	}

	output, err := process.Run(ctx, p.command(env, dir, p.Run))
	mask := p.mask(scratch)
	env.Log = stages.Log{Stdout: mask(logged(output.Stdout)), Stderr: mask(logged(output.Stderr))}
	if err != nil {
		err = fmt.Errorf("the command %w", err)
	} else if result, err = dir.results(env, p, in); err == nil {
		return result, nil
	}
	message := err.Error() + shown("standard output", output.Stdout) + shown("standard error", output.Stderr)
	return nil, cmp.Or(env.Context.Err(), errors.New(mask(message)))
}

// runInteractive runs the user's program where the command would run, with the user's terminal.
func (p Params) runInteractive(env *stages.Env, dir folder) error {
	p.Env = append(slices.Clip(p.Env), "TERM")
	command := p.command(env, dir, "exec "+quote(env.Interactive...))
	command.Stdin = os.Stdin
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	return command.Run()
}

// checkSoftware makes sure that the notebook's path folders and the listed programs are there, or other software
// would run in their place. Planning does not, since results from a cache need neither.
func (p Params) checkSoftware(project *stages.Project) error {
	for _, folder := range project.PathFolders() {
		if _, err := os.Stat(folder); err != nil {
			return fmt.Errorf("environment: the path folder %s does not exist; install the software there first", folder)
		}
	}
	for _, name := range p.Programs {
		_, err := os.Stat(name)
		isFile := err == nil && filepath.IsAbs(name)
		// A launcher's programs may lie in a container.
		if !isFile && project.Environment.Launcher == "" && p.machine(project, nil).Find(name) == "" {
			return fmt.Errorf("programs: found no program %q in %s", name, p.searchPath(project))
		}
	}
	return nil
}

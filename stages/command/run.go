package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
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
	kinds := stages.Kinds{}
	for name, value := range named {
		kinds[name] = value.Kind()
	}
	if _, err := check(p, kinds); err != nil {
		return nil, err
	}
	return run(&stages.Env{Context: ctx, Threads: 1}, p, inputs{named})
}

// run does one job: it fills a scratch folder, runs the command there, and reads what the command wrote.
func run(env *stages.Env, p Params, in inputs) (data.Value, error) {
	if env.Project == nil { // the caller is a Go program, with no notebook
		env.Project = new(stages.Project)
	}
	if err := p.checkSoftware(env.Project); err != nil {
		return nil, err
	}
	scratch, err := process.NewScratch()
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	dir := folder(scratch.Dir)
	if err := dir.fill(env, p, in); err != nil {
		return nil, err
	}
	if env.Visitor != nil {
		return nil, cmp.Or(p.visit(env, scratch.Dir), stages.ErrVisited)
	}
	command, err := p.command(env, scratch.Dir, shell(p.Run))
	if err != nil {
		return nil, err
	}
	ctx := env.Context
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, p.Timeout, fmt.Errorf("ran past its timeout of %v", p.Timeout))
		defer cancel()
	}

	output, err := command.Run(ctx)
	mask := p.mask(scratch.Dir)
	env.Log.Stdout = mask(logged(output.Stdout, loggedLines, ""))
	env.Log.Stderr = mask(logged(output.Stderr, loggedLines, ""))
	var result data.Value
	if err == nil {
		result, err = dir.results(env, p, in)
	}
	if err != nil {
		message := err.Error() + shown("standard output", output.Stdout) + shown("standard error", output.Stderr)
		return nil, cmp.Or(env.Context.Err(), errors.New(mask(message)))
	}
	return result, nil
}

// visit runs the user's program where the command would run, with the user's terminal.
func (p Params) visit(env *stages.Env, dir string) error {
	p.Env = append(slices.Clip(p.Env), "TERM")
	command, err := p.command(env, dir, shell("exec "+quote(env.Visitor...)))
	if err != nil {
		return err
	}
	attached := exec.Command(command.Args[0], command.Args[1:]...)
	attached.Dir = command.Dir
	attached.Env = command.Env
	attached.Stdin = os.Stdin
	attached.Stdout = os.Stdout
	attached.Stderr = os.Stderr
	return attached.Run()
}

// checkSoftware makes sure that the notebook's path folders and the listed programs are there, or other software
// would run in their place. Planning does not, since results from a cache need neither.
func (p Params) checkSoftware(project *stages.Project) error {
	for i, folder := range project.PathFolders() {
		if _, err := os.Stat(folder); err != nil {
			return fmt.Errorf("environment: the path folder %s does not exist; install the software there first",
				project.Environment.Path[i])
		}
	}
	if project.Environment.Launcher != "" { // its programs may lie in a container
		return nil
	}
	for _, name := range p.Programs {
		_, err := os.Stat(name)
		if p.machine(project, nil).Find(name) == "" && (err != nil || !filepath.IsAbs(name)) {
			return fmt.Errorf("programs: found no program %q in %s", name, p.searchPath(project))
		}
	}
	return nil
}

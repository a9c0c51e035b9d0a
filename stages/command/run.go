package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command/internal/process"
)

// How many lines of each stream are kept in the log, and shown in a failure's message.
const (
	loggedLines = 200
	shownLines  = 30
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
	if err := p.checkPrograms(env.Project); err != nil {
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

	output, err := p.execute(env, scratch.Dir)
	env.Log.Stdout = logged(output.Stdout)
	env.Log.Stderr = logged(output.Stderr)
	if env.Context.Err() != nil {
		return nil, env.Context.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("the command %w%s", err, shown(output))
	}
	result, err := dir.results(env, p, in)
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, shown(output))
	}
	return result, nil
}

// checkPrograms makes sure that the programs which the parameters list are there. Planning
// does not, since results from a cache need none. Behind a launcher it cannot be told.
func (p Params) checkPrograms(project *stages.Project) error {
	if project.Environment.Launcher != "" {
		return nil
	}
	for _, name := range p.Programs {
		if _, found := p.machine(project, nil).Find(name); !found {
			return fmt.Errorf("programs: found no program %q in %s", name, p.searchPath(project))
		}
	}
	return nil
}

// execute runs the command. An error completes the sentence "the command …".
func (p Params) execute(env *stages.Env, scratch string) (process.Output, error) {
	parsed, err := parse(env.Project, p.Run)
	if err != nil {
		return process.Output{}, errors.New("cannot be read: " + err.Error())
	}
	command, err := shellCommand(env.Project, parsed.Guarded, scratch, p.variables(env, scratch))
	if err != nil {
		return process.Output{}, fmt.Errorf("could not start: %w", err)
	}
	ctx := env.Context
	if p.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, p.Timeout, fmt.Errorf("ran past its timeout of %v", p.Timeout))
		defer cancel()
	}
	return command.Run(ctx)
}

func logged(tail process.Tail) string {
	lines := tail.Lines(loggedLines)
	if lines == nil {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}

// shown quotes the end of both streams, to follow an error.
func shown(output process.Output) string {
	return indented("standard output", output.Stdout) + indented("standard error", output.Stderr)
}

func indented(title string, tail process.Tail) string {
	lines := tail.Lines(shownLines)
	if lines == nil {
		return ""
	}
	return "\n" + title + ":\n  " + strings.Join(lines, "\n  ")
}

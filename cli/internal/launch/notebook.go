// Package launch holds what the commands that run jobs share. It turns their flags into a compiled
// notebook and an open cache, shows a run's progress, and publishes its report.
// Start at [OpenNotebook], [WithRunner] and [Summary].
package launch

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/experiments"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

// A Notebook is a plan, and how the user asked for it.
type Notebook struct {
	*pipelines.Plan
	// Arguments make its report again, from the folder where the user is.
	Arguments []string
	// Identity tells it from other notebooks in the cache's history.
	Identity string
	// Origin and Part say where it belongs in a report folder.
	Origin reports.Origin
	Part   reports.Part
}

// OpenNotebook compiles the file that a command names, or else the experiment of that name.
func OpenNotebook(c *cli.Context, all []*stages.Stage) (Notebook, error) {
	path, err := usage.OneArgument(c)
	if err != nil {
		return Notebook{}, err
	}
	return Open(c, all, path)
}

// Open is like [OpenNotebook] for a command that has other arguments too.
func Open(c *cli.Context, all []*stages.Stage, path string) (Notebook, error) {
	source, err := pipelines.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && slices.Contains(experiments.Names(), path) {
		opened, err := OpenExperiments(c, all, []string{path})
		if err != nil {
			return Notebook{}, err
		}
		return opened[0], nil
	}
	if err != nil {
		return Notebook{}, err
	}
	options, err := CompileOptions(c, all)
	if err != nil {
		return Notebook{}, err
	}
	plan, err := pipelines.Compile(source, options)
	if err == nil && c.IsSet("only") {
		err = plan.Only(c.StringSlice("only")...)
	}
	if err != nil {
		return Notebook{}, err
	}
	return FromFile(path, plan, options), nil
}

// FromFile describes a plan that was compiled, with those options, from the file at a path.
func FromFile(path string, plan *pipelines.Plan, options pipelines.Options) Notebook {
	shown := path
	if filepath.IsAbs(path) { // a report gets passed around, and need not tell where it was made
		shown = reports.Relative(".", path)
	}
	if strings.HasPrefix(shown, "-") {
		shown = "./" + shown
	}
	absolute, _ := filepath.Abs(path)
	return Notebook{
		Plan:      plan,
		Arguments: append([]string{"run", shown}, overrides(plan, options)...),
		Identity:  absolute,
		Origin:    reports.Origin{File: path},
	}
}

// overrides are the flags that made a plan differ from its notebook.
func overrides(plan *pipelines.Plan, options pipelines.Options) []string {
	var words []string
	if options.Quick {
		words = append(words, "--quick")
	}
	if options.Seed != nil {
		words = append(words, "--seed", strconv.Itoa(*options.Seed))
	}
	for _, param := range plan.Params {
		if param.Overridden {
			words = append(words, "--set", param.Name+"="+param.Value)
		}
	}
	return words
}

// Command is the shell command that makes the notebook's report again.
func (n Notebook) Command() string { return ShellCommand(n.Arguments) }

// ShellCommand spells a call of reweave for a POSIX shell.
func ShellCommand(arguments []string) string {
	words := []string{"reweave"}
	for _, word := range arguments {
		words = append(words, spell.ShellWord(word))
	}
	return strings.Join(words, " ")
}

// DryRun finds which of a notebook's jobs are cached, and runs none.
func (n Notebook) DryRun(ctx context.Context, options runner.Options) (*runner.Run, error) {
	return runner.Preview(ctx, n.Plan, options)
}

// OnNotebook makes the action of a command whose one argument is a notebook, and that uses the cache.
func OnNotebook(all []*stages.Stage, action func(*cli.Context, Notebook, runner.Options) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		n, err := OpenNotebook(c, all)
		if err != nil {
			return err
		}
		return WithRunner(c, func(options runner.Options) error { return action(c, n, options) })
	}
}

// WithRunner opens the cache for as long as use takes, and commits it whatever happens.
func WithRunner(c *cli.Context, use func(runner.Options) error) error {
	cache, err := OpenCache(c)
	if err != nil {
		return err
	}
	err = use(runOptions(c, cache))
	return cmp.Or(err, cache.Close())
}

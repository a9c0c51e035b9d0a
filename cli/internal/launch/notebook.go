// Package launch holds what the commands that run jobs share. It turns their flags into a compiled
// notebook and an open cache, shows a run's progress, and publishes its report.
// Start at [Open], [WithCache], [Run] and [Summary].
package launch

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/experiments"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/stages"
)

// A Notebook is a plan, and how the user asked for it.
type Notebook struct {
	*pipelines.Plan
	// Arguments make its report again, from the folder where the user is: a command, a file or a name, and flags.
	Arguments []string
	// Identity tells it from other notebooks in the cache's history.
	Identity string
	// Origin and Part say where it belongs in a report folder.
	Origin reports.Origin
	Part   reports.Part
}

// Open compiles the file at a path, or else the experiment of that name.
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
	absolute, _ := filepath.Abs(path)
	return Notebook{
		Plan:      plan,
		Arguments: RunArguments(shown, overrides(plan, options)),
		Identity:  absolute,
		Origin:    reports.Origin{File: path},
	}
}

// RunArguments are those of "reweave run", for the file at a path and some flags.
func RunArguments(path string, flags []string) []string {
	if strings.HasPrefix(path, "-") { // it would be taken for a flag
		path = "./" + path
	}
	return append([]string{"run", path}, flags...)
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

package cli

import (
	"errors"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/experiments"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

// notebook is a plan, and how the user asked for it.
type notebook struct {
	*pipelines.Plan
	// command regenerates its report, and holds no path of this machine.
	command []string
	// identity tells it from other notebooks in the cache's history.
	identity string
}

// openNotebook compiles the file that a command names, or else the experiment of that name.
func openNotebook(c *cli.Context, all stageSet) (notebook, error) {
	path, err := oneArgument(c)
	if err != nil {
		return notebook{}, err
	}
	source, err := pipelines.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && slices.Contains(experiments.Names(), path) {
		opened, err := openExperiments(c, all, []string{path})
		if err != nil {
			return notebook{}, err
		}
		return opened[0], nil
	} else if err != nil {
		return notebook{}, err
	}
	options, err := compileOptions(c, all)
	if err != nil {
		return notebook{}, err
	}
	plan, err := pipelines.Compile(source, options)
	if err == nil && c.IsSet("only") {
		err = plan.Only(c.StringSlice("only")...)
	}
	absolute, _ := filepath.Abs(path)
	if path = filepath.Base(path); strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return notebook{plan, commandLine(options, plan, "run", path), absolute}, err
}

func commandLine(options pipelines.Options, plan *pipelines.Plan, words ...string) []string {
	if plan == nil {
		return nil
	}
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

var shellSafe = regexp.MustCompile(`^[\w./=:,+@-]+$`)

func (n notebook) shellCommand() string {
	words := []string{"reweave"}
	for _, word := range n.command {
		if !shellSafe.MatchString(word) {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// withRunner opens the cache for as long as use takes, and commits it whatever happens.
func withRunner(c *cli.Context, use func(runner.Options) error) error {
	cache, err := openCache(c)
	if err != nil {
		return err
	}
	err = use(runOptions(c, cache))
	if closing := cache.Close(); err == nil {
		return closing
	}
	return err
}

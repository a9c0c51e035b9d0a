package launch

import (
	"runtime"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

// CommonFlags are those of every command that runs jobs.
func CommonFlags() []cli.Flag {
	return []cli.Flag{
		&cli.IntFlag{
			Name:        "jobs",
			Aliases:     []string{"j"},
			Usage:       "run on `N` threads",
			DefaultText: "all cores",
			Base:        10,
			Action:      limitThreads,
		},
		&cli.IntFlag{
			Name:        "seed",
			Usage:       "derive random draws from `N`",
			DefaultText: "the notebook's, or 1",
			Base:        10,
		},
		CacheFlag(),
	}
}

func limitThreads(_ *cli.Context, n int) error {
	if n < 1 || n > 4096 {
		return usage.Errorf("--jobs needs a number from 1 to 4096, not %d", n)
	}
	runtime.GOMAXPROCS(n)
	return nil
}

// WholeNotebookFlags are those of every command that reads a notebook.
func WholeNotebookFlags() []cli.Flag {
	return append([]cli.Flag{
		usage.Switch("quick", "apply the notebook's quick overrides"),
		&cli.StringSliceFlag{Name: "set", Usage: "override a param, as `NAME=VALUE`", KeepSpace: true},
	}, CommonFlags()...)
}

// NotebookFlags add --only, for the commands that can take a part of a notebook.
func NotebookFlags() []cli.Flag {
	only := &cli.StringSliceFlag{Name: "only", Usage: "take only the cell with this `ID`, and what it needs"}
	return append(WholeNotebookFlags(), only)
}

// CompileOptions reads the flags that change what a notebook means.
func CompileOptions(c *cli.Context, all []*stages.Stage) (pipelines.Options, error) {
	options := pipelines.Options{Stages: all, Quick: c.Bool("quick"), Set: map[string]string{}}
	if c.IsSet("seed") {
		options.Seed = new(c.Int("seed"))
	}
	for _, pair := range c.StringSlice("set") {
		name, value, ok := strings.Cut(pair, "=")
		if !ok {
			return options, usage.Errorf("--set needs NAME=VALUE, not %q", pair)
		}
		options.Set[name] = value
	}
	return options, nil
}

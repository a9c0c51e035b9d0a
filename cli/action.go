package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/runner"
)

// A notebooksAction is what a command does with some notebooks, while the cache is open.
type notebooksAction func(*cli.Context, []launch.Notebook, runner.Options) error

// onNotebooks compiles the notebooks that some of a command's arguments name, and then acts on them.
func (all stageSet) onNotebooks(paths func(cli.Args) []string, act notebooksAction) cli.ActionFunc {
	return func(c *cli.Context) error {
		var notebooks []launch.Notebook
		for _, path := range paths(c.Args()) {
			n, err := launch.Open(c, all, path)
			if err != nil {
				return err
			}
			notebooks = append(notebooks, n)
		}
		return launch.WithCache(c, func(options runner.Options) error { return act(c, notebooks, options) })
	}
}

// onNotebook is like onNotebooks, for a command whose first argument is its only notebook.
func (all stageSet) onNotebook(act func(*cli.Context, launch.Notebook, runner.Options) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		n, err := launch.Open(c, all, c.Args().First())
		if err != nil {
			return err
		}
		return launch.WithCache(c, func(options runner.Options) error { return act(c, n, options) })
	}
}

// runJobs runs a notebook's jobs on this machine, and shows their progress.
func runJobs(c *cli.Context, n launch.Notebook, options runner.Options) (*runner.Run, error) {
	run, err := launch.Run(c, n.Name(), n.Plan, options)
	return run, withShellHints(n, err)
}

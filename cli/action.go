package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/pipelines"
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
		return launch.WithRunner(c, func(options runner.Options) error { return act(c, notebooks, options) })
	}
}

// A cellAction is what a command does with a stage cell of a notebook, while the cache is open.
type cellAction func(*cli.Context, launch.Notebook, *pipelines.Step, runner.Options) error

// onCell acts on the stage cell that a command's first two arguments name.
func (all stageSet) onCell(act cellAction) cli.ActionFunc {
	return func(c *cli.Context) error {
		n, err := launch.Open(c, all, c.Args().First())
		if err != nil {
			return err
		}
		step, err := findStep(n.Plan, c.Args().Get(1))
		if err != nil {
			return err
		}
		return launch.WithRunner(c, func(options runner.Options) error { return act(c, n, step, options) })
	}
}

// runJobs runs a notebook's jobs on this machine, and shows their progress.
func runJobs(c *cli.Context, n launch.Notebook, options runner.Options) (*runner.Run, error) {
	run := runner.Start(c.Context, n.Plan, options)
	launch.ShowProgress(c.App.ErrWriter, n.Name(), run)
	return run, withShellHints(n, run.Wait())
}

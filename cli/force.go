package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

func forceFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name:  "force",
		Usage: "remove the results of the stage cell with this `ID`, and compute them again",
	}
}

// force removes the results of the cells that --force names. It returns the work that it took to find them.
func force(c *cli.Context, n launch.Notebook, options runner.Options) (runner.Work, error) {
	var work runner.Work
	steps, err := forcedSteps(c, n.Plan)
	if err != nil || steps == nil {
		return work, err
	}
	if err := checkExecutor(c); err != nil { // a mistake in the flags must remove nothing
		return work, err
	}
	err = runner.Force(c.Context, n.Plan, options, steps, func(targets []int) error {
		options.Targets = targets
		offloaded, err := offload(c, n, options)
		if err != nil {
			return err
		}
		run := runner.Start(c.Context, n.Plan, options)
		launch.ShowProgress(c.App.ErrWriter, n.Name(), run)
		work.Add(offloaded)
		work.Add(runner.WorkOf(run))
		return run.Wait()
	})
	return work, err
}

// forcedSteps finds the steps that --force names.
func forcedSteps(c *cli.Context, plan *pipelines.Plan) ([]*pipelines.Step, error) {
	var steps []*pipelines.Step
	for _, id := range c.StringSlice("force") {
		step, err := findStep(plan, id)
		if err != nil {
			return nil, err
		}
		if step.Cell().Skipped {
			return nil, usage.Errorf("--only leaves out %s, so it cannot be forced", id)
		}
		steps = append(steps, step)
	}
	return steps, nil
}

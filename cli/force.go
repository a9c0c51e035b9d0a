package cli

import (
	"maps"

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

// force removes the results of the cells that --force names.
// It adds to options.Earlier the work that it took to find them.
func force(c *cli.Context, n launch.Notebook, options runner.Options) error {
	var steps []*pipelines.Step
	for _, id := range c.StringSlice("force") {
		step, err := findStep(n.Plan, id)
		if err != nil {
			return err
		}
		if step.Cell().Skipped {
			return usage.Errorf("--only leaves out %s, so it cannot be forced", id)
		}
		steps = append(steps, step)
	}
	if steps == nil {
		return nil
	}
	return runner.Force(c.Context, n.Plan, options, steps, func(targets []int) error {
		options.Targets = targets
		if err := runOnCluster(c, n, options); err != nil {
			return err
		}
		run, err := runJobs(c, n, options)
		maps.Copy(options.Earlier, runner.WorkOf(run))
		return err
	})
}

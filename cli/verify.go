package cli

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/runner"
)

func verifyCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "recompute a notebook, and fail if anything differs from the cache",
		ArgsUsage: "FILE",
		Flags:     launch.NotebookFlags(),
		Action:    launch.OnNotebook(all, verifyNotebook),
	}
}

func verifyNotebook(c *cli.Context, n launch.Notebook, options runner.Options) error {
	options.Mode = runner.Verify
	run := runner.Start(c.Context, n.Plan, options)
	launch.ShowProgress(c.App.ErrWriter, n.Name(), run)
	if err := run.Wait(); err != nil {
		return err
	}
	return printVerified(c.App.Writer, n.Path, run)
}

// printVerified says what was compared, and what was not.
func printVerified(w io.Writer, path string, run *runner.Run) error {
	steps := run.Status()
	sum := runner.Sum(steps)
	if sum.Jobs[runner.Confirmed] == 0 {
		return fmt.Errorf("the cache held no result of %s to compare with; run it, and then verify", path)
	}
	fmt.Fprintf(w, "%s recomputed, and equal to the cache\n", spell.Count(sum.Jobs[runner.Confirmed], "result"))
	for _, s := range steps {
		if n := s.Jobs[runner.Ran]; n > 0 {
			fmt.Fprintf(w, "not compared: %s of %s, which the cache did not hold\n",
				spell.Count(n, "result"), s.Step.ID)
		}
	}
	if n := sum.Jobs[runner.Unavailable]; n > 0 {
		fmt.Fprintf(w, "not compared: %s, for lack of data\n", spell.Count(n, "result"))
	}
	return nil
}

package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

func verifyCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "recompute a notebook, and fail if anything differs from the cache",
		ArgsUsage: "FILE",
		Flags:     append(launch.NotebookFlags(), withinFlag()),
		Action:    all.onNotebook(verifyNotebook),
	}
}

// verifyNotebook says what it compared, and what it did not.
func verifyNotebook(c *cli.Context, n launch.Notebook, options runner.Options) error {
	options.Mode = runner.Verify
	options.Within = c.Float64("within")
	run, err := runJobs(c, n, options)
	if err != nil {
		return err
	}
	w := c.App.Writer
	steps := run.Status()
	sum := runner.Sum(steps)
	if sum.Jobs[runner.Confirmed] == 0 {
		return fmt.Errorf("the cache held no result of %s to compare with; run it, and then verify", n.Path)
	}
	fmt.Fprintf(w, "%s recomputed, and equal to the cache\n", spell.Count(sum.Jobs[runner.Confirmed], "result"))
	printRounded(w, run.Progress().Rounded, options.Within)
	for _, s := range steps {
		printUncompared(w, n.Plan, s.Step, run)
	}
	if lacking := sum.Jobs[runner.Unavailable]; lacking > 0 {
		fmt.Fprintf(w, "not compared: %s, for lack of data\n", spell.Count(lacking, "result"))
	}
	return nil
}

// printUncompared says why some of a step's results were not compared.
func printUncompared(w io.Writer, plan *pipelines.Plan, step *pipelines.Step, run *runner.Run) {
	counts := map[string]int{} // by reason
	for job := step.First; job < step.First+step.Count; job++ {
		_, setting := plan.Lookup(job)
		for _, output := range setting.Traits.Unverified {
			counts[strings.TrimSuffix(step.ID+"."+output, ".")+", which the notebook marks as unverified"]++
		}
		switch {
		case run.State(job) != runner.Ran || slices.Contains(setting.Traits.Unverified, ""):
		case setting.Traits.Transient && !step.Shown:
			counts[step.ID+", which by design are never stored; what is computed from them is compared"]++
		default:
			counts[step.ID+", which the cache did not hold"]++
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(w, "not compared: %s of %s\n", spell.Count(counts[reason], "result"), reason)
	}
}

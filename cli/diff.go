package cli

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data/diff"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/reports"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name: "diff", Usage: "compare two report folders, and fail if their results differ", ArgsUsage: "OLD NEW",
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "top", Value: 20, Usage: "list the `N` largest moves", Base: 10},
			withinFlag(),
		},
		Action: func(c *cli.Context) error {
			before, after := c.Args().Get(0), c.Args().Get(1)
			within := c.Float64("within")
			comparison, err := reports.Compare(before, after, within)
			if err != nil {
				return usage.Error{Err: err} // status 1 means that they differ
			}
			printRounded(c.App.Writer, comparison.Rounded, within)
			if comparison.Same() {
				fmt.Fprintln(c.App.Writer, "the same verdicts and results")
				return nil
			}
			printComparison(c.App.Writer, comparison, max(c.Int("top"), 0))
			return fmt.Errorf("%s and %s differ", before, after)
		},
	}
}

func printComparison(w io.Writer, c *reports.Comparison, top int) {
	fmt.Fprintln(w, spell.Count(len(c.Verdicts), "verdict"), "changed")
	launch.PrintChanges(w, c.Verdicts)
	if len(c.Moves) > 0 {
		fmt.Fprintln(w, spell.Count(len(c.Moves), "number"), "moved; the largest moves for their size:")
	}
	for _, m := range c.Moves[:min(len(c.Moves), top)] {
		fmt.Fprintf(w, "  %s: %.6g → %.6g (%+.3g)\n", m.Place, m.Old, m.New, m.New-m.Old)
	}
	if len(c.Others) > 0 {
		fmt.Fprintln(w, "other differences:")
	}
	for _, other := range c.Others {
		fmt.Fprintln(w, " ", other)
	}
}

func withinFlag() cli.Flag {
	return &cli.Float64Flag{
		Name: "within", Value: diff.Rounding, Usage: "count a relative difference up to `R` as rounding",
		Action: func(_ *cli.Context, within float64) error {
			if !(within >= 0 && within < 1) {
				return usage.Errorf("--within needs a share from 0 to below 1, such as 1e-6, not %g", within)
			}
			return nil
		},
	}
}

func printRounded(w io.Writer, numbers int, within float64) {
	if numbers > 0 {
		fmt.Fprintf(w, "%s moved within %g (relative), which counts as rounding\n", spell.Count(numbers, "number"), within)
	}
}

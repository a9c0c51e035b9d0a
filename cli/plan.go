package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/runner"
)

func planCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name:      "plan",
		Usage:     "say what would run and why, and run nothing",
		ArgsUsage: "FILE",
		Flags:     launch.NotebookFlags(),
		Action:    all.onNotebook(showPlan),
	}
}

// showPlan gives a line to each step, with the reasons why it would run.
func showPlan(c *cli.Context, n launch.Notebook, options runner.Options) error {
	dry, err := runner.Preview(c.Context, n.Plan, options)
	if err != nil {
		return err
	}
	steps := dry.Status()
	reasons := runner.Explain(dry, n.Identity)
	table := newTable(c)
	fmt.Fprintln(table, "cell\tstage\tjobs\tto run\twhy")
	for _, s := range steps {
		why := reasons[s.Step]
		if lacking := s.Jobs[runner.Unavailable]; lacking > 0 {
			why = append(why, "data unavailable for "+spell.Count(lacking, "job"))
		} else if why == nil {
			why = []string{"cached"}
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%s\n",
			s.Step.ID, s.Step.Stage.Name, s.Total, toRun(s), strings.Join(why, "; "))
	}
	sum := runner.Sum(steps)
	fmt.Fprintf(table, "%d of %s would run", toRun(sum), spell.Count(sum.Total, "job"))
	if sum.Jobs[runner.Waiting] > 0 {
		fmt.Fprint(table, ", or fewer if a result comes out as before")
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// newTable lines up the columns of what is printed through it. A tab ends a column.
func newTable(c *cli.Context) *tabwriter.Writer {
	return tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
}

// toRun counts the jobs for which a dry run found no result.
func toRun(s runner.Status) int { return s.Jobs[runner.Stale] + s.Jobs[runner.Waiting] }

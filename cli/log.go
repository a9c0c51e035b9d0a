package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

func logCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name:      "log",
		Usage:     "print what a cell's jobs wrote to their two streams, and run nothing",
		ArgsUsage: "FILE ID",
		Flags:     launch.NotebookFlags(),
		Action:    all.onNotebook(printLogs),
	}
}

// printLogs shows each job's last attempt, and counts the jobs that have nothing to show.
func printLogs(c *cli.Context, n launch.Notebook, options runner.Options) error {
	step, err := findStep(n.Plan, c.Args().Get(1))
	if err != nil {
		return err
	}
	if err := n.Only(step.ID); err != nil {
		return err
	}
	dry, err := runner.Preview(c.Context, n.Plan, options)
	if err != nil {
		return err
	}
	var silent, notRun int
	for job := step.First; job < step.First+step.Count; job++ {
		name := n.Describe(job)
		log := dry.Log(job)
		isCached := dry.State(job) == runner.Cached
		switch isEmpty := log == (stages.Log{}); {
		case isEmpty && isCached:
			silent++
		case isEmpty:
			notRun++
		case !isCached:
			name += ", which failed"
		}
		printStream(c.App.Writer, name+": standard output", log.Stdout)
		printStream(c.App.Writer, name+": standard error", log.Stderr)
	}
	if silent > 0 {
		fmt.Fprintf(c.App.ErrWriter, "%s printed nothing\n", spell.Count(silent, "job"))
	}
	if notRun > 0 {
		fmt.Fprintf(c.App.ErrWriter, "no log for %s, not yet run to the end as the notebook stands\n",
			spell.Count(notRun, "job"))
	}
	return nil
}

func printStream(w io.Writer, heading, text string) {
	if text != "" {
		fmt.Fprintf(w, "== %s\n%s\n", heading, strings.TrimSuffix(text, "\n"))
	}
}

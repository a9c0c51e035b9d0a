package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

func logCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name:      "log",
		Usage:     "print what a cell's jobs wrote to their two streams, and run nothing",
		ArgsUsage: "FILE ID",
		Flags:     launch.NotebookFlags(),
		Action:    func(c *cli.Context) error { return showLogs(c, all) },
	}
}

func showLogs(c *cli.Context, all stageSet) error {
	if c.NArg() != 2 {
		return usage.Errorf("log needs a notebook and the id of a cell")
	}
	n, err := launch.Open(c, all, c.Args().Get(0))
	if err != nil {
		return err
	}
	step, err := findStep(n.Plan, c.Args().Get(1))
	if err != nil {
		return err
	}
	if err := n.Only(step.ID); err != nil {
		return err
	}
	return launch.WithRunner(c, func(options runner.Options) error {
		dry, err := n.DryRun(c.Context, options)
		if err != nil {
			return err
		}
		printLogs(c, n.Plan, step, dry)
		return nil
	})
}

// printLogs shows each job's last attempt, and counts the jobs that have nothing to show.
func printLogs(c *cli.Context, plan *pipelines.Plan, step *pipelines.Step, dry *runner.Run) {
	var silent, notRun int
	for job := step.First; job < step.First+step.Count; job++ {
		name := plan.Describe(job)
		log := dry.Log(job)
		switch {
		case dry.State(job) == runner.Cached:
		case log != stages.Log{}:
			name += ", which failed"
		default:
			notRun++
			continue
		}
		if log == (stages.Log{}) {
			silent++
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
}

func printStream(w io.Writer, heading, text string) {
	if text != "" {
		fmt.Fprintf(w, "== %s\n%s\n", heading, strings.TrimSuffix(text, "\n"))
	}
}

package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages/command"
)

func shellCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name:        "shell",
		Usage:       "open a shell in the folder of a command's job, with its inputs and variables",
		ArgsUsage:   "FILE CELL [-- COMMAND…]",
		Description: "It runs the job's inputs if they are missing, and caches nothing of the job itself.",
		Flags:       append(launch.WholeNotebookFlags(), whereFlag()),
		Action:      all.onNotebook(openShell),
	}
}

// openShell runs what one job reads, and then starts a shell, or another program, in place of the job's command.
func openShell(c *cli.Context, n launch.Notebook, options runner.Options) error {
	step, err := findStep(n.Plan, c.Args().Get(1))
	if err != nil {
		return err
	}
	points, err := pointsWhere(c, step)
	if err != nil {
		return err
	}
	job := step.First + int(points[0])
	_, setting := n.Lookup(job)
	params, isCommand := setting.Params.(command.Params)
	if !isCommand {
		return usage.Errorf("%s is not a command, so its jobs have no folder; get gives its rows", step.ID)
	}
	options.Targets = []int{} // which is not nil, even if the job reads nothing
	for _, feeder := range step.Feeders(job) {
		options.Targets = append(options.Targets, int(feeder))
	}
	run, err := runJobs(c, n, options)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.App.ErrWriter, "in a temporary folder of %s, whose command is:\n%s\n", n.Describe(job), params.Run)
	program := c.Args().Slice()[2:]
	if len(program) == 0 {
		program = []string{"bash"}
	}
	signal.Reset(os.Interrupt)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // Ctrl-C is meant for that program
	err = runner.RunInteractive(run, job, program)
	if exit, ended := errors.AsType[*exec.ExitError](err); ended {
		return shellExit{exit}
	}
	return err
}

// A shellExit is the failure of the user's own program. Its status becomes reweave's, with no message.
type shellExit struct{ *exec.ExitError }

// withShellHints adds to each failure of a command the line that opens its job's folder.
func withShellHints(n launch.Notebook, err error) error {
	failures, _ := errors.AsType[runner.Failures](err)
	for i, failure := range failures {
		if failure.Step.Stage.Name != command.Stage.Name {
			continue
		}
		arguments := slices.Concat([]string{"shell", n.Arguments[1], failure.Step.ID}, n.Arguments[2:])
		for _, axis := range failure.Step.Point(failure.Job) {
			arguments = append(arguments, "--where", axis.Name+"="+axis.Value)
		}
		failures[i].Err = fmt.Errorf("%w\nto look inside: %s", failure.Err, launch.ShellCommand(arguments))
	}
	return err
}

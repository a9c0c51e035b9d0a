package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/runner"
)

func runCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: "run", Usage: "run a notebook and write its report", ArgsUsage: "FILE",
		Flags:  append(reportFlags(), forceFlag()),
		Action: all.onNotebooks(cli.Args.Slice, runAndReport),
	}
}

// reportFlags are those of the commands that run notebooks and write a report.
func reportFlags() []cli.Flag {
	return slices.Concat([]cli.Flag{
		&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Value: "out", Usage: "write the report to `DIR`"},
		usage.Switch("strict", "fail on a verdict that the notebook does not expect, or a missing public data set"),
	}, launch.NotebookFlags(), executorFlags())
}

// runAndReport writes nothing unless every notebook succeeds, so a failure leaves the last report whole.
func runAndReport(c *cli.Context, notebooks []launch.Notebook, options runner.Options) error {
	if err := checkExecutor(c); err != nil {
		return err
	}
	s := launch.NewSummary()
	var failures error
	for _, n := range notebooks {
		run, err := execute(c, n, options)
		if err == nil {
			_, err = s.Add(c, n, run)
		}
		failures = errors.Join(failures, err)
		if c.Err() != nil {
			break
		}
	}
	if failures != nil {
		return failures
	}
	outcome, err := s.Publish(c.String("out"))
	if err != nil {
		return err
	}
	s.Print(c.App.ErrWriter, c.String("out"), outcome)
	if c.Bool("strict") {
		return s.Strict()
	}
	return nil
}

// execute runs a notebook's jobs as the flags ask, and says how many ran.
func execute(c *cli.Context, n launch.Notebook, options runner.Options) (*runner.Run, error) {
	began := time.Now()
	options.Earlier = runner.Work{}
	if err := force(c, n, options); err != nil {
		return nil, err
	}
	if err := runOnCluster(c, n, options); err != nil {
		return nil, err
	}
	run, err := runJobs(c, n, options)
	if c.Err() == nil {
		jobs := launch.CountJobs(runner.Sum(run.Status()))
		fmt.Fprintf(c.App.ErrWriter, "%s: %s, in %s\n", n.Name(), jobs, launch.Roughly(time.Since(began)))
		if borrowed := run.Progress().Borrowed; borrowed > 0 {
			fmt.Fprintf(c.App.ErrWriter, "%s came from the package, whose software differs from this machine's; "+
				"verify runs them here\n", spell.Count(borrowed, "result"))
		}
		runner.Remember(run, n.Identity)
	}
	return run, err
}

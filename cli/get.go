package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/stages"
)

func getCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name:      "get",
		Usage:     "give a cell's rows with its axes as columns, and run what is missing",
		ArgsUsage: "FILE CELL",
		Flags:     slices.Concat([]cli.Flag{whereFlag(), launch.OutFlag()}, launch.WholeNotebookFlags()),
		Action:    all.onNotebook(get),
	}
}

// get writes the results of one cell.
func get(c *cli.Context, n launch.Notebook, options runner.Options) error {
	output, err := n.Output(c.Args().Get(1))
	if err != nil {
		return usage.Error{Err: err}
	}
	points, err := pointsWhere(c, output.Step)
	if err != nil {
		return err
	}
	// Python asks for rows, which for a file are its name and size.
	isFile := output.Kind() == data.KindFile && !launch.ForPython()
	out, err := launch.PrepareOutput(c, isFile)
	if err != nil {
		return err
	}
	// A file, or a format for networks, has no place for axes, and so holds the result of one job.
	single := isFile || !formats.HoldsTables(out.Format)
	if single && len(points) > 1 {
		return usage.Errorf("%s has %d results, and this file holds one; choose it with --where, by %s",
			output.ID(), len(points), spell.List(output.Step.Points.Names(), 12))
	}
	values, err := resultsAt(c, n, output, points, options)
	if err != nil {
		return err
	}
	if single {
		return out.Save(c, values[0])
	}
	tables := make([]*data.Table, len(values))
	for i, value := range values {
		if value != nil {
			tables[i] = data.Details(value)
		}
	}
	return out.Save(c, table.Plain(table.Stack(table.Pick(output.Step.Points, points), tables)))
}

// resultsAt runs the jobs at some points of an output. A job that lacks its data set gives nil, unless all do.
func resultsAt(
	c *cli.Context, n launch.Notebook, output pipelines.Output, points []int32, options runner.Options,
) ([]data.Value, error) {
	options.Hold = []*pipelines.Step{output.Step}
	for _, point := range points {
		options.Targets = append(options.Targets, output.Step.First+int(point))
	}
	run, err := runJobs(c, n, options)
	if err != nil {
		return nil, err
	}
	values := make([]data.Value, len(points))
	var lacking []error
	for i, job := range options.Targets {
		result, err := run.Value(job)
		switch {
		case errors.Is(err, stages.ErrUnavailable):
			lacking = append(lacking, err)
		case err != nil:
			return nil, err
		default:
			values[i] = output.Pick(result)
		}
	}
	if len(lacking) == len(points) {
		return nil, lacking[0]
	}
	if lacking != nil {
		fmt.Fprintf(c.App.ErrWriter, "check: left out %s: %v\n", spell.Count(len(lacking), "job"), lacking[0])
	}
	return values, nil
}

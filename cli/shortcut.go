package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/atomicfile"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
)

// shortcut is a command that writes a small notebook about one file, and runs it.
type shortcut struct {
	name, usage, argument string
	// cells begins with the load cell. One has the id "result".
	cells func(*cli.Context) []shortcutCell
	// title and views complete the notebook of a report.
	title string
	views string
}

type shortcutCell struct {
	id, stage, from string
	with            []string // fixed parameters, as "name: value"
	hidden          []string // parameters that get no flag
	aside           bool     // its one row goes to standard error
}

func (s shortcut) command(all stageSet) *cli.Command {
	var flags []cli.Flag
	for _, cell := range slices.Backward(s.cells(cli.NewContext(nil, new(flag.FlagSet), nil))) {
		flags = append(flags, stageFlags(all.named(cell.stage), cell.hidden)...)
	}
	return &cli.Command{
		Name: s.name, Usage: s.usage, ArgsUsage: s.argument,
		Description: "Without a file, or with -, it reads standard input.",
		Flags: slices.Concat(flags, []cli.Flag{
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: "write to `FILE`: .csv, .tsv, .parquet, .arrow, .xlsx, .graphml or .net", DefaultText: "CSV on standard output"},
			&cli.StringFlag{Name: "report", Usage: "also write a page with pictures, and the notebook that reproduces it, to `DIR`"},
		}, commonFlags()),
		Action: func(c *cli.Context) error {
			format, err := outputFormat(c)
			if err != nil {
				return err
			}
			in, err := readInput(c)
			if err != nil {
				return err
			}
			return withRunner(c, func(options runner.Options) error {
				if err := s.answer(c, all, in, format, options); err != nil || !c.IsSet("report") {
					return err
				}
				return s.report(c, all, in, options)
			})
		},
	}
}

// outputFormat finds what is wrong with --out before any work is done.
func outputFormat(c *cli.Context) (string, error) {
	out := c.String("out")
	if out == "" || out == "-" {
		return "csv", nil
	}
	if existing, err := os.Stat(out); err == nil {
		source, err := os.Stdin.Stat()
		if c.Args().Present() && c.Args().First() != "-" {
			source, err = os.Stat(c.Args().First())
		}
		switch {
		case existing.IsDir():
			return "", usagef("--out names the file to write, but %s is a folder; --report takes a folder", out)
		case !existing.Mode().IsRegular():
			return "csv", nil
		case err == nil && os.SameFile(existing, source):
			return "", usagef("--out %s is the input file; name another", out)
		}
	}
	return formats.FormatOf(out)
}

// notebook writes the YAML that the flags amount to.
func (s shortcut) notebook(c *cli.Context, all stageSet, file string) string {
	var text strings.Builder
	if c.IsSet("seed") {
		fmt.Fprintf(&text, "seed: %d\n", c.Int("seed"))
	}
	text.WriteString("cells:\n")
	for _, cell := range s.cells(c) {
		fmt.Fprintf(&text, "  - id: %s\n    stage: %s\n", cell.id, cell.stage)
		with := slices.Concat(cell.with, flagParams(c, all.named(cell.stage), cell.hidden))
		if cell.from == "" {
			with = slices.Insert(with, 0, "file: "+pipelines.Quote(file))
		} else {
			fmt.Fprintf(&text, "    from: %s\n", cell.from)
		}
		if len(with) > 0 {
			fmt.Fprintf(&text, "    with: {%s}\n", strings.Join(with, ", "))
		}
		text.WriteString("\n")
	}
	return text.String()
}

func (s shortcut) answer(c *cli.Context, all stageSet, in input, format string, options runner.Options) error {
	source := pipelines.Source{Path: s.name, Text: []byte(s.notebook(c, all, in.name)), Files: in}
	plan, err := pipelines.Compile(source, pipelines.Options{Stages: all})
	if mistakes, ok := errors.AsType[pipelines.Errors](err); ok {
		return usageError{errors.New(mistakes[0].Message)} // the user never saw this YAML
	}
	result, network := plan.Step("result"), plan.Step("network")
	options.Hold = []*pipelines.Step{result}
	if network != nil && (format == "graphml" || format == "pajek") {
		options.Hold = append(options.Hold, network)
	}
	var asides []*pipelines.Step
	for _, cell := range s.cells(c) {
		if cell.aside {
			asides = append(asides, plan.Step(cell.id))
		}
	}
	values, err := runQuietly(c, plan, options, asides)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error {
		if partition, ok := values[0].(*data.Partition); ok && len(values) > 1 {
			return formats.WriteCommunities(w, format, values[1], partition)
		}
		return formats.Write(w, format, values[0])
	}
	if out := c.String("out"); out != "" && out != "-" {
		return atomicfile.Write(out, write)
	}
	return write(c.App.Writer)
}

// runQuietly returns the held values. It prints only the stages' notes and the asides.
func runQuietly(c *cli.Context, plan *pipelines.Plan, options runner.Options, asides []*pipelines.Step) ([]data.Value, error) {
	wanted := len(options.Hold)
	options.Hold = append(options.Hold, asides...)
	run := runner.Start(c.Context, plan, options)
	showProgress(c.App.ErrWriter, plan.Path, run)
	err := run.Wait()
	for _, step := range plan.Steps {
		for _, note := range run.Notes(step) {
			fmt.Fprintln(c.App.ErrWriter, note)
		}
	}
	if failures, ok := errors.AsType[runner.Failures](err); ok {
		return nil, failures[0].Err
	} else if err != nil {
		return nil, err
	}
	values := make([]data.Value, len(options.Hold))
	for i, step := range options.Hold {
		if values[i], err = run.Value(step.First); err != nil {
			return nil, err
		}
	}
	for i, aside := range values[wanted:] {
		var figures []string
		for _, column := range aside.Table().Columns {
			figures = append(figures, fmt.Sprintf("%s %.6g", column.Name, column.Numbers[0]))
		}
		fmt.Fprintf(c.App.ErrWriter, "%s: %s\n", asides[i].ID, strings.Join(figures, ", "))
	}
	return values[:wanted], nil
}

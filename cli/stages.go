package cli

import (
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages"
)

func stagesCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: "stages", Usage: "list the stages, or describe some", ArgsUsage: "[NAME...]",
		Flags: []cli.Flag{&cli.BoolFlag{Name: "markdown", Usage: "print the reference page", DisableDefaultText: true}},
		Action: func(c *cli.Context) error {
			var known []string
			for _, stage := range all {
				known = append(known, stage.Name)
			}
			if err := allKnown("stage", c.Args().Slice(), known); err != nil {
				return err
			}
			if c.Bool("markdown") {
				printReference(c.App.Writer, all)
				return nil
			}
			table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
			for _, name := range c.Args().Slice() {
				printStage(table, all.named(name))
			}
			if c.NArg() == 0 {
				for _, stage := range all {
					first, _, _ := strings.Cut(stage.Doc, ". ")
					fmt.Fprintf(table, "%s\t%s.\n", stage.Name, strings.TrimSuffix(first, "."))
				}
				fmt.Fprintln(table, "\nreweave stages NAME gives a stage's inputs and parameters.")
			}
			return table.Flush()
		},
	}
}

func printStage(w io.Writer, stage *stages.Stage) {
	fmt.Fprintf(w, "%s: %s\n\nGives %s.\n", stage.Name, stage.Doc, kindList(stage.Outputs))
	for _, input := range stage.Inputs {
		fmt.Fprintf(w, "\ninput %s: %s\n    %s\n", input.Name, inputType(input), input.Doc)
	}
	for _, field := range stage.Params {
		fmt.Fprintf(w, "\n%s: %s", paramName(field), paramType(field))
		if value := paramDefault(stage, field); value != "" {
			fmt.Fprintf(w, " (default: %s)", value)
		}
		fmt.Fprintf(w, "\n    %s\n", field.Doc)
	}
	fmt.Fprintln(w)
}

func printReference(w io.Writer, all stageSet) {
	fmt.Fprintln(w, "# Stages\n\n`reweave stages --markdown` writes this page from the stages' declarations.")
	cell := strings.NewReplacer("|", `\|`, "*", `\*`, "<", "&lt;").Replace
	for _, stage := range all {
		fmt.Fprintf(w, "\n## %s\n\n%s\n\nGives %s.\n", stage.Name, cell(stage.Doc), kindList(stage.Outputs))
		if len(stage.Inputs) > 0 {
			fmt.Fprintln(w, "\n| input | takes | meaning |\n|---|---|---|")
		}
		for _, input := range stage.Inputs {
			fmt.Fprintf(w, "| `%s` | %s | %s |\n", input.Name, inputType(input), cell(input.Doc))
		}
		fmt.Fprintln(w, "\n| parameter | takes | default | meaning |\n|---|---|---|---|")
		for _, field := range stage.Params {
			fmt.Fprintf(w, "| `%s` | %s | %s | %s |\n", paramName(field), paramType(field), cell(paramDefault(stage, field)), cell(field.Doc))
		}
	}
}

func kindList(kinds []data.Kind) string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return strings.Join(names, " or ")
}

func inputType(input stages.Input) string {
	if input.Optional {
		return kindList(input.Kinds) + ", optional"
	}
	return kindList(input.Kinds)
}

func paramName(field stages.Field) string {
	if field.Extra {
		return "any other name"
	}
	return field.Name
}

func paramType(field stages.Field) string {
	words := map[reflect.Type]string{
		reflect.TypeFor[bool](): "true or false", reflect.TypeFor[int](): "whole number", reflect.TypeFor[float64](): "number",
		reflect.TypeFor[time.Duration](): "duration", reflect.TypeFor[stages.File](): "file", reflect.TypeFor[stages.Dataset](): "data set",
	}[field.Scalar()]
	low, high := data.AppendNumber(nil, field.Min), data.AppendNumber(nil, field.Max)
	switch {
	case field.OneOf != nil:
		words = strings.Join(field.OneOf, ", ")
	case words == "":
		words = "text"
	case !math.IsInf(field.Min, 0) && !math.IsInf(field.Max, 0):
		words += fmt.Sprintf(" from %s to %s", low, high)
	case !math.IsInf(field.Min, 0):
		words += fmt.Sprintf(" from %s", low)
	}
	if field.Type.Kind() == reflect.Slice {
		return "list: " + words
	}
	return words
}

// paramDefault is empty where the default is to leave the parameter unset.
func paramDefault(stage *stages.Stage, field stages.Field) string {
	value := reflect.ValueOf(stage.Defaults).FieldByIndex(field.Index)
	switch {
	case field.Required:
		return "required"
	case value.IsZero():
		return ""
	}
	return pipelines.Spell(value)
}

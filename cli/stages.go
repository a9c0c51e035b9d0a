package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// stagesCommand describes the stages, from their declarations.
func stagesCommand(all []*stages.Stage) *cli.Command {
	return &cli.Command{
		Name: "stages", Usage: "list the stages, or describe some", ArgsUsage: "[NAME...]",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "markdown", Usage: "print the reference page", DisableDefaultText: true},
		},
		Action: func(c *cli.Context) error {
			var known []string
			for _, stage := range all {
				known = append(known, stage.Name)
			}
			if err := usage.AllKnown("stage", c.Args().Slice(), known); err != nil {
				return err
			}
			if c.Bool("markdown") {
				printReference(c.App.Writer, all)
				return nil
			}
			table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
			for _, name := range c.Args().Slice() {
				printStage(table, all[slices.Index(known, name)])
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

// printStage describes a stage as plain text.
func printStage(w io.Writer, stage *stages.Stage) {
	fmt.Fprintf(w, "%s: %s\n\nGives %s.\n", stage.Name, stage.Doc, outputType(stage))
	for _, input := range inputs(stage) {
		fmt.Fprintf(w, "\ninput %s: %s\n    %s\n", input.Name, inputType(input), input.Doc)
	}
	for _, field := range stage.Params {
		fmt.Fprintf(w, "\n%s: %s", paramName(field), usage.Values(field))
		if value := usage.Default(stage, field); value != "" {
			fmt.Fprintf(w, " (default: %s)", value)
		}
		fmt.Fprintf(w, "\n    %s\n", field.Doc)
	}
	fmt.Fprintln(w)
}

const referenceOpening = `# Stages

Each parameter is shown with its default, if it has one, and takes text unless it says otherwise.
The command ` + "`reweave stages --markdown`" + ` writes this page.
`

var escapeMarkdown = strings.NewReplacer("*", `\*`, "<", "&lt;").Replace

// printReference writes docs/stages.md.
func printReference(w io.Writer, all []*stages.Stage) {
	fmt.Fprint(w, referenceOpening)
	for _, stage := range all {
		fmt.Fprintf(w, "\n## %s\n\n%s Gives %s.\n\n", stage.Name, escapeMarkdown(stage.Doc), outputType(stage))
		for _, input := range inputs(stage) {
			fmt.Fprintf(w, "- Input `%s` (%s). %s\n", input.Name, inputType(input), escapeMarkdown(input.Doc))
		}
		for _, field := range stage.Params {
			fmt.Fprintf(w, "- %s. %s\n", paramHeading(stage, field), escapeMarkdown(field.Doc))
		}
	}
}

// paramHeading gives a parameter as a notebook would set it to its default, and then what it takes.
func paramHeading(stage *stages.Stage, field stages.Field) string {
	setting := paramName(field)
	takes := usage.Values(field)
	value := usage.Default(stage, field)
	if field.Required {
		takes = "required; " + takes
	} else if value != "" {
		setting += ": " + value
	}
	if takes == "text" {
		return fmt.Sprintf("`%s`", setting)
	}
	return fmt.Sprintf("`%s` (%s)", setting, takes)
}

const anyOtherName = "any other name"

func inputs(stage *stages.Stage) []stages.Input {
	if stage.AnyInput == nil {
		return stage.Inputs
	}
	others := *stage.AnyInput
	others.Name = anyOtherName
	others.Optional = true
	return append(slices.Clone(stage.Inputs), others)
}

func outputType(stage *stages.Stage) string {
	if slices.Equal(stage.Outputs, []data.Kind{data.KindBundle}) {
		return "several outputs, each read as CELL.NAME"
	}
	if isAnyKind(stage.Outputs) {
		return "whichever kind it reads"
	}
	return kindList(stage.Outputs)
}

// isAnyKind tells a stage's data.Value, which is the only type that admits both files and something else.
func isAnyKind(kinds []data.Kind) bool {
	return slices.Contains(kinds, data.KindFile) && len(kinds) > 1
}

// kindList names the kinds of value, as in "network, two-mode or scores".
func kindList(kinds []data.Kind) string {
	if isAnyKind(kinds) {
		return "any kind"
	}
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func inputType(input stages.Input) string {
	if input.Optional {
		return kindList(input.Kinds) + ", optional"
	}
	return kindList(input.Kinds)
}

func paramName(field stages.Field) string {
	if field.Extra {
		return anyOtherName
	}
	return field.Name
}

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages"
)

// stagesCommand describes the stages, from their declarations.
func stagesCommand(all stageSet) *cli.Command {
	return &cli.Command{
		Name: "stages", Usage: "list the stages, or describe some", ArgsUsage: "[NAME…]",
		Flags:  []cli.Flag{usage.Switch("markdown", "print the reference page")},
		Action: all.describeStages,
	}
}

func (all stageSet) describeStages(c *cli.Context) error {
	names := c.Args().Slice()
	known := list.Map(all, func(stage *stages.Stage) string { return stage.Name })
	if err := usage.AllKnown("stage", names, known); err != nil {
		return err
	}
	table := newTable(c)
	switch {
	case c.Bool("markdown"):
		fmt.Fprint(table, referenceOpening)
		for _, stage := range all {
			fmt.Fprint(table, escapeMarkdown(describeStage(stage, "\n## %s\n\n%s Gives %s.\n\n", "- %s. %s\n")))
		}
	case len(names) == 0:
		for _, stage := range all {
			first, _, _ := strings.Cut(stage.Doc, ". ")
			fmt.Fprintf(table, "%s\t%s.\n", stage.Name, strings.TrimSuffix(first, "."))
		}
		fmt.Fprintln(table, "\nreweave stages NAME gives a stage's inputs and parameters.")
	default:
		for _, name := range names {
			fmt.Fprintln(table, describeStage(all[slices.Index(known, name)], "%s: %s\n\nGives %s.\n", "\n%s\n    %s\n"))
		}
	}
	return table.Flush()
}

const referenceOpening = `# Stages

Each parameter is shown with its default, if it has one, and takes text unless it says otherwise.
The command ` + "`reweave stages --markdown`" + ` writes this page.
`

var escapeMarkdown = strings.NewReplacer("*", `\*`, "<", "&lt;").Replace

// describeStage writes a stage's name, its purpose and its output in one format. It then writes a heading and an
// explanation for each input and parameter in another.
func describeStage(stage *stages.Stage, opening, entry string) string {
	text := fmt.Appendf(nil, opening, stage.Name, stage.Doc, outputType(stage))
	for _, input := range inputs(stage) {
		takes := kindList(input.Kinds)
		if input.Optional {
			takes += ", optional"
		}
		text = fmt.Appendf(text, entry, "Input `"+input.Name+"` ("+takes+")", input.Doc)
	}
	for _, field := range stage.Params {
		text = fmt.Appendf(text, entry, paramHeading(stage, field), field.Doc)
	}
	return string(text)
}

// paramHeading gives a parameter as a notebook would set it to its default, and then what it takes.
func paramHeading(stage *stages.Stage, field stages.Field) string {
	setting := field.Name
	if field.Extra {
		setting = anyOtherName
	}
	takes := usage.Values(field)
	value := usage.Default(stage, field)
	if field.Required {
		takes = "required; " + takes
	} else if value != "" {
		setting += ": " + value
	}
	return strings.TrimSuffix("`"+setting+"` ("+takes+")", " (text)")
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
	names := list.Map(kinds, func(kind data.Kind) string { return string(kind) })
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

package shortcut

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/launch"
	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/views/words"
)

// answer runs the cell "result" and writes it. It returns the values that it held.
func answer(c *cli.Context, n *Notebook, out launch.Output, options runner.Options) (Values, error) {
	plan, err := n.compile(false)
	if mistakes, ok := errors.AsType[pipelines.Errors](err); ok {
		return nil, usage.Error{Err: WithFlags(c, mistakes[0].Err)} // not its line, since the user never saw that YAML
	}
	if err != nil {
		return nil, err
	}
	wanted := list.AddNew([]string{"result"}, n.Remarks,
		words.If(formats.HoldsLinks(out.Format), n.Links), words.If(c.IsSet("report"), n.Examined))
	values, err := runCells(c, plan, wanted, options)
	if err != nil {
		return nil, err
	}
	if input := n.files["file"]; launch.ForPython() && !input.regular {
		tellIDs(c, plan, input)
	}
	if n.Advice != "" {
		fmt.Fprintln(c.App.ErrWriter, n.Advice)
	}
	if n.Remarks != "" {
		fmt.Fprintln(c.App.ErrWriter, "both node sets, with Barber's modularity:", spellRow(values[n.Remarks].Table()))
	}
	out.Links = values[n.Links]
	return values, out.Save(c, values["result"])
}

// Values are the results of some cells, by their ids.
type Values map[string]data.Value

// runCells runs some cells that have one job each, and prints the stages' notes as they come.
func runCells(c *cli.Context, plan *pipelines.Plan, ids []string, options runner.Options) (Values, error) {
	if err := plan.Only(ids...); err != nil {
		return nil, err
	}
	options.Hold = list.Map(ids, plan.Step)
	options.OnNote = func(_ *pipelines.Step, note string) {
		launch.PrintLine(c.App.ErrWriter, note)
	}
	run, err := launch.Run(c, plan.Name(), plan, options)
	if failures, ok := errors.AsType[runner.Failures](err); ok {
		return nil, WithFlags(c, failures[0].Err)
	}
	values := Values{}
	for _, step := range options.Hold {
		if err == nil {
			values[step.ID], err = run.Value(step.First)
		}
	}
	return values, err
}

// spellRow words a table of one row of numbers, as in "groups 5, modularity 0.37".
func spellRow(table *data.Table) string {
	figures := list.Map(table.Columns, func(c data.Column) string { return fmt.Sprintf("%s %.6g", c.Name, c.Numbers[0]) })
	return strings.Join(figures, ", ")
}

package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/reweave/reweave/cli/internal/usage"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/pipelines"
)

// findStep returns the stage cell that the command line names.
func findStep(plan *pipelines.Plan, id string) (*pipelines.Step, error) {
	if step := plan.Step(id); step != nil {
		return step, nil
	}
	known := list.Map(plan.Steps, func(step *pipelines.Step) string { return step.ID })
	return nil, usage.Errorf("%s has no stage cell %q; %s", plan.Path, id, spell.Hint(id, known))
}

func whereFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name:      "where",
		Usage:     "take only the jobs with these values on their axes, as `AXIS=VALUE,…`",
		KeepSpace: true,
	}
}

// pointsWhere lists the rows of a step's points that --where picks. It fails if there are none.
func pointsWhere(c *cli.Context, step *pipelines.Step) ([]int32, error) {
	var conditions []table.Condition
	for _, pair := range splitPairs(c.StringSlice("where")) {
		axis, value, isPair := strings.Cut(pair, "=")
		if !isPair {
			return nil, usage.Errorf("--where needs AXIS=VALUE, not %q", pair)
		}
		axis = strings.TrimSpace(axis)
		column := step.Points.Column(axis)
		if column == nil {
			return nil, usage.Errorf("--where: %s has no axis %q; %s", step.ID, axis, spell.Hint(axis, step.Points.Names()))
		}
		condition := table.Condition{Name: axis, Values: []table.Level{table.NewLevel(value)}}
		if len(table.Where(step.Points, condition)) == 0 {
			known := table.Texts(table.Distinct(column))
			return nil, usage.Errorf("--where: %s is never %q; %s", axis, value, spell.Hint("", known))
		}
		conditions = append(conditions, condition)
	}
	if conditions == nil {
		return table.Range(0, step.Count), nil
	}
	points := table.Where(step.Points, conditions...)
	if len(points) == 0 {
		return nil, usage.Errorf("--where: no job of %s has all of those values", step.ID)
	}
	return points, nil
}

// splitPairs cuts lists of AXIS=VALUE at their commas. A comma that no other "=" follows belongs to a value.
func splitPairs(lists []string) []string {
	var pairs []string
	for _, text := range lists {
		for i, piece := range strings.Split(text, ",") {
			if i > 0 && !strings.Contains(piece, "=") {
				pairs[len(pairs)-1] += "," + piece
			} else {
				pairs = append(pairs, piece)
			}
		}
	}
	return pairs
}

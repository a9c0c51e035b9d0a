package pipelines

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/yamltree"
)

// grid is a run of evenly spaced numbers in a sweep.
type grid struct {
	From  float64 `required:"true" doc:"The first value."`
	To    float64 `required:"true" doc:"The last value."`
	Step  float64 `doc:"The distance between values."`
	Count int     `min:"1" doc:"How many values, in place of step."`
	Scale string  `oneof:"linear,log" doc:"With count, log spaces the values by equal ratios."`
	yamltree.Located
}

// isGrid tells a grid from named cases, whose values are mappings.
func isGrid(n *yamltree.Node) bool {
	return slices.ContainsFunc(n.Entries, func(e yamltree.Entry) bool {
		return e.Value.Shape == yamltree.Scalar && slices.Contains([]string{"from", "to", "step", "count"}, e.Key.Text)
	})
}

// readGrid spells the values of a grid.
func readGrid(n *yamltree.Node) []string {
	var g grid
	n.Decode("a grid", &g)
	count := cmp.Or(float64(g.Count), math.Floor((g.To-g.From)/g.Step+1e-9)+1)
	switch {
	case (g.Count == 0) == (g.Step == 0):
		n.Fail("a grid needs either a step other than 0 or a count")
	case g.Scale == "log" && (g.Count == 0 || g.From <= 0 || g.To <= 0):
		g.Fail("scale", "a log grid needs a count, and ends above 0")
	case count < 1:
		g.Fail("step", "this step leads away from %v", g.To)
	}
	limitSettings(n, count)
	values := make([]string, int(count))
	for i := range values {
		values[i] = string(data.AppendNumber(nil, g.value(float64(i))))
	}
	return values
}

// value is the ith of the grid. It is rounded, so that 0.3 is the same number in every grid that holds it.
func (g grid) value(i float64) float64 {
	x := g.From + float64(i*g.Step)
	share := i / float64(max(g.Count-1, 1))
	digits := 12
	switch {
	case g.Scale == "log":
		x = g.From * math.Pow(g.To/g.From, share)
		digits = 6
	case g.Count > 0:
		x = g.From + float64(share*(g.To-g.From))
	}
	if x == math.Trunc(x) {
		return x
	}
	if g.Scale != "log" && math.Abs(x) < 1e-12*math.Abs(g.To-g.From) {
		return 0
	}
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}

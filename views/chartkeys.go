package views

import (
	"slices"

	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// ChartKeys are the keys of the figures that have axes.
type ChartKeys struct {
	X        string    `doc:"The axis or column along x."`
	Y        []string  `doc:"The measures along y, with a panel for each. In a heat map, the axis or column along y."`
	Value    []string  `doc:"The measures that colour a heat map, with a panel for each."`
	By       []string  `doc:"Where x is a measure too: the axes or columns that make the points."`
	Log      []string  `oneof:"x,y,value" doc:"The scales that are logarithmic."`
	XRange   []float64 `name:"x_range" doc:"The two ends of the x axis."`
	YRange   []float64 `name:"y_range" doc:"The two ends of the y axis."`
	Range    []float64 `name:"value_range" doc:"The two ends of a heat map's colour bar."`
	Diagonal bool      `doc:"Draws the line y = x."`
	Bins     int       `min:"1" max:"1000" doc:"How many bins a histogram has."`
	Sizes    bool      `doc:"The histogram is of how many rows share each value of x, as with the sizes of communities."`

	keys []string // the axes or columns that tell apart the panels, the series and then the points
}

// colorsMeasures says whether the series are the measures under Y.
func (p *Plot) colorsMeasures() bool { return p.Color == "measure" && !p.HasAxis(p.Color) }

// showsEveryRow says whether the points are rows, and not means.
func (p *Plot) showsEveryRow() bool { return p.Kind == "scatter" && len(p.By) == 0 && !p.HasAxis(p.X) }

// panelsPerKey is how many panels there are for each combination of Panels.
func (p *Plot) panelsPerKey() int {
	if p.colorsMeasures() {
		return 1
	}
	return max(len(p.Y), len(p.Value), 1)
}

// checkChart checks each name that a chart uses, as a key or as a measure. Which it must be depends on the kind: x is a
// key of lines, but a measure of a histogram. It also refuses an axis that would be averaged unasked.
func (p *Plot) checkChart(n *tidy.Notebook) {
	p.checkScale("x", p.XRange)
	p.checkScale("y", p.YRange)
	p.checkScale("value", p.Range)
	if p.Kind != "heatmap" && slices.Contains(p.Log, "value") {
		p.Fail("log", "only a heat map has a scale for value; choose from x, y")
	}
	n.Select(&p.Selection)
	keys := []string{"panels", words.If(!p.colorsMeasures(), "color"), "by"}
	switch {
	case p.Kind == "heatmap" && len(p.Y) > 1:
		p.Fail("y", "a heat map has one y; list its measures under value")
	case p.Kind == "heatmap":
		p.RequireMeasures("value")
		keys = append(keys, "x", "y")
	case p.Sizes:
		p.Require(tidy.AsColumn, p.At("x"))
	case p.Kind == "histogram" || len(p.By) > 0 || p.showsEveryRow():
		p.RequireMeasures("x", "y")
	default:
		p.RequireMeasures("y")
		keys = append(keys, "x")
	}
	p.keys = p.RequireKeys(keys...)
	p.checkPanels(p.panelsPerKey() * p.Combinations(p.Panels...))
	if p.showsEveryRow() {
		p.Forbid("needs by, the axes or columns that make the points; without it each row is a point", "average")
	} else {
		p.RefuseAveraging(p.At("from"), p.keys, "add it to "+words.If(p.Kind != "heatmap", "color or ")+"panels, ")
	}
}

func (p *Plot) checkScale(scale string, ends []float64) {
	switch key := scale + "_range"; {
	case ends == nil:
	case len(ends) != 2 || ends[0] >= ends[1]:
		p.Fail(key, "%s needs two numbers, the lower first", key)
	case ends[0] <= 0 && slices.Contains(p.Log, scale):
		p.Fail(key, "a logarithmic scale needs ends above 0")
	}
}

package views

import (
	"slices"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/tidy"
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

	colorLevels []table.Level // that the plot shows, if Color is an axis
}

// colorsMeasures says whether the series are the measures under Y.
func (p *Plot) colorsMeasures() bool { return p.Color == "measure" && !p.HasAxis(p.Color) }

// showsEveryRow says whether the points are rows, and not means.
func (p *Plot) showsEveryRow() bool { return p.Kind == "scatter" && p.By == nil && !p.HasAxis(p.X) }

// panelsPerKey is how many panels there are for each combination of Panels.
func (p *Plot) panelsPerKey() int {
	if p.colorsMeasures() {
		return 1
	}
	return max(len(p.Y), len(p.Value), 1)
}

// checkChart sorts the names that a chart uses into keys and measures, which depends on its kind, and
// refuses an axis that would be averaged unasked.
func (p *Plot) checkChart(n *tidy.Notebook) {
	before := n.Failures()
	p.Y = tidy.Texts(p.Written("y"))
	p.Value = tidy.Texts(p.Written("value"))
	p.By = tidy.Texts(p.Written("by"))
	p.checkScales(n)
	v := n.Open(&p.Selection, "figure")
	if n.Failures() > before || v == nil {
		return
	}
	keys := p.Written("panels", "by")
	if !p.colorsMeasures() {
		keys = append(keys, p.Written("color")...)
	}
	remedy := "add it to color or panels, "
	switch {
	case p.Kind == "heatmap":
		v.Measures(p.Written("value")...)
		keys = append(keys, p.Written("x", "y")...)
		remedy = "add it to panels, "
	case p.Kind == "histogram" && p.Sizes:
		v.Columns(p.At("x"))
	case p.Kind == "histogram" || p.By != nil || p.showsEveryRow():
		v.Measures(p.Written("x", "y")...)
	default:
		v.Measures(p.Written("y")...)
		keys = append(keys, p.At("x"))
	}
	names := v.Keys(keys...)
	p.checkPanels(v, p.panelsPerKey())
	p.colorLevels = v.Levels(p.Color)
	switch {
	case n.Failures() > before:
	case p.showsEveryRow():
		const reason = "needs by, the axes or columns that make the points; without it each row is a point"
		n.Forbid(&p.Selection, reason, "average")
	default:
		v.RefuseLooseAxis(p.At("from"), names, remedy)
	}
}

func (p *Plot) checkScales(n *tidy.Notebook) {
	for scale, ends := range map[string][]float64{"x": p.XRange, "y": p.YRange, "value": p.Range} {
		key := scale + "_range"
		switch {
		case ends == nil:
		case len(ends) != 2 || ends[0] >= ends[1]:
			n.Fail(p.At(key), "%s needs two numbers, the lower first", key)
		case ends[0] <= 0 && slices.Contains(p.Log, scale):
			n.Fail(p.At(key), "a logarithmic scale needs ends above 0")
		}
	}
	if p.Kind == "heatmap" && len(p.Y) > 1 {
		n.Fail(p.Item("y", 1), "a heat map has one y; list its measures under value")
	}
	if i := slices.Index(p.Log, "value"); i >= 0 && p.Kind != "heatmap" {
		n.Fail(p.Item("log", i), "only a heat map has a scale for value; choose from x, y")
	}
}

package views

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// A chart draws a plot that has axes.
//
// It first makes one table of the points to draw, which is also the figure's data. Each panel, and each series in it,
// is then some of those rows. The columns are the plot's keys, then the values, and then [tidy.Why]. The values are:
//
//   - for means, the mean and the standard error of each measure in turn, with x last if it is a measure too;
//   - for a scatter of every row, x and then each of y;
//   - for a histogram, x alone.
type chart struct {
	painter
	colors []string // the key that tells series apart, if any
	x, y   figure.Axis
}

// These further columns hold where a point lies along an axis that shows a key.
const xColumn, yColumn = "\x00x", "\x00y"

const maxColors = 1000

// addChart adds the panels of a chart to the drawing.
func (p painter) addChart() {
	selected := p.run.Read(p.ctx, &p.Selection)
	c := &chart{painter: p, x: p.axis("x", p.X, p.XRange)}
	if p.Color != "" && !p.colorsMeasures() {
		c.colors = []string{p.Color}
		p.into.colorBy(p.Color)
	}
	p.into.Pens = append(p.into.Pens, c.pens(selected)...)
	p.into.note(selected.Notes()...)
	var points *data.Table
	switch {
	case p.Kind == "histogram":
		points = c.histogramValues(selected)
	case p.showsEveryRow():
		points = c.everyRow(selected, append([]string{p.X}, p.Y...)...)
		p.into.record(points, p.keys)
	default:
		points = c.means(selected)
	}
	if colors := table.GroupBy(points, c.colors...).Len(); colors > maxColors && !p.HasAxis(p.Color) {
		p.Fail("color", "%s has %d values, past the limit of %d colours; keep fewer with where, or leave color out",
			p.Color, colors, maxColors)
	}
	if points.Len() == 0 {
		p.into.Panels = append(p.into.Panels, figure.Panel{Title: p.Title})
	}
	p.eachPanel(points, func(points *data.Table) {
		values := points.Columns[len(p.keys):slices.Index(points.Names(), tidy.Why)]
		isEmpty := !slices.ContainsFunc(values, func(c data.Column) bool { return table.HasValue(&c) })
		for _, panel := range c.panels(points) {
			p.addPanel(points, panel, isEmpty && table.HasValue(points.Column(tidy.Why)))
		}
	})
}

// everyRow makes a point of each row, with the values of some measures.
func (c *chart) everyRow(selected tidy.Rows, measures ...string) *data.Table {
	shown, _ := selected.Shown()
	points := shown.Select(c.keys...)
	points.Add(append(list.Map(measures, shown.Measure), *shown.Column(tidy.Why))...)
	return points
}

// means makes a point of each combination of the keys. Its values are means, each followed by its error.
func (c *chart) means(selected tidy.Rows) *data.Table {
	measures, spread := c.Y, "with bars of one standard error"
	switch c.Kind {
	case "lines":
		spread = "in a band of one standard error"
	case "heatmap":
		measures, spread = c.Value, "whose standard errors are in the data"
	}
	if len(c.By) > 0 {
		measures = append(slices.Clip(measures), c.X)
	}
	g := selected.By(c.keys...)
	points := g.Keys()
	values, note := means(g, measures, c.run.Names(c.Average), spread)
	points.Add(append(values, g.Why())...)
	c.into.note(note)
	c.into.record(points, c.keys)

	if len(c.By) > 0 {
		return table.With(points, data.Numbers(xColumn, c.values(points, 2*len(c.Y))...))
	}
	if c.Kind == "heatmap" {
		c.y = c.axis("y", c.Y[0], c.YRange)
		points = c.place(points, c.Y[0], yColumn, &c.y)
	}
	return c.place(points, c.X, xColumn, &c.x)
}

// values gives the ith column of values of some points, in the order that [chart] describes.
func (c *chart) values(points *data.Table, i int) []float64 {
	return points.Columns[len(c.keys)+i].Numbers
}

// axis makes the scale x, y or value, which shows the key or measure of that name.
func (p painter) axis(scale, name string, ends []float64) figure.Axis {
	axis := figure.Axis{Label: p.run.Name(name), Log: slices.Contains(p.Log, scale)}
	if ends != nil {
		axis.Min, axis.Max = &ends[0], &ends[1]
	}
	return axis
}

// place adds a column that says where each point lies along the axis that shows a key. That is the key's own number,
// unless its levels are shown as categories, at 0, 1, 2, …. They are if some are text, or if each of a few has a bar.
func (c *chart) place(points *data.Table, key, column string, axis *figure.Axis) *data.Table {
	levels := list.Without(table.Distinct(points.Column(key)), func(l table.Level) bool { return l.Text == "" })
	fewBars := c.Kind == "bars" && c.HasAxis(key) && len(levels) <= 30 && !axis.Log
	if !fewBars && !slices.ContainsFunc(levels, table.Level.IsText) {
		return table.With(points, data.Numbers(column, table.Numbers(points.Column(key))...))
	}
	axis.Categories = list.Map(levels, func(l table.Level) string { return c.run.Value(key, l.Text) })
	places := table.New(table.Axis(key, table.Texts(levels), nil), table.Ints(column, table.Range(0, len(levels))))
	return table.Match(points, places, key).Left()
}

// panels makes a panel for each measure, from the points that have one combination of the keys under Panels.
func (c *chart) panels(points *data.Table) []figure.Panel {
	if c.Kind == "histogram" {
		return []figure.Panel{c.histogram(points)}
	}
	panels := make([]figure.Panel, c.panelsPerKey())
	for i := range panels {
		panels[i].X = c.x
		if c.Kind == "heatmap" {
			panels[i].Title = c.run.Name(c.Value[i])
			panels[i].Y = c.y
			panels[i].Plot = charts.HeatMap{
				X: points.Column(xColumn).Numbers, Y: points.Column(yColumn).Numbers, Z: c.values(points, 2*i),
				Colour: c.axis("value", "", c.Range),
			}
		} else {
			panels[i].Y = c.axis("y", words.If(len(panels) == len(c.Y), c.Y[i]), c.YRange)
			panels[i].Plot = c.plot(c.series(points, i))
		}
	}
	return panels
}

// series lists the series in one of those panels. It shows one of Y, or all of them if Color is "measure".
func (c *chart) series(points *data.Table, panel int) []charts.Series {
	var all []charts.Series
	for _, color := range table.Split(points, c.colors...) {
		for i, measure := range c.Y {
			s := charts.Series{Name: c.seriesName(color)}
			if c.colorsMeasures() {
				s.Name = c.run.Name(measure)
			} else if i != panel {
				continue
			}
			if c.showsEveryRow() {
				s.X, s.Y = c.values(color, 0), c.values(color, 1+i)
			} else {
				s.X, s.Y, s.Err = color.Column(xColumn).Numbers, c.values(color, 2*i), c.values(color, 2*i+1)
			}
			// Among bars, a series without values keeps its place.
			if table.HasValue(&data.Column{Numbers: s.Y}) || c.Kind == "bars" {
				all = append(all, s)
			}
		}
	}
	return all
}

func (c *chart) seriesName(color *data.Table) string {
	if c.colors == nil {
		return ""
	}
	return c.colorName(table.At(color.Column(c.Color), 0))
}

func (c *chart) plot(series []charts.Series) figure.Plot {
	switch {
	case c.Kind == "scatter":
		return charts.Scatter(series)
	case c.Kind == "bars":
		return charts.Bars(series)
	case c.Diagonal && series != nil:
		series = append(series, c.diagonal(series))
	}
	return charts.Lines(series)
}

// diagonal is y = x, across the values of x that the panel can show.
func (c *chart) diagonal(series []charts.Series) charts.Series {
	ends := []float64{math.Inf(1), math.Inf(-1)}
	for _, s := range series {
		for _, x := range slices.Concat(s.X, c.XRange) {
			if verdict.Finite(x) != nil && (x > 0 || len(c.Log) == 0) {
				ends[0], ends[1] = min(ends[0], x), max(ends[1], x)
			}
		}
	}
	return charts.Series{Name: "y = x", X: ends, Y: ends}
}

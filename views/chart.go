package views

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// A chart turns the rows of a plot into panels.
//
// It first makes one table of the points to draw. That has the keys of the panels, of the series and of the points,
// then the values, and last [tidy.Why]. Panels and series are parts of it, and it is also the figure's data.
type chart struct {
	*Plot
	into   *Drawing
	colors []string // the key that tells series apart, if any
	keys   []string // all of those in the table of points
	x, y   figure.Axis
	places map[string]map[string]int // for each key that is shown as categories, the place of each level
}

const maxColors = 1000

// drawChart adds the panels of a chart to a drawing.
func (p *Plot) drawChart(ctx context.Context, run *tidy.Run, d *Drawing) error {
	selected, err := run.Read(ctx, &p.Selection)
	if err != nil {
		return err
	}
	c := &chart{Plot: p, into: d, places: map[string]map[string]int{}}
	if p.Color != "" && !p.colorsMeasures() {
		c.colors = []string{p.Color}
		d.colorBy(p.Color)
	}
	c.keys = slices.Concat(p.Panels, c.colors, p.pointKeys())
	d.Pens = append(d.Pens, c.pens(run, selected)...)
	d.note(selected.Notes()...)
	points := c.points(selected)

	// The notebook could not tell how many values a column of the results has.
	if panels := table.GroupBy(points, p.Panels...).Len(); panels > figure.MaxPanels {
		return fmt.Errorf(tooManyPanels, panels, figure.MaxPanels)
	}
	if colors := table.GroupBy(points, c.colors...).Len(); colors > maxColors && !p.HasAxis(p.Color) {
		return fmt.Errorf("%s has %d values, past the limit of %d colours; keep fewer with where, or leave color out",
			p.Color, colors, maxColors)
	}
	c.makeAxes(points)
	d.arrange(points, p.Panels, p.panelsPerKey())
	if points.Len() == 0 {
		d.Panels = append(d.Panels, figure.Panel{Title: p.Title})
	}
	for _, part := range table.Split(points, p.Panels...) {
		made, shown := c.draw(part)
		for _, panel := range made {
			d.addPanel(p, part, panel, !shown && table.HasValue(part.Column(tidy.Why)))
		}
	}
	return nil
}

// pointKeys names the keys whose combinations are the points of a series, if those are means.
func (p *Plot) pointKeys() []string {
	switch {
	case p.Kind == "histogram" || p.showsEveryRow():
		return nil
	case p.Kind == "heatmap":
		return []string{p.X, p.Y[0]}
	case p.By != nil:
		return p.By
	}
	return []string{p.X}
}

// points makes the table of points. Their values are means, each with its error, or else the rows' own.
func (c *chart) points(selected tidy.Rows) *data.Table {
	if c.pointKeys() == nil {
		return c.everyRow(selected.Shown())
	}
	measures, spread := c.Y, "with bars of one standard error"
	switch c.Kind {
	case "lines":
		spread = "in a band of one standard error"
	case "heatmap":
		measures, spread = c.Value, "whose standard errors are in the data"
	}
	if c.By != nil {
		measures = append(slices.Clip(measures), c.X)
	}
	g := selected.By(c.keys...)
	points := g.Keys()
	var averaged averaging
	for _, measure := range measures {
		points.Add(averaged.means(g, measure))
	}
	points.Add(g.Why())
	if averaged.most > 0 {
		c.into.note(averaged.note(c.into.labels.Names(c.Average), spread))
	}
	return points
}

func (c *chart) everyRow(shown tidy.Rows) *data.Table {
	if c.Kind == "histogram" {
		return c.histogramValues(shown)
	}
	points := shown.Select(c.keys...)
	for _, name := range append([]string{c.X}, c.Y...) {
		points.Add(*shown.Measure(name))
	}
	points.Add(*shown.Column(tidy.Why))
	return points
}

// values gives the ith column of values of some points.
func (c *chart) values(points *data.Table, i int) []float64 {
	return points.Columns[len(c.keys)+i].Numbers
}

func (c *chart) makeAxes(points *data.Table) {
	c.x = c.axis("x", c.X, c.XRange)
	if c.pointKeys() != nil && c.By == nil {
		c.categorise(&c.x, points.Column(c.X))
	}
	if c.Kind == "heatmap" {
		c.y = c.axis("y", c.Y[0], c.YRange)
		c.categorise(&c.y, points.Column(c.Y[0]))
	}
}

func (c *chart) axis(scale, name string, ends []float64) figure.Axis {
	axis := figure.Axis{Label: c.into.labels.Name(name), Log: slices.Contains(c.Log, scale)}
	if ends != nil {
		axis.Min, axis.Max = &ends[0], &ends[1]
	}
	return axis
}

// categorise gives each level of a key a place of its own, if some are not numbers or a few bars stand on them.
func (c *chart) categorise(axis *figure.Axis, key *data.Column) {
	levels := list.Without(table.Distinct(key), func(l table.Level) bool { return l.Text == "" })
	fewBars := c.Kind == "bars" && c.HasAxis(key.Name) && len(levels) <= 30 && !axis.Log
	if !fewBars && !slices.ContainsFunc(levels, func(l table.Level) bool { return math.IsNaN(l.Number) }) {
		return
	}
	c.places[key.Name] = map[string]int{}
	for i, level := range levels {
		c.places[key.Name][level.Text] = i
		axis.Categories = append(axis.Categories, c.into.labels.Value(key.Name, level.Text))
	}
}

// positions places each row of a key along its axis.
func (c *chart) positions(key *data.Column) []float64 {
	positions := slices.Clone(table.Numbers(key))
	places := c.places[key.Name]
	if places == nil {
		return positions
	}
	for row := range positions {
		if place, ok := places[key.Text(row)]; ok {
			positions[row] = float64(place)
		}
	}
	return positions
}

// draw makes the panels of one combination of Panels, and says whether they show any value.
func (c *chart) draw(points *data.Table) (panels []figure.Panel, shown bool) {
	switch c.Kind {
	case "heatmap":
		return c.heatMaps(points)
	case "histogram":
		return c.histogram(points)
	}
	seriesOf := make([][]charts.Series, c.panelsPerKey())
	for _, color := range table.Split(points, c.colors...) {
		c.into.record(color, c.keys)
		for i, measure := range c.Y {
			panel, series := i, c.series(color, i)
			if c.colorsMeasures() {
				panel, series.Name = 0, c.into.labels.Name(measure)
			}
			shown = shown || hasNumber(series.Y)
			if hasNumber(series.Y) || c.Kind == "bars" { // among bars, a series without values keeps its place
				seriesOf[panel] = append(seriesOf[panel], series)
			}
		}
	}
	for i, series := range seriesOf {
		y := c.axis("y", words.If(len(seriesOf) == len(c.Y), c.Y[i]), c.YRange)
		panels = append(panels, figure.Panel{X: c.x, Y: y, Plot: c.plot(series)})
	}
	return panels, shown
}

func hasNumber(values []float64) bool { return table.HasValue(&data.Column{Numbers: values}) }

func (c *chart) plot(series []charts.Series) figure.Plot {
	switch {
	case c.Kind == "scatter":
		return charts.Scatter(series)
	case c.Kind == "bars":
		return charts.Bars(series)
	case c.Diagonal && series != nil:
		return charts.Lines(append(series, c.diagonal(series)))
	}
	return charts.Lines(series)
}

func (c *chart) seriesName(color *data.Table) string {
	if c.colors == nil {
		return ""
	}
	return levelName(c.into.labels, c.Color, color.Column(c.Color).Text(0))
}

// series is that of the ith of Y, in the points of one colour.
func (c *chart) series(color *data.Table, i int) charts.Series {
	s := charts.Series{Name: c.seriesName(color)}
	if c.showsEveryRow() {
		s.X, s.Y = c.values(color, 0), c.values(color, 1+i)
		return s
	}
	s.Y, s.Err = c.values(color, 2*i), c.values(color, 2*i+1)
	if c.By != nil {
		s.X = c.values(color, 2*len(c.Y))
	} else {
		s.X = c.positions(color.Column(c.X))
	}
	return s
}

// diagonal is y = x, across the values of x that the panel can show.
func (c *chart) diagonal(series []charts.Series) charts.Series {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range series {
		for _, x := range slices.Concat(s.X, c.XRange) {
			if verdict.Finite(x) != nil && (x > 0 || len(c.Log) == 0) {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	return charts.Series{Name: "y = x", X: []float64{low, high}, Y: []float64{low, high}}
}

func (c *chart) heatMaps(points *data.Table) (panels []figure.Panel, shown bool) {
	c.into.record(points, c.keys)
	x, y := c.positions(points.Column(c.X)), c.positions(points.Column(c.Y[0]))
	for i, measure := range c.Value {
		heatMap := charts.HeatMap{X: x, Y: y, Z: c.values(points, 2*i), Colour: c.axis("value", "", c.Range)}
		panels = append(panels, figure.Panel{Title: c.into.labels.Name(measure), X: c.x, Y: c.y, Plot: heatMap})
		shown = shown || hasNumber(heatMap.Z)
	}
	return panels, shown
}

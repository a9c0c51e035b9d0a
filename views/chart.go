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
func (p *Plot) checkChart(n *Notebook) {
	before := n.Failures()
	p.Y = texts(written(p.Located, "y"))
	p.Value = texts(written(p.Located, "value"))
	p.By = texts(written(p.Located, "by"))
	p.checkScales(n)
	v := n.open(&p.Selection, "figure")
	if n.Failures() > before || v == nil {
		return
	}
	keys := written(p.Located, "panels", "by")
	if !p.colorsMeasures() {
		keys = append(keys, written(p.Located, "color")...)
	}
	remedy := "add it to color or panels, "
	switch {
	case p.Kind == "heatmap":
		v.measures(written(p.Located, "value")...)
		keys = append(keys, written(p.Located, "x", "y")...)
		remedy = "add it to panels, "
	case p.Kind == "histogram" && p.Sizes:
		v.column(mention{at: p.At("x")})
	case p.Kind == "histogram" || p.By != nil || p.showsEveryRow():
		v.measures(written(p.Located, "x", "y")...)
	default:
		v.measures(written(p.Located, "y")...)
		keys = append(keys, p.At("x"))
	}
	names := v.keys(keys...)
	p.checkPanels(v, p.panelsPerKey())
	p.colorLevels = v.levels(p.Color)
	switch {
	case n.Failures() > before:
	case p.showsEveryRow():
		const reason = "needs by, the axes or columns that make the points; without it each row is a point"
		n.forbid(p.Located, reason, "average")
	default:
		v.refuseLooseAxis(p.At("from"), names, remedy)
	}
}

func (p *Plot) checkScales(n *Notebook) {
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

// A chart turns the rows of a plot into panels.
type chart struct {
	*Plot
	into     *Drawing
	colors   []string // the key that tells series apart, if any
	x, y     figure.Axis
	places   map[string]map[string]int // for each key that is shown as categories, the place of each level
	averaged averaging
}

// drawChart adds the panels of a chart to a drawing.
func (p *Plot) drawChart(ctx context.Context, run *Run, d *Drawing) error {
	selected, err := run.read(ctx, &p.Selection)
	if err != nil {
		return err
	}
	c := &chart{Plot: p, into: d, places: map[string]map[string]int{}}
	if p.Color != "" && !p.colorsMeasures() {
		c.colors = []string{p.Color}
		d.colorBy(p.Color)
	}
	d.Pens = append(d.Pens, c.pens(run, selected)...)
	panels := selected.by(p.Panels...)
	if err := c.checkSize(panels); err != nil {
		return err
	}
	c.makeAxes(selected)
	d.arrange(panels, p.panelsPerKey())
	d.note(selected.unavailable()...)
	if panels.len() == 0 {
		d.Panels = append(d.Panels, figure.Panel{Title: p.Title})
		return nil
	}
	for i, part := range selected.by(slices.Concat(p.Panels, c.colors, c.pointKeys())...).split(p.Panels...) {
		made, shown := c.draw(part)
		for _, panel := range made {
			d.addPanel(p, panels.key(i), panel, shown == 0 && part.unavailable() != nil)
		}
	}
	if c.averaged.most > 0 {
		d.note(c.averaged.note(run.Labels.Names(p.Average), c.spread()))
	}
	return nil
}

// spread says how the chart shows standard errors.
func (c *chart) spread() string {
	switch c.Kind {
	case "lines":
		return "in a band of one standard error"
	case "heatmap":
		return "whose standard errors are in the data"
	}
	return "with bars of one standard error"
}

// pointKeys names the keys whose combinations are the points of a series, if those are means.
func (c *chart) pointKeys() []string {
	switch {
	case c.Kind == "histogram" || c.showsEveryRow():
		return nil
	case c.Kind == "heatmap":
		return []string{c.X, c.Y[0]}
	case c.By != nil:
		return c.By
	}
	return []string{c.X}
}

const maxColors = 1000

// checkSize catches what the notebook could not: too many values in a column of the results.
func (c *chart) checkSize(panels groups) error {
	if panels.len() > figure.MaxPanels {
		return fmt.Errorf(tooManyPanels, panels.len(), figure.MaxPanels)
	}
	colors := panels.all.by(c.colors...).len()
	if colors > maxColors && !c.HasAxis(c.Color) {
		return fmt.Errorf("%s has %d values, past the limit of %d colours; keep fewer with where, or leave color out",
			c.Color, colors, maxColors)
	}
	return nil
}

func (c *chart) makeAxes(selected rows) {
	c.x = c.axis("x", c.X, c.XRange)
	if c.pointKeys() != nil && c.By == nil {
		c.categorise(&c.x, selected.key(c.X))
	}
	if c.Kind == "heatmap" {
		c.y = c.axis("y", c.Y[0], c.YRange)
		c.categorise(&c.y, selected.key(c.Y[0]))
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
	levels := without(table.Distinct(key), func(l table.Level) bool { return l.Text == "" })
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

// draw makes the panels of one combination of Panels, and counts the values that they show.
func (c *chart) draw(g groups) (panels []figure.Panel, shown int) {
	switch c.Kind {
	case "heatmap":
		return c.heatMaps(g)
	case "histogram":
		return c.histogram(g)
	}
	seriesOf := make([][]charts.Series, c.panelsPerKey())
	for _, color := range g.split(c.colors...) {
		for i, series := range c.series(color) {
			panel := i
			series.Name = c.seriesName(color)
			if c.colorsMeasures() {
				panel = 0
				series.Name = c.into.labels.Name(c.Y[i])
			}
			n := countNumbers(series.Y)
			shown += n
			if n > 0 || c.Kind == "bars" { // among bars, a series without values keeps its place, and is marked
				seriesOf[panel] = append(seriesOf[panel], series)
			}
		}
	}
	for i, series := range seriesOf {
		measure := c.Y[i]
		if len(seriesOf) < len(c.Y) {
			measure = ""
		}
		panels = append(panels, figure.Panel{X: c.x, Y: c.axis("y", measure, c.YRange), Plot: c.plot(series)})
	}
	return panels, shown
}

func countNumbers(values []float64) int { return len(without(values, math.IsNaN)) }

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

func (c *chart) seriesName(color groups) string {
	if c.colors == nil {
		return ""
	}
	return levelName(c.into.labels, c.Color, color.shared(c.Color)[0])
}

// record adds the data of one series to the figure's.
func (c *chart) record(g groups, columns ...data.Column) {
	names := slices.Concat(c.Panels, c.colors)
	c.into.record(names, g.shared(names...), columns...)
}

// series has a series for each of Y.
func (c *chart) series(g groups) []charts.Series {
	var x []float64
	var series []charts.Series
	switch {
	case c.showsEveryRow():
		columns := []data.Column{*g.rows(0).column(c.X)}
		for _, name := range c.Y {
			columns = append(columns, *g.rows(0).column(name))
			series = append(series, charts.Series{Y: g.rows(0).numbers(name)})
		}
		c.record(g, columns...)
		x = g.rows(0).numbers(c.X)
	case c.By != nil:
		series = c.means(g, append(slices.Clip(c.Y), c.X))
		x = series[len(c.Y)].Y
	default:
		series = c.means(g, c.Y)
		x = c.positions(g.keys.Column(c.X))
	}
	for i := range series {
		series[i].X = x
	}
	return series[:len(c.Y)]
}

// means records the mean of each measure in each group, and returns them as series that lack only X.
func (c *chart) means(g groups, measures []string) []charts.Series {
	columns := table.Select(g.keys, c.pointKeys()...).Columns
	var series []charts.Series
	for _, measure := range measures {
		mean, standardError := c.averaged.means(g, measure)
		columns = append(columns, mean, standardError)
		series = append(series, charts.Series{Y: mean.Numbers, Err: standardError.Numbers})
	}
	c.record(g, columns...)
	return series
}

// diagonal is y = x, across the values of x that the panel can show.
func (c *chart) diagonal(series []charts.Series) charts.Series {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range series {
		for _, x := range slices.Concat(s.X, c.XRange) {
			if finite(x) != nil && (x > 0 || len(c.Log) == 0) {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	return charts.Series{Name: "y = x", X: []float64{low, high}, Y: []float64{low, high}}
}

func (c *chart) heatMaps(g groups) (panels []figure.Panel, shown int) {
	x := c.positions(g.keys.Column(c.X))
	y := c.positions(g.keys.Column(c.Y[0]))
	for i, series := range c.means(g, c.Value) {
		heatMap := charts.HeatMap{X: x, Y: y, Z: series.Y, Colour: c.axis("value", "", c.Range)}
		panels = append(panels, figure.Panel{Title: c.into.labels.Name(c.Value[i]), X: c.x, Y: c.y, Plot: heatMap})
		shown += countNumbers(series.Y)
	}
	return panels, shown
}

package reports

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/figure"
	"github.com/reweave/reweave/reports/rows"
)

// A chart turns the rows of a plot into panels, of any kind but a network.
type chart struct {
	*Renderer
	*pipelines.Plot
	into    *drawing
	colors  []string // the key that tells series apart, if any
	x, y    scale
	repeats []int // the size of each sample
	crowded bool  // some point averages several rows of a result
}

// A scale places the values of a key along an axis.
type scale struct {
	figure.Axis
	category map[string]int // nil if they are numbers
}

// places locates each set by its kth key.
func (s scale) places(sets []*rows.Set, k int) []float64 {
	return collect(sets, func(set *rows.Set) float64 {
		if i, ok := s.category[set.Key[k].Text]; ok {
			return float64(i)
		}
		return set.Key[k].Number
	})
}

func (r *Renderer) drawChart(ctx context.Context, p *pipelines.Plot, d *drawing) error {
	selected, err := r.read(ctx, &p.Selection)
	if err != nil {
		return err
	}
	c := &chart{Renderer: r, Plot: p, into: d}
	if p.Color != "" && !p.ColorsMeasures() {
		c.colors, d.keys = []string{p.Color}, append(d.keys, r.labels.name(p.Color))
	}
	everyRow := p.Kind == "scatter" && p.By == nil && !p.HasAxis(p.X)
	c.x.Axis = c.axis("x", p.X, p.XRange)
	if p.Kind != "histogram" && p.By == nil && !everyRow {
		c.categorise(&c.x, selected.By(p.X), p.X)
	}
	measures := slices.Collect(slices.Chunk(p.Y, 1))
	switch {
	case p.Kind == "heatmap":
		c.y.Axis, measures = c.axis("y", p.Y[0], p.YRange), slices.Collect(slices.Chunk(p.Value, 1))
		c.categorise(&c.y, selected.By(p.Y[0]), p.Y[0])
	case p.Kind == "histogram" || p.ColorsMeasures():
		measures = [][]string{p.Y}
	}
	panels := selected.By(p.Panels...)
	if err := c.checkSize(len(panels), selected.Set); err != nil {
		return err
	}
	d.arrange(panels, len(measures))
	d.notes = append(d.notes, lacking(panels)...)
	if len(panels) == 0 {
		d.Panels = append(d.Panels, figure.Panel{Title: p.Title})
	}
	for _, set := range panels {
		var made []figure.Panel
		var shown int
		switch {
		case p.Kind == "heatmap":
			made, shown = c.heatMaps(set)
		case p.Kind == "histogram":
			made, shown = c.histogram(set)
		case everyRow:
			made, shown = c.charts(set, measures, c.rawSeries)
		default:
			made, shown = c.charts(set, measures, c.meanSeries)
		}
		for _, panel := range made {
			panel.Title = r.panelTitle(p, set.Key, panel.Title, shown == 0 && set.Missing != nil)
			d.Panels = append(d.Panels, panel)
		}
	}
	spread := map[string]string{"lines": "in a band of one standard error", "heatmap": "whose standard errors are in the data"}[p.Kind]
	if len(c.repeats) > 0 {
		d.notes = append(d.notes, r.averaging(&p.Selection, c.repeats, c.crowded, cmp.Or(spread, "with bars of one standard error")))
	}
	return nil
}

const maxColors = 1000

// checkSize catches what the notebook could not: too many values in a column of the results.
func (c *chart) checkSize(panels int, all *rows.Set) error {
	if panels > figure.MaxPanels {
		return fmt.Errorf("this makes %d panels, past the limit of %d; keep fewer with where, or split the figure", panels, figure.MaxPanels)
	}
	if c.colors == nil || c.HasAxis(c.Color) {
		return nil
	}
	if n := len(all.By(c.Color)); n > maxColors {
		return fmt.Errorf("%s has %d values, past the limit of %d colours; keep fewer with where, or leave color out", c.Color, n, maxColors)
	}
	return nil
}

func (c *chart) axis(which, name string, ends []float64) figure.Axis {
	axis := figure.Axis{Label: c.labels.name(name), Log: slices.Contains(c.Log, which)}
	if ends != nil {
		axis.Min, axis.Max = &ends[0], &ends[1]
	}
	return axis
}

// categorise gives each value a place of its own, if some are not numbers or a few bars stand on them.
func (c *chart) categorise(s *scale, sets []*rows.Set, name string) {
	sets = without(sets, func(set *rows.Set) bool { return set.Key[0].Text == "" })
	few := c.Kind == "bars" && c.HasAxis(name) && len(sets) <= 30 && !s.Log
	if !few && !slices.ContainsFunc(sets, func(set *rows.Set) bool { return math.IsNaN(set.Key[0].Number) }) {
		return
	}
	s.category = map[string]int{}
	for i, set := range sets {
		s.category[set.Key[0].Text], s.Categories = i, append(s.Categories, c.labels.value(name, set.Key[0].Text))
	}
}

// record adds the data of one series, whose key is its panel's and then its colour's.
func (c *chart) record(key []pipelines.Level, columns ...data.Column) {
	c.into.data.add(slices.Concat(c.Panels, c.colors), key, columns...)
}

// means splits a set into points by some keys. For each measure it gives a series that lacks only X.
func (c *chart) means(set *rows.Set, outer []pipelines.Level, keys, measures []string) ([]*rows.Set, []figure.Series) {
	points := set.By(keys...)
	c.crowded = c.crowded || slices.ContainsFunc(points, (*rows.Set).Crowded)
	var columns []data.Column
	for i, name := range keys {
		columns = append(columns, rows.Column(name, collect(points, func(point *rows.Set) pipelines.Level { return point.Key[i] })))
	}
	series := collect(measures, func(measure string) (s figure.Series) {
		for _, point := range points {
			e := point.Sample(measure).Estimate()
			s.Y, s.Err, c.repeats = append(s.Y, e.Mean), append(s.Err, e.Error), append(c.repeats, e.N)
		}
		columns = append(columns, data.Numbers(measure, s.Y...), data.Numbers(measure+"_se", s.Err...))
		return s
	})
	c.record(outer, columns...)
	return points, series
}

// meanSeries has a series for each of y, whose points are means.
func (c *chart) meanSeries(set *rows.Set, outer []pipelines.Level) []figure.Series {
	keys, measures := []string{c.X}, c.Y
	if c.By != nil {
		keys, measures = c.By, append(slices.Clip(c.Y), c.X)
	}
	points, series := c.means(set, outer, keys, measures)
	x := series[len(series)-1].Y
	if c.By == nil {
		x = c.x.places(points, 0)
	}
	return collect(series[:len(c.Y)], func(s figure.Series) figure.Series { return figure.Series{X: x, Y: s.Y, Err: s.Err} })
}

// rawSeries has a series for each of y, with a point for each row.
func (c *chart) rawSeries(set *rows.Set, outer []pipelines.Level) []figure.Series {
	columns := collect(append([]string{c.X}, c.Y...), func(name string) data.Column { return data.Numbers(name, set.Numbers(name)...) })
	c.record(outer, columns...)
	return collect(columns[1:], func(y data.Column) figure.Series { return figure.Series{X: columns[0].Numbers, Y: y.Numbers} })
}

// charts makes a panel for each list of measures, and counts the points that they show.
func (c *chart) charts(set *rows.Set, measures [][]string, read func(*rows.Set, []pipelines.Level) []figure.Series) (panels []figure.Panel, shown int) {
	all := make([][]figure.Series, len(measures))
	for _, color := range set.By(c.colors...) {
		for i, series := range read(color, slices.Concat(set.Key, color.Key)) {
			panel := i
			if series.Name = c.seriesName(color); c.ColorsMeasures() {
				panel, series.Name = 0, c.labels.name(c.Y[i])
			}
			if n := len(without(series.Y, math.IsNaN)); n > 0 {
				all[panel], shown = append(all[panel], series), shown+n
			}
		}
	}
	for i, series := range all {
		panel := figure.Panel{X: c.x.Axis, Y: c.axis("y", when(len(measures[i]) == 1, measures[i][0]), c.YRange)}
		switch c.Kind {
		case "scatter":
			panel.Plot = figure.Scatter(series)
		case "bars":
			panel.Plot = figure.Bars(series)
		default:
			if c.Diagonal && series != nil {
				series = append(series, c.diagonal(series))
			}
			panel.Plot = figure.Lines(series)
		}
		panels = append(panels, panel)
	}
	return panels, shown
}

func (c *chart) seriesName(color *rows.Set) string {
	if c.colors == nil {
		return ""
	}
	return cmp.Or(c.labels.value(c.Color, color.Key[0].Text), "(none)")
}

// diagonal is y = x, across the values of x that the panel can show.
func (c *chart) diagonal(series []figure.Series) figure.Series {
	low, high := math.Inf(1), math.Inf(-1)
	for _, s := range series {
		for _, x := range slices.Concat(s.X, c.XRange) {
			if finite(x) != nil && (x > 0 || len(c.Log) == 0) {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	return figure.Series{Name: "y = x", X: []float64{low, high}, Y: []float64{low, high}}
}

func (c *chart) heatMaps(set *rows.Set) (panels []figure.Panel, shown int) {
	points, series := c.means(set, set.Key, []string{c.X, c.Y[0]}, c.Value)
	for i, s := range series {
		m := figure.HeatMap{X: c.x.places(points, 0), Y: c.y.places(points, 1), Z: s.Y, Colour: c.axis("value", "", c.Range)}
		shown += len(without(s.Y, math.IsNaN))
		panels = append(panels, figure.Panel{Title: c.labels.name(c.Value[i]), X: c.x.Axis, Y: c.y.Axis, Plot: m})
	}
	return panels, shown
}

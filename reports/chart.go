package reports

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/figure"
	"github.com/reweave/reweave/reports/rows"
)

// A chart turns the rows of a plot into panels, of any kind but a network.
type chart struct {
	*Renderer
	*pipelines.Plot
	*drawing
	colors  []string // the key that tells series apart, if any
	x, y    scale
	repeats []int
}

// A scale places the values of a key along an axis.
type scale struct {
	figure.Axis
	category map[string]int // nil if they are numbers
}

func (s scale) place(level pipelines.Level) float64 {
	if s.category == nil {
		return level.Number
	}
	if i, ok := s.category[level.Text]; ok {
		return float64(i)
	}
	return math.NaN()
}

func (r *Renderer) drawChart(ctx context.Context, p *pipelines.Plot, d *drawing) error {
	selected, err := r.read(ctx, &p.Selection)
	if err != nil {
		return err
	}
	c := &chart{Renderer: r, Plot: p, drawing: d}
	if p.Color != "" && !p.ColorsMeasures() {
		c.colors, d.Legend = []string{p.Color}, cmp.Or(d.Legend, r.labels.name(p.Color))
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
		d.notes = append(d.notes, r.averaging(&p.Selection, c.repeats, false, "Values are", cmp.Or(spread, "with bars of one standard error")))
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

// means estimates some measures for each combination of keys, and records them.
func (c *chart) means(set *rows.Set, outer []pipelines.Level, keys, measures []string, visit func(key []pipelines.Level, means []rows.Estimate)) {
	names := slices.Concat(c.Plot.Panels, c.colors, keys)
	for _, measure := range measures {
		names = append(names, measure, measure+"_se")
	}
	for _, point := range set.By(keys...) {
		values := slices.Concat(outer, point.Key)
		means := collect(measures, func(measure string) rows.Estimate { return point.Sample(measure).Estimate() })
		for _, e := range means {
			values, c.repeats = append(values, number(e.Mean), number(e.Error)), append(c.repeats, e.N)
		}
		c.data.add(names, values)
		visit(point.Key, means)
	}
}

// meanSeries has a series for each of y, whose points are means.
func (c *chart) meanSeries(set *rows.Set, outer []pipelines.Level) []figure.Series {
	series, keys, measures := make([]figure.Series, len(c.Y)), []string{c.X}, c.Y
	if c.By != nil {
		keys, measures = c.By, append(slices.Clip(c.Y), c.X)
	}
	c.means(set, outer, keys, measures, func(key []pipelines.Level, means []rows.Estimate) {
		x := means[len(means)-1].Mean
		if c.By == nil {
			x = c.x.place(key[0])
		}
		for i := range series {
			s := &series[i]
			s.X, s.Y, s.Err = append(s.X, x), append(s.Y, means[i].Mean), append(s.Err, means[i].Error)
		}
	})
	return series
}

// rawSeries has a series for each of y, with a point for each row.
func (c *chart) rawSeries(set *rows.Set, outer []pipelines.Level) []figure.Series {
	measures := append([]string{c.X}, c.Y...)
	columns, names := collect(measures, set.Numbers), slices.Concat(c.Plot.Panels, c.colors, measures)
	for row := range set.Len() {
		c.data.add(names, slices.Concat(outer, collect(columns, func(column []float64) pipelines.Level { return number(column[row]) })))
	}
	return collect(columns[1:], func(y []float64) figure.Series { return figure.Series{X: columns[0], Y: y} })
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
	maps := make([]figure.HeatMap, len(c.Value))
	c.means(set, set.Key, []string{c.X, c.Y[0]}, c.Value, func(key []pipelines.Level, means []rows.Estimate) {
		for i := range maps {
			m := &maps[i]
			m.X, m.Y, m.Z = append(m.X, c.x.place(key[0])), append(m.Y, c.y.place(key[1])), append(m.Z, means[i].Mean)
			shown += means[i].N
		}
	})
	for i, m := range maps {
		m.Colour = c.axis("value", "", c.Range)
		panels = append(panels, figure.Panel{Title: c.labels.name(c.Value[i]), X: c.x.Axis, Y: c.y.Axis, Plot: m})
	}
	return panels, shown
}

// histogram pools the repeats. Its data is each distinct value with its count.
func (c *chart) histogram(set *rows.Set) (panels []figure.Panel, shown int) {
	h, x, name := figure.Histogram{Bins: c.Bins}, c.x.Axis, c.X
	if c.Sizes {
		x.Label, name = x.Label+" size", "size"
	}
	names := slices.Concat(c.Plot.Panels, c.colors, []string{name, "count"})
	for _, color := range set.By(c.colors...) {
		values := c.histogramValues(color)
		slices.Sort(values)
		for start, end := 0, 0; start < len(values); start = end {
			for end < len(values) && values[end] == values[start] {
				end++
			}
			c.data.add(names, slices.Concat(set.Key, color.Key, []pipelines.Level{number(values[start]), number(float64(end - start))}))
		}
		if len(values) > 0 {
			h.Samples, shown = append(h.Samples, figure.Sample{Name: c.seriesName(color), Values: values}), shown+len(values)
		}
	}
	if pooled := c.pooled(set); pooled != "" {
		c.notes = append(c.notes, "Counts are summed over "+pooled+".")
	}
	return []figure.Panel{{X: x, Y: c.axis("y", "count", c.YRange), Plot: h}}, shown
}

func (c *chart) pooled(set *rows.Set) string {
	repeats := 0
	if c.HasAxis(pipelines.Repeat) && c.Color != pipelines.Repeat {
		repeats = len(set.By(pipelines.Repeat))
	}
	return join(" and ", c.names(c.Average), when(repeats > 1, count(repeats, "repeat")))
}

func (c *chart) histogramValues(set *rows.Set) (values []float64) {
	if !c.Sizes {
		return slices.DeleteFunc(set.Numbers(c.X), math.IsNaN)
	}
	for _, job := range set.By(c.Axes()...) {
		for _, members := range job.By(c.X) {
			if members.Missing == nil {
				values = append(values, float64(members.Len()))
			}
		}
	}
	return values
}

package reports

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/figure"
	"github.com/reweave/reweave/reports/rows"
)

// histogram pools the repeats. Its data is each distinct value with its count.
func (c *chart) histogram(set *rows.Set) (panels []figure.Panel, shown int) {
	h, x, name := figure.Histogram{Bins: c.Bins}, c.x.Axis, c.X
	if c.Sizes {
		x.Label, name = x.Label+" size", "size"
	}
	for _, color := range set.By(c.colors...) {
		values := c.histogramValues(color)
		slices.Sort(values)
		var counts []float64
		for i, value := range values {
			if i == 0 || value != values[i-1] {
				counts = append(counts, 0)
			}
			counts[len(counts)-1]++
		}
		c.record(slices.Concat(set.Key, color.Key), data.Numbers(name, slices.Compact(slices.Clone(values))...), data.Numbers("count", counts...))
		if len(values) > 0 {
			h.Samples, shown = append(h.Samples, figure.Sample{Name: c.seriesName(color), Values: values}), shown+len(values)
		}
	}
	if pooled := c.pooled(set); pooled != "" {
		c.into.notes = append(c.into.notes, "Counts are summed over "+pooled+".")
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

package views

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
	"github.com/reweave/reweave/views/words"
)

// histogram pools the repeats. Its data is each distinct value with its count.
func (c *chart) histogram(g groups) (panels []figure.Panel, shown int) {
	x := c.x
	name := c.X
	if c.Sizes {
		x.Label += " size"
		name = "size"
	}
	histogram := charts.Histogram{Bins: c.Bins}
	repeats := 0
	for _, color := range g.split(c.colors...) {
		values := c.histogramValues(color.rows(0))
		slices.Sort(values)
		distinct, counts := countRuns(values)
		c.record(color, data.Numbers(name, distinct...), data.Numbers("count", counts...))
		if len(values) > 0 {
			histogram.Samples = append(histogram.Samples, charts.Sample{Name: c.seriesName(color), Values: values})
		}
		shown += len(values)
		repeats = max(repeats, color.rows(0).by(repeatAxis).len())
	}
	pooled := c.into.labels.Names(c.Average)
	if repeats > 1 && c.HasAxis(repeatAxis) {
		pooled = words.Join(" and ", pooled, words.Count(repeats, "repeat"))
	}
	if pooled != "" {
		c.into.note("Counts are summed over " + pooled + ".")
	}
	return []figure.Panel{{X: x, Y: c.axis("y", "count", c.YRange), Plot: histogram}}, shown
}

// histogramValues gives the numbers to count: those of x, or else the sizes of the groups that share an x.
func (c *chart) histogramValues(r rows) []float64 {
	if !c.Sizes {
		return without(r.numbers(c.X), math.IsNaN)
	}
	var sizes []float64
	for _, members := range r.by(append(slices.Clip(c.axes), c.X)...).members {
		if r.hasData(members[0]) {
			sizes = append(sizes, float64(len(members)))
		}
	}
	return sizes
}

// countRuns gives each distinct value of a sorted list, and how often it occurs.
func countRuns(sorted []float64) (distinct, counts []float64) {
	for i, value := range sorted {
		if i == 0 || value != sorted[i-1] {
			distinct = append(distinct, value)
			counts = append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return distinct, counts
}

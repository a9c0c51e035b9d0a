package views

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// histogramValues makes the table of the numbers to count: those of x, or else the sizes of the
// groups of a job's rows that share an x. It pools the repeats.
func (c *chart) histogramValues(shown tidy.Rows) *data.Table {
	repeats := len(table.Distinct(shown.Column(tidy.Repeat)))
	pooled := words.Join(" and ", c.into.labels.Names(c.Average),
		words.If(repeats > 1 && c.HasAxis(tidy.Repeat), words.Count(repeats, "repeat")))
	c.into.note(words.If(pooled != "", "Counts are summed over "+pooled+"."))

	points := shown.Select(c.keys...)
	points.Add(*shown.Measure(c.X), *shown.Column(tidy.Why))
	if !c.Sizes {
		return points
	}
	points.Add(*shown.Column(tidy.Job))
	groups := table.GroupBy(points, points.Names()...)
	points = groups.Keys()
	x := &points.Columns[len(c.keys)]
	sizes := data.Numbers("size", slices.Repeat([]float64{math.NaN()}, groups.Len())...)
	for i := range sizes.Numbers {
		if !x.Missing(i) {
			sizes.Numbers[i] = float64(len(groups.Rows(i)))
		}
	}
	*x = sizes
	return points
}

// histogram makes one panel. Its data is each distinct value with its count.
func (c *chart) histogram(points *data.Table) (panels []figure.Panel, shown bool) {
	histogram := charts.Histogram{Bins: c.Bins}
	for _, color := range table.Split(points, c.colors...) {
		values := list.Without(c.values(color, 0), math.IsNaN)
		slices.Sort(values)
		if len(values) > 0 {
			histogram.Samples = append(histogram.Samples, charts.Sample{Name: c.seriesName(color), Values: values})
		}
		distinct, counts := data.Numbers(color.Columns[len(c.keys)].Name), data.Numbers("count")
		for i, value := range values {
			if i == 0 || value != values[i-1] {
				distinct.Numbers = append(distinct.Numbers, value)
				counts.Numbers = append(counts.Numbers, 0)
			}
			counts.Numbers[len(counts.Numbers)-1]++
		}
		c.into.recordAt(color, c.keys, distinct, counts)
	}
	x := c.x
	x.Label += words.If(c.Sizes, " size")
	return []figure.Panel{{X: x, Y: c.axis("y", "count", c.YRange), Plot: histogram}}, histogram.Samples != nil
}

package views

import (
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/words"
)

// histogramValues makes the table of the numbers to count, from all repeats together. They are the values of x or, with
// Sizes, how many rows of one job share each x. The figure's data lists each distinct number with its count.
func (c *chart) histogramValues(selected tidy.Rows) *data.Table {
	shown, _ := selected.Shown()
	repeats := len(table.Distinct(shown.Column(tidy.Repeat)))
	pooled := words.Join(" and ", c.run.Names(c.Average),
		words.If(repeats > 1 && c.HasAxis(tidy.Repeat), words.Count(repeats, "repeat")))
	c.into.note(words.If(pooled != "", "Counts are summed over "+pooled+"."))

	points := c.everyRow(shown, c.X)
	at := len(c.keys)
	if c.Sizes {
		c.x.Label += " size"
		points = counted(table.With(points, *shown.Column(tidy.Job)), at, "size")
		points.Columns[at] = points.Columns[len(points.Columns)-1]
	}
	x := &points.Columns[at]
	x.Spelling = nil // 1.0 and 1 are one number here
	numbers := table.Keep(table.New(points.Columns[:at+1]...), func(row int) bool { return !x.Missing(row) })
	c.into.record(counted(numbers, at, "count"), c.keys)
	return points
}

// counted has each distinct row of t, and a last column of that name, which says how often the row occurs.
// The count is missing where the column at the position at is missing.
func counted(t *data.Table, at int, name string) *data.Table {
	groups := table.GroupBy(t, t.Names()...)
	distinct := groups.Keys()
	distinct.Add(data.Numbers(name, list.Map(groups.All(), func(rows []int32) float64 {
		if t.Columns[at].Missing(int(rows[0])) {
			return math.NaN()
		}
		return float64(len(rows))
	})...))
	return distinct
}

// histogram makes the panel of some points.
func (c *chart) histogram(points *data.Table) figure.Panel {
	histogram := charts.Histogram{Bins: c.Bins}
	for _, color := range table.Split(points, c.colors...) {
		if values := list.Without(c.values(color, 0), math.IsNaN); len(values) > 0 {
			histogram.Samples = append(histogram.Samples, charts.Sample{Name: c.seriesName(color), Values: values})
		}
	}
	return figure.Panel{X: c.x, Y: c.axis("y", "count", c.YRange), Plot: histogram}
}

package charts

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
)

// A HeatMap colours the cell around each (X[i], Y[i]) by Z[i]. The points may
// come in any order and be unevenly spaced. A missing cell stays white, and a
// repeated one shows its mean. The map ends at the outermost points, so that it
// shows no value that was not tried, such as a probability above 1.
type HeatMap struct {
	X, Y, Z []float64
	Colour  figure.Axis // the colour bar
}

// maxCells is the most cells along a side. More are averaged in blocks.
const maxCells = 150

// Prepare implements [figure.Plot].
func (h HeatMap) Prepare(panel figure.Panel, _ *figure.Shared) (figure.Prepared, error) {
	if len(h.X) != len(h.Z) || len(h.Y) != len(h.Z) {
		return figure.Prepared{}, fmt.Errorf("the heat map has %d x, %d y and %d z values", len(h.X), len(h.Y), len(h.Z))
	}
	c := newChart(panel)
	colour := figure.NewScale(h.Colour)
	columns, rows := newStrips(c.x, h.X), newStrips(c.y, h.Y)
	type total struct{ sum, n float64 }
	totals := make([]total, columns.count()*rows.count())
	for i, z := range h.Z {
		switch {
		case colour.Holds(z) && c.count(h.X[i], h.Y[i]):
			t := &totals[rows.index(h.Y[i])*columns.count()+columns.index(h.X[i])]
			t.sum += z
			t.n++
		case figure.Finite(z) && !colour.Holds(z):
			c.nonPositive++
		}
	}
	for _, t := range totals {
		colour.Include(t.sum / t.n)
	}
	d := c.prepared(func(p plane) {
		filled := func(column, row int) bool {
			return column < columns.count() && row < rows.count() && totals[row*columns.count()+column].n > 0
		}
		for i, t := range totals {
			column, row := i%columns.count(), i/columns.count()
			if !filled(column, row) {
				continue
			}
			box := vg.Rectangle{
				Min: p.place(columns.edges[column], rows.edges[row]),
				Max: p.place(columns.edges[column+1], rows.edges[row+1]),
			}
			if filled(column+1, row) {
				box.Max.X += canvas.Overlap
			}
			if filled(column, row+1) {
				box.Max.Y += canvas.Overlap
			}
			p.Fill(canvas.Viridis(colour.Fraction(colour.Transform(t.sum/t.n))), canvas.ClippedBox(p.area, box))
		}
	})
	if c.shown > 0 {
		d.Colour = colour
	}
	if columns.block > 1 || rows.block > 1 {
		d.Note += fmt.Sprintf(" Each cell is the mean of up to %d × %d.", columns.block, rows.block)
	}
	return d, errors.Join(c.x.Fit(0, 0), c.y.Fit(0, 0), colour.Fit(0, 0))
}

// strips are the columns or the rows of a heat map.
type strips struct {
	values []float64 // distinct and sorted
	block  int       // values in a strip
	edges  []float64 // transformed
}

// newStrips cuts halfway between values, and widens the scale to the ends.
func newStrips(s *figure.Scale, values []float64) strips {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !s.Holds(v) })
	for i := range s.Categories {
		values = append(values, float64(i))
	}
	slices.Sort(values)
	values = slices.Compact(values)
	n := len(values)
	st := strips{values: values, block: 1 + (n-1)/maxCells}
	if n == 0 {
		return st
	}
	at := func(i int) float64 { return s.Transform(values[i]) }
	first, last := at(0), at(n-1)
	if n == 1 || len(s.Categories) > 0 {
		first, last = first-0.5, last+0.5
	}
	st.edges = []float64{first}
	for i := st.block; i < n; i += st.block {
		st.edges = append(st.edges, (at(i-1)+at(i))/2)
	}
	st.edges = append(st.edges, last)
	s.Include(values...)
	s.Cover(first)
	s.Cover(last)
	return st
}

func (st strips) count() int { return max(len(st.edges)-1, 0) }

func (st strips) index(v float64) int {
	i, _ := slices.BinarySearch(st.values, v)
	return i / st.block
}

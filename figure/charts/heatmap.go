package charts

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"gonum.org/v1/gonum/stat"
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

// overlap is how far a cell reaches under its neighbours. Viewers show a pale seam between boxes that only touch.
var overlap = canvas.Pt(0.8, 0.8)

// Prepare implements [figure.Plot].
func (h HeatMap) Prepare(panel figure.Panel, _ *figure.Shared) (figure.Prepared, error) {
	if len(h.X) != len(h.Z) || len(h.Y) != len(h.Z) {
		return figure.Prepared{}, fmt.Errorf("the heat map has %d x, %d y and %d z values", len(h.X), len(h.Y), len(h.Z))
	}
	c := newChart(panel)
	colour := figure.NewScale(h.Colour)
	columns, rows := newStrips(c.x, h.X), newStrips(c.y, h.Y)
	cells := map[image.Point][]float64{} // the values in each, by its column and its row
	for i, z := range h.Z {
		switch {
		case colour.Holds(z) && c.count(h.X[i], h.Y[i]):
			cell := image.Pt(columns.index(h.X[i]), rows.index(h.Y[i]))
			cells[cell] = append(cells[cell], z)
		case figure.Finite(z) && !colour.Holds(z):
			c.nonPositive++
		}
	}
	for _, values := range cells {
		colour.Include(stat.Mean(values, nil))
	}
	d := c.prepared(func(p plane) {
		for row := range len(rows.edges) - 1 {
			for column := range len(columns.edges) - 1 {
				fill := canvas.White
				if values := cells[image.Pt(column, row)]; values != nil {
					fill = canvas.Viridis(colour.Fraction(colour.Transform(stat.Mean(values, nil))))
				}
				from := p.place(columns.edges[column], rows.edges[row])
				to := p.place(columns.edges[column+1], rows.edges[row+1]).Add(overlap)
				p.Fill(fill, canvas.ClippedBox(p.area, vg.Rectangle{Min: from, Max: to}))
			}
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
	overhang := 0.0
	if n == 1 || len(s.Categories) > 0 {
		overhang = 0.5
	}
	st.edges = []float64{at(0) - overhang}
	for i := st.block; i < n; i += st.block {
		st.edges = append(st.edges, (at(i-1)+at(i))/2)
	}
	st.edges = append(st.edges, at(n-1)+overhang)
	s.Include(values...)
	s.Lo -= overhang
	s.Hi += overhang
	return st
}

func (st strips) index(v float64) int {
	i, _ := slices.BinarySearch(st.values, v)
	return i / st.block
}

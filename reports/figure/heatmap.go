package figure

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A HeatMap colours the cell around each (X[i], Y[i]) by Z[i]. The points may
// come in any order and be unevenly spaced. A missing cell stays white, and a
// repeated one shows its mean.
type HeatMap struct {
	X, Y, Z []float64
	Colour  Axis // the colour bar
}

const (
	maxCells = 150 // along a side; more are averaged in blocks
	barGap   = 5
	barWidth = 7
)

func (h HeatMap) prepare(x, y Axis, _ *shared) (drawing, error) {
	if len(h.X) != len(h.Z) || len(h.Y) != len(h.Z) {
		return drawing{}, fmt.Errorf("the heat map has %d x, %d y and %d z values", len(h.X), len(h.Y), len(h.Z))
	}
	c, colour := newChart(x, y), newScale(h.Colour)
	columns, rows := newStrips(c.x, h.X), newStrips(c.y, h.Y)
	type total struct{ sum, n float64 }
	totals := make([]total, columns.count()*rows.count())
	for i, z := range h.Z {
		switch {
		case colour.holds(z) && c.admit(h.X[i], h.Y[i]):
			t := &totals[rows.index(h.Y[i])*columns.count()+columns.index(h.X[i])]
			t.sum, t.n = t.sum+z, t.n+1
		case finite(z) && !colour.holds(z):
			c.nonPositive++
		}
	}
	for _, t := range totals {
		colour.include(t.sum / t.n)
	}
	d := c.drawing(func(s *sheet, p plane) {
		filled := func(column, row int) bool {
			return column < columns.count() && row < rows.count() && totals[row*columns.count()+column].n > 0
		}
		for i, t := range totals {
			column, row := i%columns.count(), i/columns.count()
			if !filled(column, row) {
				continue
			}
			box := vg.Rectangle{Min: p.place(columns.edges[column], rows.edges[row]), Max: p.place(columns.edges[column+1], rows.edges[row+1])}
			if filled(column+1, row) {
				box.Max.X += overlap
			}
			if filled(column, row+1) {
				box.Max.Y += overlap
			}
			s.fill(viridis(colour.share(colour.transform(t.sum/t.n))), clippedBox(p.area, box))
		}
	})
	if c.shown > 0 {
		d.colour = colour
	}
	if columns.block > 1 || rows.block > 1 {
		d.note += fmt.Sprintf(" Each cell is the mean of up to %d × %d.", columns.block, rows.block)
	}
	return d, errors.Join(c.x.fit(0, 0), c.y.fit(0, 0), colour.fit(0, 0))
}

// overlap tucks a box under the next, or viewers would show a pale seam.
const overlap = 0.8

// strips are the columns or the rows of a heat map.
type strips struct {
	values []float64 // distinct and sorted
	block  int       // values in a strip
	edges  []float64 // transformed
}

// newStrips cuts halfway between values, and widens the scale to the ends.
func newStrips(s *scale, values []float64) strips {
	values = slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !s.holds(v) })
	for i := range s.Categories {
		values = append(values, float64(i))
	}
	slices.Sort(values)
	values = slices.Compact(values)
	n := len(values)
	st := strips{values: values, block: max(1, ceilDiv(n, maxCells))}
	if n == 0 {
		return st
	}
	at := func(i int) float64 { return s.transform(values[i]) }
	first, last := at(0)-0.5, at(0)+0.5
	if n > 1 {
		first, last = at(0)-(at(1)-at(0))/2, at(n-1)+(at(n-1)-at(n-2))/2
	}
	st.edges = []float64{first}
	for i := st.block; i < n; i += st.block {
		st.edges = append(st.edges, (at(i-1)+at(i))/2)
	}
	st.edges = append(st.edges, last)
	s.include(values...)
	s.cover(first)
	s.cover(last)
	return st
}

func (st strips) count() int { return ceilDiv(len(st.values), st.block) }

func (st strips) index(v float64) int {
	i, _ := slices.BinarySearch(st.values, v)
	return i / st.block
}

// paintColourBar draws the bar beside the area, and returns its frame.
func paintColourBar(s *sheet, area vg.Rectangle) vg.Rectangle {
	const steps = 64
	bar := rect(area.Max.X+barGap, area.Min.Y, area.Max.X+barGap+barWidth, area.Max.Y)
	step := bar.Size().Y / steps
	for i := range steps {
		y := bar.Min.Y + vg.Length(i)*step
		s.fill(viridis(float64(i)/(steps-1)), clippedBox(bar, rect(bar.Min.X, y, bar.Max.X, y+step+overlap)))
	}
	s.stroke(ink, frameWidth, bar.Path())
	return bar
}

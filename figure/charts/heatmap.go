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
	"github.com/reweave/reweave/internal/list"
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
	columns, columnBlock := cellsAround(c.x, h.X)
	rows, rowBlock := cellsAround(c.y, h.Y)
	cells := map[image.Point][]float64{} // the values in each, by its column and its row
	for i, z := range h.Z {
		switch {
		case colour.Holds(z) && c.count(h.X[i], h.Y[i]):
			cell := image.Pt(columns.of(c.x.Transform(h.X[i])), rows.of(c.y.Transform(h.Y[i])))
			cells[cell] = append(cells[cell], z)
		case figure.Finite(z) && !colour.Holds(z):
			c.nonPositive++
		}
	}
	for _, values := range cells {
		colour.Include(stat.Mean(values, nil))
	}
	d := c.prepared(func(p plane) {
		for row := range len(rows) - 1 {
			for column := range len(columns) - 1 {
				fill := canvas.White
				if values := cells[image.Pt(column, row)]; values != nil {
					fill = canvas.Viridis(colour.Fraction(colour.Transform(stat.Mean(values, nil))))
				}
				from := p.place(columns[column], rows[row])
				to := p.place(columns[column+1], rows[row+1]).Add(overlap)
				p.Fill(fill, canvas.ClippedBox(p.area, vg.Rectangle{Min: from, Max: to}))
			}
		}
	})
	if c.shown > 0 {
		d.Colour = colour
	}
	if columnBlock > 1 || rowBlock > 1 {
		d.Note += fmt.Sprintf(" Each cell is the mean of up to %d × %d.", columnBlock, rowBlock)
	}
	return d, errors.Join(c.x.Fit(0, 0), c.y.Fit(0, 0), colour.Fit(0, 0))
}

// cellsAround cuts an axis halfway between some values, and widens its scale to the ends.
// If there are too many values, a cell takes a block of them.
func cellsAround(s *figure.Scale, values []float64) (edges bins, block int) {
	values = list.Only(values, s.Holds)
	for i := range s.Categories {
		values = append(values, float64(i))
	}
	s.Include(values...)
	slices.Sort(values)
	places := slices.Compact(list.Map(values, s.Transform))
	if len(places) == 1 || len(s.Categories) > 0 {
		s.Lo -= 0.5
		s.Hi += 0.5
	}
	block = 1 + (len(places)-1)/maxCells
	edges = bins{s.Lo}
	for i := block; i < len(places); i += block {
		edges = append(edges, (places[i-1]+places[i])/2)
	}
	return append(edges, s.Hi), block
}

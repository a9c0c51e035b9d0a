package diagram

import (
	"iter"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// separate nudges circles apart until they hardly overlap, and keeps their centres in the area.
func separate(centres []vg.Point, radii []vg.Length, area vg.Rectangle) {
	const mostRounds = 35
	cells := newGrid(area, 2*slices.Max(radii))
	for range mostRounds {
		cells.clear()
		moved := false
		for i := range centres {
			for j := range cells.near(centres[i]) {
				gap := radii[i] + radii[j]
				d := centres[i].Sub(centres[j])
				if d.Dot(d) >= 0.95*gap*gap {
					continue
				}
				d = d.Add(canvas.Pt(1e-3, 2e-3)) // a direction for circles in one spot
				r := canvas.Distance(d, vg.Point{})
				push := d.Scale(0.6 * (gap - r) / r)
				centres[i] = canvas.Clamp(area, centres[i].Add(push))
				centres[j] = canvas.Clamp(area, centres[j].Sub(push))
				moved = true
			}
			cells.add(i, centres[i])
		}
		if !moved {
			return
		}
	}
}

// A grid sorts items into square cells, so that those near a point are quick to find.
type grid struct {
	area    vg.Rectangle
	side    vg.Length
	columns int
	cells   [][]int // row by row, with a border of empty ones
}

func newGrid(area vg.Rectangle, side vg.Length) *grid {
	area = canvas.Rect(area.Min.X, area.Min.Y, area.Max.X, area.Max.Y)
	columns, rows := int(area.Size().X/side)+3, int(area.Size().Y/side)+3
	return &grid{area, side, columns, make([][]int, columns*rows)}
}

func (g *grid) cell(at vg.Point) int {
	at = canvas.Clamp(g.area, at).Sub(g.area.Min)
	return (int(at.Y/g.side)+1)*g.columns + int(at.X/g.side) + 1
}

func (g *grid) add(item int, at vg.Point) {
	cell := g.cell(at)
	g.cells[cell] = append(g.cells[cell], item)
}

func (g *grid) clear() {
	for i := range g.cells {
		g.cells[i] = g.cells[i][:0]
	}
}

// near yields the items in a point's cell and in the eight around it.
func (g *grid) near(at vg.Point) iter.Seq[int] {
	return func(yield func(int) bool) {
		middle := g.cell(at)
		for _, centre := range [...]int{middle - g.columns, middle, middle + g.columns} {
			for _, cell := range g.cells[centre-1 : centre+2] {
				for _, item := range cell {
					if !yield(item) {
						return
					}
				}
			}
		}
	}
}

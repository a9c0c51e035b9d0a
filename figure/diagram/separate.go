package diagram

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// separate nudges circles apart until they hardly overlap, and keeps their centres in the area.
//
// It sorts them into a grid of square cells as wide as the largest circle. So a circle can overlap only those
// in its own cell and in the eight around it.
func separate(centres []vg.Point, radii []vg.Length, area vg.Rectangle) {
	const mostRounds = 35
	area = canvas.Rect(area.Min.X, area.Min.Y, area.Max.X, area.Max.Y) // a tiny panel can turn it inside out
	side := 2 * slices.Max(radii)
	columns := int(area.Size().X/side) + 3 // with a border of empty cells
	cellOf := func(at vg.Point) int {
		at = canvas.Clamp(area, at).Sub(area.Min)
		return (int(at.Y/side)+1)*columns + int(at.X/side) + 1
	}
	for round, moved := 0, true; moved && round < mostRounds; round++ {
		moved = false
		cells := make([][]int, cellOf(area.Max)+columns+2)
		for i := range centres {
			own := cellOf(centres[i])
			for k := range 9 {
				for _, j := range cells[own+(k/3-1)*columns+k%3-1] {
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
			}
			own = cellOf(centres[i])
			cells[own] = append(cells[own], i)
		}
	}
}

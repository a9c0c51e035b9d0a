package diagram

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// A component is a connected part of a graph, laid out by itself.
type component struct {
	nodes []int
	shape []vg.Point // the position of each node, from the corner of a box
	size  vg.Point   // of that box
}

// place lays out each component alone, and stacks them in columns, the widest first. The whole is about aspect
// times as wide as it is high. The same graph always gets the same positions.
func (g graph) place(aspect vg.Length) []vg.Point {
	components := g.components()
	slices.SortStableFunc(components, func(a, b component) int { return cmp.Compare(b.size.X, a.size.X) })
	var area vg.Length
	for _, c := range components {
		area += c.size.X * c.size.Y
	}
	positions := make([]vg.Point, len(g))
	var corner vg.Point // of the next component
	var right vg.Length // the edge of the current column
	for _, c := range components {
		if bottom := corner.Y + c.size.Y; bottom*bottom > area/aspect {
			corner = canvas.Pt(right, 0)
		}
		for i, v := range c.nodes {
			positions[v] = canvas.Pt(corner.X+c.shape[i].X, -corner.Y-c.shape[i].Y)
		}
		right = max(right, corner.X+c.size.X)
		corner.Y += c.size.Y
	}
	return positions
}

// normalise rotates a component's points so that their principal axis is x, moves the corner of their
// bounding box to the origin, and returns its size. It scales them so that each node has about unit area,
// and somewhat more in a large component, which has more to show.
func normalise(shape []vg.Point) vg.Point {
	n := vg.Length(len(shape))
	var mean vg.Point
	for _, at := range shape {
		mean = mean.Add(at.Scale(1 / n))
	}
	var varianceGap, covariance vg.Length
	for _, at := range shape {
		d := at.Sub(mean)
		varianceGap += d.X*d.X - d.Y*d.Y
		covariance += d.X * d.Y
	}
	sin, cos := math.Sincos(math.Atan2(float64(2*covariance), float64(varianceGap)) / 2)
	long := canvas.Pt(vg.Length(cos), vg.Length(sin))
	for i, at := range shape {
		shape[i] = canvas.Pt(at.Dot(long), at.Dot(canvas.Perpendicular(long)))
	}
	box := canvas.Bounds(shape)
	diagonal := 2 * (math.Sqrt(float64(n)) - 1) * (1 + 0.1*math.Log(float64(n)))
	scale := vg.Length(diagonal) / (canvas.Distance(box.Min, box.Max) + 1e-9)
	for i, at := range shape {
		shape[i] = at.Sub(box.Min).Scale(scale)
	}
	return box.Size().Scale(scale)
}

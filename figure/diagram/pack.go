package diagram

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// pack moves the components, each given by the points of its nodes, into a landscape rectangle that grows
// until it holds them all. The tallest goes first, and each splits the free rectangle that it takes in two
// (guillotine packing).
func pack(shapes [][]vg.Point) {
	const aspect = 1.4
	sizes := make([]vg.Point, len(shapes))
	var area vg.Length
	for i, shape := range shapes {
		sizes[i] = normalise(shape).Add(canvas.Pt(1, 1))
		area += sizes[i].X * sizes[i].Y
	}
	order := indices(len(shapes))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b].Y, sizes[a].Y) })
	corners := make([]vg.Point, len(shapes))
	fits := func(height vg.Length) bool {
		free := []vg.Rectangle{canvas.Rect(0, 0, aspect*height, height)}
		for _, i := range order {
			k := slices.IndexFunc(free, func(r vg.Rectangle) bool { return canvas.Inside(r, r.Min.Add(sizes[i])) })
			if k < 0 {
				return false
			}
			r := free[k]
			end := r.Min.Add(sizes[i])
			corners[i] = r.Min
			beside := vg.Rectangle{Min: canvas.Pt(end.X, r.Min.Y), Max: canvas.Pt(r.Max.X, end.Y)}
			beyond := vg.Rectangle{Min: canvas.Pt(r.Min.X, end.Y), Max: r.Max}
			tooSmall := func(r vg.Rectangle) bool { return min(r.Size().X, r.Size().Y) < 0.99 }
			free = slices.Replace(free, k, k+1, slices.DeleteFunc([]vg.Rectangle{beside, beyond}, tooSmall)...)
		}
		return true
	}
	height := vg.Length(math.Sqrt(float64(area / aspect)))
	for !fits(height) {
		height *= 1.03
	}
	for i, shape := range shapes {
		for k, at := range shape {
			at = at.Add(corners[i])
			shape[k] = canvas.Pt(at.X, -at.Y) // the largest at the top
		}
	}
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

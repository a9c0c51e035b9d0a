package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/reweave/reweave/internal/list"
)

// Pt is the point (x, y).
func Pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

// Rect is the rectangle with two opposite corners.
func Rect(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: Pt(min(x0, x1), min(y0, y1)), Max: Pt(max(x0, x1), max(y0, y1))}
}

// Between is the point that lies the fraction t of the way from a to b.
func Between(a, b vg.Point, t vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(t)) }

// Middle is the centre of a rectangle.
func Middle(r vg.Rectangle) vg.Point { return Between(r.Min, r.Max, 0.5) }

// Distance is the length of the straight line from a to b.
func Distance(a, b vg.Point) vg.Length {
	d := a.Sub(b)
	return vg.Length(math.Sqrt(float64(d.Dot(d))))
}

// Inside says whether a point lies in a rectangle or, but for rounding, on its edge.
func Inside(r vg.Rectangle, p vg.Point) bool { return Distance(Clamp(r, p), p) <= 0.01 }

// Polyline joins the points with straight lines.
func Polyline(points ...vg.Point) vg.Path {
	path := make(vg.Path, 0, len(points)+1)
	kind := vg.MoveComp
	for _, p := range points {
		path = append(path, vg.PathComp{Type: kind, Pos: p})
		kind = vg.LineComp
	}
	return path
}

// Polygon is the closed shape with these corners.
func Polygon(points ...vg.Point) vg.Path {
	if len(points) < 3 {
		return nil
	}
	return append(Polyline(points...), vg.PathComp{Type: vg.CloseComp})
}

// ClippedLine is the part of a polyline that lies in the area.
func ClippedLine(area vg.Rectangle, points ...vg.Point) (path vg.Path) {
	for _, part := range (&draw.Canvas{Rectangle: area}).ClipLinesXY(points) {
		path = append(path, Polyline(part...)...)
	}
	return path
}

// ClippedPolygon is the part of a polygon that lies in the area.
func ClippedPolygon(area vg.Rectangle, points ...vg.Point) vg.Path {
	return Polygon((&draw.Canvas{Rectangle: area}).ClipPolygonXY(points)...)
}

// ClippedBox is the part of a rectangle that lies in the area.
func ClippedBox(area, r vg.Rectangle) vg.Path {
	r.Min, r.Max = Clamp(area, r.Min), Clamp(area, r.Max)
	if r.Min.X < r.Max.X && r.Min.Y < r.Max.Y {
		return r.Path()
	}
	return nil
}

// AppendScaled adds a copy of a shape, enlarged and moved.
func AppendScaled(path, shape vg.Path, at vg.Point, size vg.Length) vg.Path {
	move := func(p vg.Point) vg.Point { return at.Add(p.Scale(size)) }
	for _, c := range shape {
		c.Pos = move(c.Pos)
		c.Control = list.Map(c.Control, move)
		path = append(path, c)
	}
	return path
}

// Perpendicular turns a vector a quarter of a turn anticlockwise.
func Perpendicular(v vg.Point) vg.Point { return Pt(-v.Y, v.X) }

// Direction is the unit vector from a to b, or zero if they meet.
func Direction(a, b vg.Point) vg.Point { return b.Sub(a).Scale(1 / (Distance(a, b) + 1e-9)) }

// Around is the rectangle that reaches so far each way from a point.
func Around(at, reach vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: at.Sub(reach), Max: at.Add(reach)}
}

// Clamp is the nearest point of the rectangle.
func Clamp(r vg.Rectangle, p vg.Point) vg.Point {
	return Pt(min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y))
}

// Bounds is the smallest rectangle that holds the points, of which there must be some.
func Bounds(points []vg.Point) vg.Rectangle {
	r := vg.Rectangle{Min: points[0], Max: points[0]}
	for _, p := range points {
		r = Rect(min(r.Min.X, p.X), min(r.Min.Y, p.Y), max(r.Max.X, p.X), max(r.Max.Y, p.Y))
	}
	return r
}

// HalfSquare is half the side of the square that has the area of a circle of radius 1.
const HalfSquare = 0.88

// Square is centred on the origin, and has about the area of [Circle].
func Square() vg.Path { return Rect(-HalfSquare, -HalfSquare, HalfSquare, HalfSquare).Path() }

// Circle is centred on the origin, and has radius 1.
func Circle() vg.Path {
	const k = 0.5523 // 4(√2 − 1)/3 makes a cubic curve follow a quarter of a circle
	from := Pt(1, 0)
	path := Polyline(from)
	for range 4 {
		to := Perpendicular(from)
		path.CubeTo(from.Add(to.Scale(k)), to.Add(from.Scale(k)), to)
		from = to
	}
	path.Close()
	return path
}

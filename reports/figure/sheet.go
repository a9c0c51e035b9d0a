package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A sheet is a canvas in points, with y upwards.
type sheet struct{ canvas }

// canvas is the part of [vg.Canvas] that figures use. Paths have no arcs, and
// their curves are cubic.
type canvas interface {
	SetColor(color.Color)
	SetLineWidth(vg.Length)
	SetLineDash(pattern []vg.Length, offset vg.Length)
	Fill(vg.Path)
	Stroke(vg.Path)
	FillString(font.Face, vg.Point, string)
	Push()
	Translate(vg.Point)
	Rotate(radians float64)
	Pop()
}

func (s *sheet) fill(colour color.NRGBA, path vg.Path) {
	if len(path) > 0 {
		s.SetColor(colour)
		s.Fill(path)
	}
}

func (s *sheet) stroke(colour color.NRGBA, width vg.Length, path vg.Path, dashes ...vg.Length) {
	if len(path) > 0 {
		s.SetColor(colour)
		s.SetLineWidth(width)
		s.SetLineDash(dashes, 0)
		s.Stroke(path)
	}
}

func pt(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func rect(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: pt(min(x0, x1), min(y0, y1)), Max: pt(max(x0, x1), max(y0, y1))}
}

func between(a, b vg.Point, t vg.Length) vg.Point { return a.Add(b.Sub(a).Scale(t)) }

func middle(r vg.Rectangle) vg.Point { return between(r.Min, r.Max, 0.5) }

func distance(a, b vg.Point) vg.Length {
	d := a.Sub(b)
	return vg.Length(math.Sqrt(float64(d.Dot(d))))
}

func inside(r vg.Rectangle, p vg.Point) bool {
	const slack = 0.01
	return r.Min.X-slack <= p.X && p.X <= r.Max.X+slack && r.Min.Y-slack <= p.Y && p.Y <= r.Max.Y+slack
}

func polyline(points ...vg.Point) vg.Path {
	path := make(vg.Path, len(points), len(points)+1)
	for i, p := range points {
		path[i] = vg.PathComp{Type: vg.LineComp, Pos: p}
	}
	if len(path) > 0 {
		path[0].Type = vg.MoveComp
	}
	return path
}

func polygon(points ...vg.Point) vg.Path {
	if len(points) < 3 {
		return nil
	}
	return append(polyline(points...), vg.PathComp{Type: vg.CloseComp})
}

// clippedLine is the part of a polyline that lies in the area.
func clippedLine(area vg.Rectangle, points ...vg.Point) (path vg.Path) {
	for _, part := range (&draw.Canvas{Rectangle: area}).ClipLinesXY(points) {
		path = append(path, polyline(part...)...)
	}
	return path
}

// clippedPolygon is the part of a polygon that lies in the area.
func clippedPolygon(area vg.Rectangle, points ...vg.Point) vg.Path {
	return polygon((&draw.Canvas{Rectangle: area}).ClipPolygonXY(points)...)
}

// clippedBox is the part of a rectangle that lies in the area.
func clippedBox(area, r vg.Rectangle) vg.Path {
	r.Min, r.Max = clamp(area, r.Min), clamp(area, r.Max)
	if r.Min.X < r.Max.X && r.Min.Y < r.Max.Y {
		return r.Path()
	}
	return nil
}

// appendScaled adds a copy of a shape, enlarged and moved.
func appendScaled(path, shape vg.Path, at vg.Point, size vg.Length) vg.Path {
	for _, c := range shape {
		c.Pos = at.Add(c.Pos.Scale(size))
		if c.Type == vg.CurveComp {
			c.Control = []vg.Point{at.Add(c.Control[0].Scale(size)), at.Add(c.Control[1].Scale(size))}
		}
		path = append(path, c)
	}
	return path
}

func perpendicular(v vg.Point) vg.Point { return pt(-v.Y, v.X) }

// direction is the unit vector from a to b, or zero if they meet.
func direction(a, b vg.Point) vg.Point { return b.Sub(a).Scale(1 / (distance(a, b) + 1e-9)) }

// around is the rectangle that reaches so far each way from a point.
func around(at, reach vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: at.Sub(reach), Max: at.Add(reach)}
}

// clamp is the nearest point of the rectangle.
func clamp(r vg.Rectangle, p vg.Point) vg.Point {
	return pt(min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y))
}

func bounds(points []vg.Point) vg.Rectangle {
	r := vg.Rectangle{Min: points[0], Max: points[0]}
	for _, p := range points {
		r = rect(min(r.Min.X, p.X), min(r.Min.Y, p.Y), max(r.Max.X, p.X), max(r.Max.Y, p.Y))
	}
	return r
}

package diagram

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
)

// A curve is a link's path from the rim of one node to the rim of another, as a cubic Bézier.
type curve struct {
	Link
	points   [4]vg.Point
	straight bool
}

// at is the point at t, from 0 to 1, by de Casteljau's algorithm.
func (c curve) at(t vg.Length) vg.Point {
	p := c.points
	for n := 3; n > 0; n-- {
		for i := range n {
			p[i] = canvas.Between(p[i], p[i+1], t)
		}
	}
	return p[0]
}

// route finds the curves. It bends opposite arcs apart, each to its own right.
func (d *diagram) route() {
	painted := d.heaviest(maxPaintedLinks)
	arcs := map[[2]int]bool{}
	for _, l := range painted {
		arcs[l.ends()] = true
	}
	for _, l := range painted {
		a, b := d.positions[l.From], d.positions[l.To]
		bend := d.detour(l)
		if bend == 0 && arcs[[2]int{l.To, l.From}] {
			bend = min(canvas.Distance(a, b)/7, 13)
		}
		aside := canvas.Perpendicular(canvas.Direction(b, a)).Scale(bend)
		p, q := canvas.Between(a, b, 1.0/3).Add(aside), canvas.Between(a, b, 2.0/3).Add(aside)
		points := [4]vg.Point{d.rim(l.From, p), p, q, d.rim(l.To, q)}
		d.curves = append(d.curves, curve{l, points, bend == 0})
	}
}

// rim is where a line from a node's centre towards a point is about to leave the node, be it round or square.
func (d *diagram) rim(node int, towards vg.Point) vg.Point {
	at := d.positions[node]
	return at.Add(canvas.Direction(at, towards).Scale(canvas.HalfSquare * d.radii[node]))
}

// detour is the bend that takes a link round a node in its way, which it would
// seem to end at. Larger networks are not read link by link, and go straight.
func (d *diagram) detour(l Link) vg.Length {
	if len(d.Nodes) > SmallNetwork {
		return 0
	}
	a, b := d.positions[l.From], d.positions[l.To]
	direction := canvas.Direction(a, b)
	for v, at := range d.positions {
		along := at.Sub(a).Dot(direction)
		across := at.Sub(a).Dot(canvas.Perpendicular(direction))
		between := v != l.From && v != l.To && along > 0 && along < canvas.Distance(a, b)
		if between && max(across, -across) < d.radii[v]+2 {
			return 2*d.radii[v] + 6 + max(-across, 0)*1.5
		}
	}
	return 0
}

// paintLinks draws the links. They are fainter the more crowded they are, and those within a group take
// its colour.
func (d *diagram) paintLinks(s *canvas.Surface) {
	weights := figure.NewScale(figure.Axis{})
	var length vg.Length
	for _, c := range d.curves {
		weights.Include(math.Abs(c.Weight))
		length += canvas.Distance(c.points[0], c.points[3])
	}
	crowding := float64(length / (d.area.Size().X * d.area.Size().Y))
	opacity := min(max(0.9/(1+5*crowding), 0.1), 0.85)
	for _, c := range d.curves {
		width := min(0.3+d.radius/10, 1)
		if weights.Lo < weights.Hi && weights.Holds(c.Weight) {
			width *= vg.Length(0.75 + 1.35*math.Abs(c.Weight)/weights.Hi)
		}
		colour := canvas.Grey
		group := d.Nodes[c.From].Group
		if group != "" && group == d.Nodes[c.To].Group {
			colour = canvas.Mix(d.colourOf(c.From), canvas.Grey, 0.25)
		}
		d.paintLink(s, c, canvas.Translucent(colour, opacity), width)
	}
}

// paintLink draws one link, which stops short of its arrowhead if it has one.
func (d *diagram) paintLink(s *canvas.Surface, c curve, colour color.NRGBA, width vg.Length) {
	p := c.points
	if d.Directed {
		size := min(2.5+0.35*d.radius+width, 3*d.radius, canvas.Distance(p[0], p[3])/2+2)
		direction := canvas.Direction(c.at(0.9), p[3])
		base := p[3].Sub(direction.Scale(size))
		wing := canvas.Perpendicular(direction).Scale(0.36 * size)
		s.Fill(colour, canvas.Polygon(p[3], base.Add(wing), base.Sub(wing)))
		p[3] = base
	}
	path := canvas.Polyline(p[0], p[3])
	if !c.straight {
		path = path[:1]
		path.CubeTo(p[1], p[2], p[3])
	}
	s.Stroke(colour, width, path)
}

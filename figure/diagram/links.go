package diagram

import (
	"image/color"
	"math"
	"slices"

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

func (d *diagram) loopHeight() vg.Length { return 1.2*d.radius + 4 }

// route finds the curves. It bends opposite arcs apart, each to its own right.
func (d *diagram) route() {
	painted := d.heaviest(maxPaintedLinks)
	arcs := map[[2]int]bool{}
	for _, l := range painted {
		arcs[[2]int{l.From, l.To}] = true
	}
	for _, l := range painted {
		a, b := d.positions[l.From], d.positions[l.To]
		bend := d.detour(l)
		if bend == 0 && arcs[[2]int{l.To, l.From}] {
			bend = min(canvas.Distance(a, b)/7, 13)
		}
		aside := canvas.Perpendicular(canvas.Direction(b, a)).Scale(bend)
		p, q := canvas.Between(a, b, 1.0/3).Add(aside), canvas.Between(a, b, 2.0/3).Add(aside)
		if l.From == l.To {
			h := d.radii[l.From] + 1.4*d.loopHeight()
			p, q = a.Add(canvas.Pt(-0.7*h, h)), a.Add(canvas.Pt(0.7*h, h))
		}
		points := [4]vg.Point{d.rim(l.From, p), p, q, d.rim(l.To, q)}
		d.curves = append(d.curves, curve{Link: l, points: points, straight: bend == 0 && l.From != l.To})
	}
}

// rim is where a line from a node's centre towards a point leaves the node.
func (d *diagram) rim(node int, towards vg.Point) vg.Point {
	direction := canvas.Direction(d.positions[node], towards)
	if d.Nodes[node].Second {
		direction = direction.Scale(canvas.HalfSquare / max(direction.X, -direction.X, direction.Y, -direction.Y, 0.5))
	}
	return d.positions[node].Add(direction.Scale(d.radii[node]))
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

// weighted says whether the links differ in weight.
func (n Network) weighted() bool {
	return slices.ContainsFunc(n.Links, func(l Link) bool { return l.Weight != n.Links[0].Weight })
}

// paintLinks draws the links. They are fainter the more crowded they are, and those within a group take
// its colour.
func (d *diagram) paintLinks(s *canvas.Surface) {
	var heaviest float64
	var length vg.Length
	for _, c := range d.curves {
		if figure.Finite(c.Weight) {
			heaviest = max(heaviest, math.Abs(c.Weight))
		}
		length += canvas.Distance(c.points[0], c.points[3])
	}
	crowding := float64(length / (d.area.Size().X * d.area.Size().Y))
	opacity := min(max(0.9/(1+5*crowding), 0.1), 0.85)
	weighted := d.weighted() && heaviest > 0
	for _, c := range d.curves {
		width := min(0.3+d.radius/10, 1)
		if weighted && figure.Finite(c.Weight) {
			width *= vg.Length(0.75 + 1.35*math.Abs(c.Weight)/heaviest)
		}
		colour := canvas.Grey
		group := d.Nodes[c.From].Group
		if group != "" && group == d.Nodes[c.To].Group {
			colour = canvas.Mix(d.colours[c.From], canvas.Grey, 0.25)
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

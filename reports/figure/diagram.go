package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A diagram is a network fitted to an area of the sheet.
type diagram struct {
	Network
	area         vg.Rectangle
	places       []vg.Point
	colours      []color.NRGBA
	radius       vg.Length
	namesInside  bool
	namesUpright bool    // turned, above and below the layers
	curves       []curve // of the links
}

func newDiagram(n Network, layout []vg.Point, colours []color.NRGBA, area vg.Rectangle) *diagram {
	d := &diagram{Network: n, area: area, colours: colours}
	size := area.Size()
	room := vg.Length(math.Sqrt(float64(size.X*size.Y) / float64(len(layout)))) // for each node
	largest, pitch := 0.17*room, vg.Length(0)
	if n.Layers {
		upper := 0
		for _, at := range layout {
			upper += int(at.Y)
		}
		pitch = 0.92 * size.X / vg.Length(max(upper, len(layout)-upper))
		largest = 0.38 * pitch
	}
	inset := pt(10, 4)
	d.radius = min(max(largest, 1), 10)
	widest := d.widestName()
	d.namesInside = n.Names && d.radius >= 6.5 && widest <= 2*d.radius-2
	if !d.namesInside && !n.Layers {
		d.radius = min(max(0.12*room, 1), 6.5)
	}
	if d.namesUpright = n.Names && n.Layers && !d.namesInside && pitch >= nameText.size && widest+3 > pitch; d.namesUpright {
		inset.Y += min(widest, d.uprightRoom())
	} else if !d.namesInside && n.Names {
		inset = inset.Add(pt(min(widest/2, size.X/10), nameText.leading()))
	}
	if slices.ContainsFunc(n.Links, func(l Link) bool { return l.From == l.To }) {
		inset.Y += d.loopHeight()
	}
	reach := size.Scale(0.5).Sub(inset).Sub(pt(d.radius, d.radius))
	if n.Layers {
		reach.Y = min(reach.Y, 0.45*reach.X)
	}
	inner := around(middle(area), reach)
	d.places = stretch(layout, inner, n.Layers)
	if !n.Layers {
		// Tight communities are loosened, so that their links and names show.
		separate(d.places, min(0.5*room, 34), inner)
	}
	d.route()
	return d
}

func (d *diagram) uprightRoom() vg.Length { return 0.28 * d.area.Size().Y }

func (d *diagram) widestName() (widest vg.Length) {
	for _, node := range d.Nodes {
		widest = max(widest, nameText.width(d.name(node)))
	}
	return widest
}

// stretch centres the layout in the area. Unless free, it is distorted by no
// more than a third.
func stretch(layout []vg.Point, area vg.Rectangle, free bool) []vg.Point {
	box := bounds(layout)
	x, y := area.Size().X/max(box.Size().X, 1e-3), area.Size().Y/max(box.Size().Y, 1e-3)
	if !free {
		x, y = min(x, y*4/3), min(y, x*4/3)
	}
	places := make([]vg.Point, len(layout))
	for i, at := range layout {
		at = at.Sub(middle(box))
		places[i] = middle(area).Add(pt(at.X*x, at.Y*y))
	}
	return places
}

// A curve is a cubic Bézier from the rim of one node to the rim of another.
type curve struct {
	points   [4]vg.Point
	straight bool
}

func (c curve) at(t vg.Length) vg.Point {
	p := c.points
	for n := 3; n > 0; n-- {
		for i := range n {
			p[i] = between(p[i], p[i+1], t)
		}
	}
	return p[0]
}

func (d *diagram) loopHeight() vg.Length { return 1.2*d.radius + 4 }

// route bends opposite arcs apart, each to its own right.
func (d *diagram) route() {
	arcs := map[[2]int]bool{}
	for _, l := range d.Links {
		arcs[[2]int{l.From, l.To}] = true
	}
	for _, l := range d.Links {
		a, b := d.places[l.From], d.places[l.To]
		p, q := between(a, b, 1.0/3), between(a, b, 2.0/3)
		bent := arcs[[2]int{l.To, l.From}]
		if l.From == l.To {
			h := d.radius + 1.4*d.loopHeight()
			p, q = a.Add(pt(-0.7*h, h)), a.Add(pt(0.7*h, h))
		} else if bent {
			bend := perpendicular(direction(b, a)).Scale(min(distance(a, b)/7, 13))
			p, q = p.Add(bend), q.Add(bend)
		}
		rim := func(node int, towards vg.Point) vg.Point {
			way := direction(d.places[node], towards)
			if d.Nodes[node].Second {
				way = way.Scale(halfSquare / max(way.X, -way.X, way.Y, -way.Y, 0.5))
			}
			return d.places[node].Add(way.Scale(d.radius))
		}
		d.curves = append(d.curves, curve{[4]vg.Point{rim(l.From, p), p, q, rim(l.To, q)}, !bent})
	}
}

func (d *diagram) paint(s *sheet) {
	d.paintLinks(s)
	for i, node := range d.Nodes {
		shape := circle()
		if node.Second {
			shape = square()
		}
		path := appendScaled(nil, shape, d.places[i], d.radius)
		s.fill(d.colours[i], path)
		if d.radius > 1.8 {
			s.stroke(mix(d.colours[i], ink, 0.55), min(d.radius/9, 0.8), path)
		}
	}
	d.paintLabels(s)
}

// paintLinks makes links fainter as they get more, and gives those within a
// group its colour.
func (d *diagram) paintLinks(s *sheet) {
	var heaviest float64
	var length vg.Length
	for i, l := range d.Links {
		if finite(l.Weight) {
			heaviest = max(heaviest, math.Abs(l.Weight))
		}
		length += distance(d.curves[i].points[0], d.curves[i].points[3])
	}
	even := !slices.ContainsFunc(d.Links, func(l Link) bool { return l.Weight != d.Links[0].Weight })
	crowding := float64(length / (d.area.Size().X * d.area.Size().Y))
	opacity := min(max(0.9/(1+5*crowding), 0.18), 0.85)
	for i, l := range d.Links {
		width := min(0.4+d.radius/14, 1)
		if !even && heaviest > 0 && finite(l.Weight) {
			width *= vg.Length(0.75 + 1.35*math.Abs(l.Weight)/heaviest)
		}
		colour := grey
		if g := d.Nodes[l.From].Group; g != "" && g == d.Nodes[l.To].Group {
			colour = mix(d.colours[l.From], grey, 0.25)
		}
		colour = translucent(colour, opacity)
		p := d.curves[i].points
		if d.Directed {
			size, way := min(2.5+0.35*d.radius+width, distance(p[0], p[3])/2+2), direction(d.curves[i].at(0.9), p[3])
			base, wing := p[3].Sub(way.Scale(size)), perpendicular(way).Scale(0.36*size)
			s.fill(colour, polygon(p[3], base.Add(wing), base.Sub(wing)))
			p[3] = base
		}
		path := polyline(p[0], p[3])
		if !d.curves[i].straight {
			path = path[:1]
			path.CubeTo(p[1], p[2], p[3])
		}
		s.stroke(colour, width, path)
	}
}

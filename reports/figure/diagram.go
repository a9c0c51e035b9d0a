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
	if n.Layers {
		d.fitLayers(layout)
	} else {
		d.fitFreely(layout)
	}
	d.route()
	return d
}

func (d *diagram) fitFreely(layout []vg.Point) {
	size := d.area.Size()
	room := vg.Length(math.Sqrt(float64(size.X*size.Y) / float64(len(layout)))) // for each node
	widest := max(d.widestName(false), d.widestName(true))
	if d.sizeNodes(0.17*room, widest); !d.namesInside {
		d.radius = min(max(0.12*room, 1), 6.5)
	}
	inner := d.inner(widest)
	d.places = stretch(layout, inner, false)
	// Tight communities are loosened, so that their links and names show.
	separate(d.places, min(0.5*room, 34), inner)
}

func (d *diagram) fitLayers(layout []vg.Point) {
	upper := 0
	for _, at := range layout {
		upper += int(at.Y)
	}
	pitch := 0.92 * d.area.Size().X / vg.Length(max(upper, len(layout)-upper))
	above, below := d.widestName(false), d.widestName(true)
	widest := max(above, below)
	d.sizeNodes(0.38*pitch, widest)
	inner := d.inner(widest)
	if d.namesUpright = !d.namesInside && nameText.size <= pitch && pitch < widest+3; d.namesUpright {
		inner = d.inner(0)
		inner.Max.Y -= min(above, d.uprightRoom())
		inner.Min.Y += min(below, d.uprightRoom())
	}
	size := inner.Size()
	d.places = stretch(layout, around(middle(inner), pt(size.X, min(size.Y, 0.45*size.X)).Scale(0.5)), true)
}

func (d *diagram) sizeNodes(radius, widestName vg.Length) {
	d.radius = min(max(radius, 1), 10)
	d.namesInside = d.Names && d.radius >= 6.5 && widestName <= 2*d.radius-2
}

// inner is where the centres of nodes may lie, leaving room for names and loops.
func (d *diagram) inner(widestName vg.Length) vg.Rectangle {
	inset := pt(10+d.radius, 4+d.radius)
	if widestName > 0 && !d.namesInside {
		inset = inset.Add(pt(min(widestName/2, d.area.Size().X/10), nameText.leading()))
	}
	if slices.ContainsFunc(d.Links, func(l Link) bool { return l.From == l.To }) {
		inset.Y += d.loopHeight()
	}
	return around(middle(d.area), d.area.Size().Scale(0.5).Sub(inset))
}

func (d *diagram) uprightRoom() vg.Length { return 0.28 * d.area.Size().Y }

// widestName measures the names to be written for one mode.
func (d *diagram) widestName(second bool) (widest vg.Length) {
	for _, node := range d.Nodes {
		if d.Names && node.Second == second {
			widest = max(widest, nameText.width(d.name(node)))
		}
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
		bend := d.detour(l)
		if bend == 0 && arcs[[2]int{l.To, l.From}] {
			bend = min(distance(a, b)/7, 13)
		}
		aside := perpendicular(direction(b, a)).Scale(bend)
		p, q = p.Add(aside), q.Add(aside)
		if l.From == l.To {
			h := d.radius + 1.4*d.loopHeight()
			p, q = a.Add(pt(-0.7*h, h)), a.Add(pt(0.7*h, h))
		}
		rim := func(node int, towards vg.Point) vg.Point {
			way := direction(d.places[node], towards)
			if d.Nodes[node].Second {
				way = way.Scale(halfSquare / max(way.X, -way.X, way.Y, -way.Y, 0.5))
			}
			return d.places[node].Add(way.Scale(d.radius))
		}
		d.curves = append(d.curves, curve{[4]vg.Point{rim(l.From, p), p, q, rim(l.To, q)}, bend == 0 && l.From != l.To})
	}
}

// detour is the bend that takes a link round a node in its way, which it would
// seem to end at. Larger networks are not read link by link, and go straight.
func (d *diagram) detour(l Link) vg.Length {
	if len(d.Nodes) > smallNetwork {
		return 0
	}
	a, b := d.places[l.From], d.places[l.To]
	way := direction(a, b)
	for v, at := range d.places {
		along, across := at.Sub(a).Dot(way), at.Sub(a).Dot(perpendicular(way))
		if v != l.From && v != l.To && along > 0 && along < distance(a, b) && max(across, -across) < d.radius+2 {
			return 2*d.radius + 6 + max(-across, 0)*1.5
		}
	}
	return 0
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

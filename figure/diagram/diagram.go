package diagram

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/list"
)

// A diagram is a network with all that painting it takes: colours, positions, radii and curves.
type diagram struct {
	Network
	colouring
	layout   []vg.Point // of the nodes, in arbitrary units; fit scales it to positions in the area
	noteText canvas.Style

	area         vg.Rectangle
	positions    []vg.Point
	radius       vg.Length // of a usual node
	radii        []vg.Length
	namesInside  bool
	namesRotated bool    // they run vertically, above and below the layers
	curves       []curve // of the links that are painted
}

// fit chooses the positions and sizes of the nodes in an area, and the curves of the links.
func (d *diagram) fit(area vg.Rectangle) {
	d.area = area
	// One line of the note on labels has room below the area. In a narrow panel, it may take more.
	longest := d.shortfall(len(d.Nodes)-1, len(d.Links)-1)
	d.area.Min.Y += max(d.noteText.Height(longest)-d.noteText.Leading(), 0)
	if d.Layers {
		d.fitLayers()
	} else {
		d.fitFreely()
	}
	d.route()
}

// fitFreely stretches the layout over the area, and moves apart the nodes that would overlap.
func (d *diagram) fitFreely() {
	size := d.area.Size()
	room := vg.Length(math.Sqrt(float64(size.X*size.Y) / float64(len(d.Nodes)))) // for each node
	widest := d.widestName(indices(len(d.Nodes)))
	d.sizeNodes(0.17*room, widest)
	if !d.namesInside {
		d.sizeNodes(min(0.15*room, 6.5), widest)
	}
	inner := d.inner(widest)
	d.positions = stretch(d.layout, inner, false)
	// Tight communities are loosened, so that their links and names show.
	margin := min(0.12*room, 11)
	if d.Naming == AllNames {
		margin = min(0.2*room, 14)
	}
	padded := list.Map(d.radii, func(radius vg.Length) vg.Length { return radius + margin })
	// Nodes first move apart within a larger area, which is then scaled down. Otherwise the communities at
	// the edge would be pressed flat against it.
	separate(d.positions, padded, canvas.Around(canvas.Middle(inner), inner.Size().Scale(0.6)))
	d.positions = stretch(d.positions, inner, false)
	separate(d.positions, padded, inner)
}

// fitLayers sets out the two rows of a two-mode network, and rotates the names if they would collide.
func (d *diagram) fitLayers() {
	modes := d.modes()
	spacing := 0.92 * d.area.Size().X / vg.Length(max(len(modes[0]), len(modes[1])))
	above, below := d.widestName(modes[0]), d.widestName(modes[1])
	widest := max(above, below)
	d.sizeNodes(0.38*spacing, widest)
	inner := d.inner(widest)
	d.namesRotated = !d.namesInside && nameText.Size <= spacing && spacing < widest+3
	if d.namesRotated {
		inner = d.inner(0)
		inner.Max.Y -= min(above, d.rotatedRoom())
		inner.Min.Y += min(below, d.rotatedRoom())
	}
	size := inner.Size()
	size.Y = min(size.Y, 0.45*size.X)
	d.positions = stretch(d.layout, canvas.Around(canvas.Middle(inner), size.Scale(0.5)), true)
}

// sizeNodes gives the nodes their radii, and decides whether the names fit inside them.
func (d *diagram) sizeNodes(radius, widestName vg.Length) {
	d.radius = min(max(radius, 0.5), 10)
	d.radii = d.radiiFor(d.radius)
	smallest := slices.Min(d.radii)
	d.namesInside = d.Naming == AllNames && smallest >= 6.5 && widestName <= 2*smallest-2
}

// inner is where the centres of nodes may lie, leaving room for names.
func (d *diagram) inner(widestName vg.Length) vg.Rectangle {
	largest := slices.Max(d.radii)
	inset := canvas.Pt(10+largest, 4+largest)
	if widestName > 0 && !d.namesInside {
		inset = inset.Add(canvas.Pt(min(widestName/2, d.area.Size().X/10), nameText.Leading()))
	}
	return canvas.Around(canvas.Middle(d.area), d.area.Size().Scale(0.5).Sub(inset))
}

func (d *diagram) rotatedRoom() vg.Length { return 0.28 * d.area.Size().Y }

// widestName measures the names of some nodes, if all are to be written.
func (d *diagram) widestName(nodes []int) (widest vg.Length) {
	for _, v := range nodes {
		if d.Naming == AllNames {
			widest = max(widest, nameText.Width(d.name(v)))
		}
	}
	return widest
}

// stretch scales a layout to the area, and centres it there. Unless free is set, the scales of the two axes
// differ by no more than a third.
func stretch(layout []vg.Point, area vg.Rectangle, free bool) []vg.Point {
	box := canvas.Bounds(layout)
	x := area.Size().X / max(box.Size().X, 1e-3)
	y := area.Size().Y / max(box.Size().Y, 1e-3)
	if !free {
		x, y = min(x, y*4/3), min(y, x*4/3)
	}
	return list.Map(layout, func(at vg.Point) vg.Point {
		at = at.Sub(canvas.Middle(box))
		return canvas.Middle(area).Add(canvas.Pt(at.X*x, at.Y*y))
	})
}

// paint draws the links, then the nodes, and then the labels.
func (d *diagram) paint(s *canvas.Surface) {
	d.paintLinks(s)
	// Nodes do not overlap, so those of a colour make one shape, which keeps the file small.
	shapes := make([]vg.Path, len(d.palette))
	for v, node := range d.Nodes {
		shape := canvas.Circle()
		if node.Second {
			shape = canvas.Square()
		}
		colour := d.colours[v]
		shapes[colour] = canvas.AppendScaled(shapes[colour], shape, d.positions[v], d.radii[v])
	}
	for i, colour := range d.palette {
		paintNodes(s, colour, d.radius, shapes[i])
	}
	d.paintLabels(s)
}

// paintNodes gives nodes a dark rim, unless they are tiny and show without one.
func paintNodes(s *canvas.Surface, colour color.NRGBA, radius vg.Length, shapes vg.Path) {
	s.Fill(colour, shapes)
	if radius > 1.8 || colour == canvas.White {
		s.Stroke(canvas.Mix(colour, canvas.Ink, 0.55), min(max(radius/9, 0.2), 0.8), shapes)
	}
}

package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// A Pen is the style of the nth series: its colour, dashes and marker. Neighbours differ in all three.
type Pen int

// Colours is how many pens differ clearly in colour, and about as many as a reader can match to a legend.
const Colours = len(hues)

// hues begins with Okabe and Ito's palette for colour-blind readers, without its yellow, which is lost on white.
var hues = [...]int{
	0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333,
	0x882255, 0x8cc83c, 0x332288, 0x80801e, 0x28cdc3, 0x784614, 0x966ee6,
}

var dashes = [...][]vg.Length{nil, {5, 2}, {1.5, 1.5}, {6, 1.8, 1.5, 1.8}, {9, 2.5}}

// Colour repeats after [Colours] pens, lighter and then darker.
func (p Pen) Colour() color.NRGBA {
	hue := canvas.RGB(hues[int(p)%Colours])
	rounds := [...]color.NRGBA{hue, canvas.Mix(hue, canvas.White, 0.4), canvas.Mix(hue, canvas.Ink, 0.4)}
	return rounds[int(p)/Colours%len(rounds)]
}

// Dashes gives the lengths of ink and gap in turn, or nil for a solid line.
func (p Pen) Dashes() []vg.Length { return dashes[int(p)%len(dashes)] }

// Marker is a circle, a square, a triangle, a diamond, a triangle on its tip or a cross.
// Each has about the area of a circle of radius 1. The caller must not change it.
func (p Pen) Marker() vg.Path { return markers[int(p)%len(markers)] }

var (
	triangle = canvas.Polygon(canvas.Pt(0, 1.35), canvas.Pt(-1.25, -.85), canvas.Pt(1.25, -.85))
	markers  = [...]vg.Path{
		canvas.Circle(),
		canvas.Square(),
		triangle,
		canvas.Polygon(canvas.Pt(0, 1.35), canvas.Pt(-1.15, 0), canvas.Pt(0, -1.35), canvas.Pt(1.15, 0)),
		canvas.AppendScaled(nil, triangle, vg.Point{}, -1),
		append(canvas.Rect(-1.25, -.42, 1.25, .42).Path(), canvas.Rect(-.42, -1.25, .42, 1.25).Path()...),
	}
)

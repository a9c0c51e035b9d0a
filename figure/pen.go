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
var hues = [...]color.NRGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
	{230, 159, 0, 255}, {86, 180, 233, 255}, {51, 51, 51, 255},
	{136, 34, 85, 255}, {140, 200, 60, 255}, {51, 34, 136, 255}, {128, 128, 30, 255},
	{40, 205, 195, 255}, {120, 70, 20, 255}, {150, 110, 230, 255},
}

var dashes = [...][]vg.Length{nil, {5, 2}, {1.5, 1.5}, {6, 1.8, 1.5, 1.8}, {9, 2.5}}

// Colour repeats after [Colours] pens, lighter and then darker.
func (p Pen) Colour() color.NRGBA {
	hue := hues[int(p)%Colours]
	switch int(p) / Colours % 3 {
	case 1:
		return canvas.Mix(hue, canvas.White, 0.4)
	case 2:
		return canvas.Mix(hue, canvas.Ink, 0.4)
	}
	return hue
}

// Dashes gives the lengths of ink and gap in turn, or nil for a solid line.
func (p Pen) Dashes() []vg.Length { return dashes[int(p)%len(dashes)] }

// Marker has about the area of a circle of radius 1.
func (p Pen) Marker() vg.Path {
	pt := canvas.Pt
	switch p % 6 {
	case 1:
		return canvas.Square()
	case 2:
		return canvas.Polygon(pt(0, 1.35), pt(-1.25, -.85), pt(1.25, -.85))
	case 3:
		return canvas.Polygon(pt(0, 1.35), pt(-1.15, 0), pt(0, -1.35), pt(1.15, 0))
	case 4:
		return canvas.Polygon(pt(0, -1.35), pt(1.25, .85), pt(-1.25, .85))
	case 5:
		const a, b = .42, 1.25
		return canvas.Polygon(pt(a, b), pt(-a, b), pt(-a, a), pt(-b, a), pt(-b, -a), pt(-a, -a),
			pt(-a, -b), pt(a, -b), pt(a, -a), pt(b, -a), pt(b, a), pt(a, a))
	}
	return canvas.Circle()
}

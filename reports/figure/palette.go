package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	ink   = color.NRGBA{26, 26, 26, 255}
	grey  = color.NRGBA{105, 105, 105, 255}
	pale  = color.NRGBA{190, 190, 190, 255}
	faint = color.NRGBA{236, 236, 236, 255}
)

// hues is Okabe and Ito's palette for colour-blind readers, without its
// yellow, which is lost on white.
var hues = [...]color.NRGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
	{230, 159, 0, 255}, {86, 180, 233, 255}, {51, 51, 51, 255},
}

var dashes = [...][]vg.Length{nil, {5, 2}, {1.5, 1.5}, {6, 1.8, 1.5, 1.8}, {9, 2.5}}

// A pen is the look of the nth series. The numbers of hues, dashes and markers
// have no common factor, so neighbours differ in all three.
type pen int

func (p pen) colour() color.NRGBA { return hues[int(p)%len(hues)] }
func (p pen) dashes() []vg.Length { return dashes[int(p)%len(dashes)] }

// moreHues are told from those above mostly by lightness. Most are from Paul
// Tol's muted scheme.
var moreHues = [...]color.NRGBA{
	{136, 34, 85, 255}, {240, 228, 66, 255}, {51, 34, 136, 255}, {153, 153, 51, 255},
	{170, 230, 210, 255}, {120, 70, 20, 255}, {187, 170, 240, 255},
}

// solid is the colour of an area, where no dash or marker tells series apart.
// After fourteen they come round again, lighter and then darker.
func (p pen) solid() color.NRGBA {
	colour, round := p.colour(), int(p)/len(hues)
	if round%2 == 1 {
		colour = moreHues[int(p)%len(hues)]
	}
	switch round / 2 % 3 {
	case 1:
		return mix(colour, white, 0.45)
	case 2:
		return mix(colour, ink, 0.4)
	}
	return colour
}

// marker has about the area of a circle of radius 1.
func (p pen) marker() vg.Path {
	switch p % 6 {
	case 1:
		return square()
	case 2:
		return polygon(pt(0, 1.35), pt(-1.25, -.85), pt(1.25, -.85))
	case 3:
		return polygon(pt(0, 1.35), pt(-1.15, 0), pt(0, -1.35), pt(1.15, 0))
	case 4:
		return polygon(pt(0, -1.35), pt(1.25, .85), pt(-1.25, .85))
	case 5:
		const a, b = .42, 1.25
		return polygon(pt(a, b), pt(-a, b), pt(-a, a), pt(-b, a), pt(-b, -a), pt(-a, -a),
			pt(-a, -b), pt(a, -b), pt(a, -a), pt(b, -a), pt(b, a), pt(a, a))
	}
	return circle()
}

const halfSquare = 0.88

func square() vg.Path { return rect(-halfSquare, -halfSquare, halfSquare, halfSquare).Path() }

func circle() (path vg.Path) {
	const k = 0.5523
	path.Move(pt(1, 0))
	path.CubeTo(pt(1, k), pt(k, 1), pt(0, 1))
	path.CubeTo(pt(-k, 1), pt(-1, k), pt(-1, 0))
	path.CubeTo(pt(-1, -k), pt(-k, -1), pt(0, -1))
	path.CubeTo(pt(k, -1), pt(1, -k), pt(1, 0))
	path.Close()
	return path
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

func mix(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-t) + float64(b)*t)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// viridis maps [0, 1] to van der Walt and Smith's perceptually uniform
// colours, interpolated between eleven of them.
func viridis(t float64) color.NRGBA {
	stops := [...]color.NRGBA{
		{68, 1, 84, 255}, {72, 36, 117, 255}, {65, 68, 135, 255}, {53, 95, 141, 255},
		{42, 120, 142, 255}, {33, 145, 140, 255}, {34, 168, 132, 255}, {68, 191, 112, 255},
		{122, 209, 81, 255}, {189, 223, 38, 255}, {253, 231, 37, 255},
	}
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return mix(stops[i], stops[i+1], t-float64(i))
}

package canvas

import (
	"image/color"
	"math"
)

// The colours of everything but data.
var (
	White = color.NRGBA{255, 255, 255, 255}
	Ink   = color.NRGBA{26, 26, 26, 255}
	Grey  = color.NRGBA{105, 105, 105, 255}
	Pale  = color.NRGBA{172, 172, 172, 255}
	Faint = color.NRGBA{236, 236, 236, 255}
)

// Translucent gives a colour an opacity between 0 and 1.
func Translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// Mix is the opaque colour that lies the fraction t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-t) + float64(b)*t)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// Viridis maps [0, 1] to van der Walt and Smith's perceptually uniform
// colours, interpolated between eleven of them.
func Viridis(t float64) color.NRGBA {
	stops := [...]color.NRGBA{
		{68, 1, 84, 255}, {72, 36, 117, 255}, {65, 68, 135, 255}, {53, 95, 141, 255},
		{42, 120, 142, 255}, {33, 145, 140, 255}, {34, 168, 132, 255}, {68, 191, 112, 255},
		{122, 209, 81, 255}, {189, 223, 38, 255}, {253, 231, 37, 255},
	}
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return Mix(stops[i], stops[i+1], t-float64(i))
}

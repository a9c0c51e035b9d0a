package canvas

import (
	"image/color"
	"math"
)

// The colours of everything but data.
var (
	White = RGB(0xffffff)
	Ink   = RGB(0x1a1a1a)
	Grey  = RGB(0x696969)
	Pale  = RGB(0xacacac)
	Faint = RGB(0xececec)
)

// RGB is the opaque colour that CSS writes as #rrggbb.
func RGB(hex int) color.NRGBA { return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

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
	stops := [...]int{
		0x440154, 0x482475, 0x414487, 0x355f8d, 0x2a788e, 0x21918c, 0x22a884, 0x44bf70, 0x7ad151, 0xbddf26, 0xfde725,
	}
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return Mix(RGB(stops[i]), RGB(stops[i+1]), t-float64(i))
}

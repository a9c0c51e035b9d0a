package figure

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"iter"
	"maps"
	"slices"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const pngDPI = 144

func encodePNG(p page) ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(p.width, p.height), vgimg.UseDPI(pngDPI))
	p.paint(&sheet{outlined{c}})
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&out, indexed(c.Image().(*image.RGBA)))
	return out.Bytes(), err
}

// outlined draws text as shapes, which is quicker and sharper than vgimg's
// resampled glyphs, and shows the characters that the font lacks.
type outlined struct{ *vgimg.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, text string) {
	c.Fill(styleOf(face).outline(at, text))
}

// indexed reduces an opaque picture to 256 colours, which makes it several
// times smaller and quicker to compress. Nearly all that it merges are the
// blends along edges.
func indexed(picture *image.RGBA) *image.Paletted {
	counts := map[uint32]int{}
	for pixel, n := range runs(picture.Pix) {
		counts[pixel] += n
	}
	palette, index := choosePalette(counts)
	out := image.NewPaletted(picture.Rect, palette)
	rest := out.Pix
	for pixel, n := range runs(picture.Pix) {
		if i := index[pixel]; i != 0 {
			for k := range rest[:n] {
				rest[k] = i
			}
		}
		rest = rest[n:]
	}
	return out
}

// runs yields each stretch of equal pixels and its length.
func runs(pix []byte) iter.Seq2[uint32, int] {
	return func(yield func(uint32, int) bool) {
		for start := 0; start < len(pix); {
			pixel, end := binary.LittleEndian.Uint32(pix[start:]), start+4
			for end < len(pix) && binary.LittleEndian.Uint32(pix[end:]) == pixel {
				end += 4
			}
			if !yield(pixel, (end-start)/4) {
				return
			}
			start = end
		}
	}
}

// choosePalette takes colours from the commonest down, and skips those near
// one already taken. It widens "near" until 256 are enough, keeping it narrow
// for the colours that fill areas.
func choosePalette(counts map[uint32]int) (color.Palette, map[uint32]uint8) {
	const area = 200 // pixels
	pixels := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	index := make(map[uint32]uint8, len(pixels))
widen:
	for near := 64; ; near *= 2 {
		var taken []uint32
		for _, pixel := range pixels {
			i, gap := nearest(taken, pixel)
			if gap > near || gap > near/32 && counts[pixel] >= area {
				if i = len(taken); i == 256 {
					continue widen
				}
				taken = append(taken, pixel)
			}
			index[pixel] = uint8(i)
		}
		palette := make(color.Palette, len(taken))
		for i, p := range taken {
			palette[i] = color.RGBA{uint8(p), uint8(p >> 8), uint8(p >> 16), 255}
		}
		return palette, index
	}
}

// nearest finds the closest of the colours, and its squared distance.
func nearest(colours []uint32, to uint32) (index, gap int) {
	gap = 1 << 30
	for i, c := range colours {
		r := int(uint8(c)) - int(uint8(to))
		g := int(uint8(c>>8)) - int(uint8(to>>8))
		b := int(uint8(c>>16)) - int(uint8(to>>16))
		if d := r*r + g*g + b*b; d < gap {
			index, gap = i, d
		}
	}
	return index, gap
}

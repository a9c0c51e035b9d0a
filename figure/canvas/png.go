package canvas

import (
	"bytes"
	"image/png"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

const pngDPI = 144

func (s *Surface) png() ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(s.Width, s.Height), vgimg.UseDPI(pngDPI))
	s.replay(pngDevice{c})
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&out, c.Image())
	return out.Bytes(), err
}

type pngDevice struct{ *vgimg.Canvas }

// write draws text as shapes, which is quicker and sharper than vgimg's resampled glyphs.
func (d pngDevice) write(st Style, at vg.Point, text string) { d.Fill(st.outline(at, text)) }

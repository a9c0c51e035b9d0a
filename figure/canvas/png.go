package canvas

import (
	"bytes"
	"image/png"

	"gonum.org/v1/plot/vg/vgimg"
)

const pngDPI = 144

func (s *Surface) png() ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(s.Width, s.Height), vgimg.UseDPI(pngDPI))
	// Text is drawn as shapes, which is quicker and sharper than vgimg's resampled glyphs.
	s.replay(c, func(m mark) { c.Fill(m.style.outline(m.at, m.text)) })
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&out, c.Image())
	return out.Bytes(), err
}

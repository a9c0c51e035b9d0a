package canvas

import (
	"bytes"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svg keeps text as text. Arial and Helvetica have the same widths as the font that it was measured in.
func (s *Surface) svg() ([]byte, error) {
	c := vgsvg.New(s.Width, s.Height)
	c.SetColor(White) // or a dark page would show through
	c.Fill(Rect(0, 0, s.Width, s.Height).Path())
	s.replay(c, func(m mark) {
		face := font.Face{Font: font.Font{Size: m.style.Size}, Face: m.style.typeface().font}
		if m.style.Bold {
			face.Font.Weight = stdfont.WeightBold
		}
		c.FillString(face, m.at, m.text)
	})
	var out bytes.Buffer
	_, err := c.WriteTo(&out)
	// Users' text cannot match, since its quotation marks are escaped.
	const family = `style="font-family:Liberation Sans`
	svg := bytes.ReplaceAll(out.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif"))
	return bytes.Replace(svg, []byte("<g "), []byte(`<g stroke-linejoin="round" `), 1), err
}

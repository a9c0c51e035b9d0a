package canvas

import (
	"bytes"

	stdfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svg keeps text as text. Arial and Helvetica have the same widths as the font that it was measured in.
func (s *Surface) svg() ([]byte, error) {
	c := vgsvg.New(s.Width, s.Height)
	c.SetColor(White) // or a dark page would show through
	c.Fill(Rect(0, 0, s.Width, s.Height).Path())
	s.replay(svgDevice{c})
	var out bytes.Buffer
	_, err := c.WriteTo(&out)
	// Users' text cannot match, since its quotation marks are escaped.
	const family = `style="font-family:Liberation Sans`
	svg := bytes.ReplaceAll(out.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif"))
	return bytes.Replace(svg, []byte("<g "), []byte(`<g stroke-linejoin="round" `), 1), err
}

type svgDevice struct{ *vgsvg.Canvas }

func (d svgDevice) write(st Style, at vg.Point, text string) {
	face := font.Face{Font: font.Font{Size: st.Size}, Face: st.typeface().font}
	if st.Bold {
		face.Font.Weight = stdfont.WeightBold
	}
	d.FillString(face, at, text)
}

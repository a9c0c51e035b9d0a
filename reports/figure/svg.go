package figure

import (
	"bytes"

	"gonum.org/v1/plot/vg/vgsvg"
)

// encodeSVG keeps text as text. Arial and Helvetica have the same widths as
// the font that it was measured in.
func encodeSVG(p page) ([]byte, error) {
	c := vgsvg.New(p.width, p.height)
	s := &sheet{c}
	s.fill(white, rect(0, 0, p.width, p.height).Path()) // or a dark page would show through
	p.paint(s)
	var out bytes.Buffer
	_, err := c.WriteTo(&out)
	// Users' text cannot match, since its quotation marks are escaped.
	const family = `style="font-family:Liberation Sans`
	svg := bytes.ReplaceAll(out.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif"))
	return bytes.Replace(svg, []byte("<g "), []byte(`<g stroke-linejoin="round" `), 1), err
}

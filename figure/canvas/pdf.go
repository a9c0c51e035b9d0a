package canvas

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
)

// pdf drives fpdf, the library under vgpdf, itself. vgpdf garbles text
// beyond Latin-1, embeds whole fonts, and greys translucent colours.
func (s *Surface) pdf() ([]byte, error) {
	size := fpdf.SizeType{Wd: s.Width.Points(), Ht: s.Height.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	epoch := time.Unix(0, 0).UTC()
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	s.replay(pdfDevice{doc, s.Height, map[*typeface]bool{}})
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

// A pdfDevice turns y round, since fpdf measures from the top of the page.
type pdfDevice struct {
	doc      *fpdf.Fpdf
	height   vg.Length
	embedded map[*typeface]bool
}

func (c pdfDevice) xy(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c pdfDevice) Push()                    { c.doc.TransformBegin() }
func (c pdfDevice) Translate(by vg.Point)    { c.doc.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (c pdfDevice) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }
func (c pdfDevice) Fill(path vg.Path)        { c.draw(path, "F") }
func (c pdfDevice) Stroke(path vg.Path)      { c.draw(path, "D") }
func (c pdfDevice) Pop()                     { c.doc.TransformEnd() }

func (c pdfDevice) Rotate(radians float64) {
	c.doc.TransformRotate(radians*180/math.Pi, 0, c.height.Points())
}

func (c pdfDevice) SetLineDash(dashes []vg.Length, offset vg.Length) {
	lengths := make([]float64, len(dashes))
	for i, d := range dashes {
		lengths[i] = d.Points()
	}
	c.doc.SetDashPattern(lengths, offset.Points())
}

func (c pdfDevice) SetColor(colour color.Color) {
	n := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(n.R), int(n.G), int(n.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(n.A)/255, "Normal")
}

func (c pdfDevice) draw(path vg.Path, how string) {
	for _, part := range path {
		x, y := c.xy(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.LineComp:
			c.doc.LineTo(x, y)
		case vg.CurveComp:
			x1, y1 := c.xy(part.Control[0])
			x2, y2 := c.xy(part.Control[1])
			c.doc.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(how)
}

// write sets text that can be searched and edited, and draws the characters that the font lacks.
func (c pdfDevice) write(st Style, at vg.Point, text string) {
	t := st.typeface()
	i := strings.IndexFunc(text, func(r rune) bool { return t.glyph(r).substituted })
	if i >= 0 {
		_, size := utf8.DecodeRuneInString(text[i:])
		c.write(st, at, text[:i])
		outline := st.outline(at.Add(Pt(st.Width(text[:i]), 0)), text[i:i+size])
		if outline != nil {
			c.Fill(outline)
		}
		c.write(st, at.Add(Pt(st.Width(text[:i+size]), 0)), text[i+size:])
		return
	}
	if !c.embedded[t] {
		c.embedded[t] = true
		c.doc.AddUTF8FontFromBytes(t.name, "", slices.Clone(t.ttf)) // fpdf writes in its copy
	}
	c.doc.SetFont(t.name, "", st.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, text)
}

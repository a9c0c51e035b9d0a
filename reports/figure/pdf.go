package figure

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// encodePDF drives fpdf, the library under vgpdf, itself. vgpdf garbles text
// beyond Latin-1, embeds whole fonts, and greys translucent colours.
func encodePDF(p page) ([]byte, error) {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: p.width.Points(), Ht: p.height.Points()}})
	epoch := time.Unix(0, 0).UTC()
	doc.SetCreationDate(epoch)
	doc.SetModificationDate(epoch)
	doc.SetCatalogSort(true)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	p.paint(&sheet{pdfCanvas{doc, p.height, map[*typeface]bool{}}})
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

// A pdfCanvas turns y round, since fpdf measures from the top of the page.
type pdfCanvas struct {
	doc      *fpdf.Fpdf
	height   vg.Length
	embedded map[*typeface]bool
}

func (c pdfCanvas) xy(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c pdfCanvas) Push()                    { c.doc.TransformBegin() }
func (c pdfCanvas) Translate(by vg.Point)    { c.doc.TransformTranslate(by.X.Points(), -by.Y.Points()) }
func (c pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }
func (c pdfCanvas) Fill(path vg.Path)        { c.draw(path, "F") }
func (c pdfCanvas) Stroke(path vg.Path)      { c.draw(path, "D") }
func (c pdfCanvas) Pop()                     { c.doc.TransformEnd() }

func (c pdfCanvas) Rotate(radians float64) {
	c.doc.TransformRotate(radians*180/math.Pi, 0, c.height.Points())
}

func (c pdfCanvas) SetLineDash(dashes []vg.Length, offset vg.Length) {
	lengths := make([]float64, len(dashes))
	for i, d := range dashes {
		lengths[i] = d.Points()
	}
	c.doc.SetDashPattern(lengths, offset.Points())
}

func (c pdfCanvas) SetColor(colour color.Color) {
	n := color.NRGBAModel.Convert(colour).(color.NRGBA)
	r, g, b := int(n.R), int(n.G), int(n.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(n.A)/255, "Normal")
}

func (c pdfCanvas) draw(path vg.Path, how string) {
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

// FillString writes text that can be searched and edited, and draws the
// characters that the font lacks.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	st := styleOf(face)
	t := st.typeface()
	if i := strings.IndexFunc(text, func(r rune) bool { return t.glyph(r).substituted }); i >= 0 {
		_, size := utf8.DecodeRuneInString(text[i:])
		c.FillString(face, at, text[:i])
		if path := st.outline(at.Add(pt(st.width(text[:i]), 0)), text[i:i+size]); path != nil {
			c.Fill(path)
		}
		c.FillString(face, at.Add(pt(st.width(text[:i+size]), 0)), text[i+size:])
		return
	}
	if !c.embedded[t] {
		c.embedded[t] = true
		c.doc.AddUTF8FontFromBytes(t.name, "", slices.Clone(t.ttf)) // fpdf writes in its copy
	}
	c.doc.SetFont(t.name, "", st.size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, text)
}

package canvas

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/list"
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
	for _, m := range s.marks {
		pdfPage{doc}.paint(m)
	}
	var out bytes.Buffer
	err := doc.Output(&out)
	return out.Bytes(), err
}

// A pdfPage is the one page of a document.
type pdfPage struct{ *fpdf.Fpdf }

// downwards gives the coordinates of a point with y running down the page, as fpdf takes them.
func downwards(p vg.Point) (x, y float64) { return p.X.Points(), -p.Y.Points() }

func (p pdfPage) paint(m mark) {
	r, g, b := int(m.colour.R), int(m.colour.G), int(m.colour.B)
	p.SetDrawColor(r, g, b)
	p.SetFillColor(r, g, b)
	p.SetTextColor(r, g, b)
	p.SetAlpha(float64(m.colour.A)/255, "Normal")
	switch {
	case m.width > 0:
		p.SetDashPattern(list.Map(m.dashes, vg.Length.Points), 0)
		p.SetLineWidth(m.width.Points())
		p.draw(m.path, "D")
	case m.path != nil:
		p.draw(m.path, "F")
	default:
		p.write(m)
	}
}

// draw strokes a path if how is "D", and fills it if how is "F".
func (p pdfPage) draw(path vg.Path, how string) {
	for _, part := range path {
		x, y := downwards(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			p.MoveTo(x, y)
		case vg.LineComp:
			p.LineTo(x, y)
		case vg.CurveComp:
			x1, y1 := downwards(part.Control[0])
			x2, y2 := downwards(part.Control[1])
			p.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			p.ClosePath()
		}
	}
	p.DrawPath(how)
}

// write sets text that can be searched and edited. A line with a character that the font lacks is drawn instead.
func (p pdfPage) write(m mark) {
	t := m.style.typeface()
	if p.GetFontDesc(t.name, "").Ascent == 0 { // the document does not have the font yet
		p.AddUTF8FontFromBytes(t.name, "", slices.Clone(t.ttf)) // fpdf writes in its copy
	}
	p.SetFont(t.name, "", m.style.Size.Points())
	p.TransformBegin()
	p.TransformTranslate(downwards(m.rotation.origin))
	p.TransformRotate(m.rotation.radians*180/math.Pi, 0, 0)
	if strings.ContainsFunc(m.text, func(r rune) bool { return t.glyph(r).substituted }) {
		p.draw(m.style.outline(m.at, m.text), "F")
	} else {
		x, y := downwards(m.at)
		p.Text(x, y, m.text)
	}
	p.TransformEnd()
}

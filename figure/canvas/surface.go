// Package canvas is what figures are drawn on. A [Surface] records shapes and text
// once, and then writes them as SVG, PDF or PNG. Start there.
//
// Text is measured and drawn in one font that is compiled in, so a surface has the
// same bytes whatever fonts a machine has.
package canvas

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/list"
)

// A Surface is a drawing, measured in points. The origin is its top left corner and y runs
// upwards, so everything on it has a negative y, and its height may be chosen last.
type Surface struct {
	Width, Height vg.Length

	marks    []mark
	rotation rotation // of the text that is being written
}

// A mark is a filled path, a stroked path or a line of text.
type mark struct {
	colour color.NRGBA

	path   vg.Path   // has no arcs, and its curves are cubic
	width  vg.Length // of the stroke; 0 fills the path
	dashes []vg.Length

	text     string
	style    Style
	at       vg.Point // the start of the baseline, before the rotation
	rotation rotation
}

// A rotation turns text anticlockwise about the origin, and then moves the origin.
type rotation struct {
	radians float64
	origin  vg.Point
}

// Fill paints the inside of a path.
func (s *Surface) Fill(colour color.NRGBA, path vg.Path) { s.Stroke(colour, 0, path) }

// Stroke draws a line along a path. The dashes are the lengths of ink and gap in turn.
func (s *Surface) Stroke(colour color.NRGBA, width vg.Length, path vg.Path, dashes ...vg.Length) {
	if len(path) > 0 {
		s.marks = append(s.marks, mark{colour: colour, path: path, width: width, dashes: dashes})
	}
}

// Text writes one line whose middle is level with at. align is [Left], [Centred] or [Right].
func (s *Surface) Text(st Style, at vg.Point, align vg.Length, text string) {
	if text != "" {
		start := at.Sub(Pt(align*st.Width(text), 0.35*st.Size))
		colour := cmp.Or(st.Colour, Ink)
		s.marks = append(s.marks, mark{colour: colour, text: text, style: st, at: start, rotation: s.rotation})
	}
}

// Paragraph writes lines downwards from top.
func (s *Surface) Paragraph(st Style, top vg.Point, align vg.Length, lines []string) {
	for i, line := range lines {
		s.Text(st, top.Sub(Pt(0, (vg.Length(i)+0.5)*st.Leading())), align, line)
	}
}

// Rotated calls write with the origin moved to at, and the axes rotated anticlockwise. Only text follows them.
func (s *Surface) Rotated(at vg.Point, radians float64, write func()) {
	s.rotation = rotation{radians, at}
	write()
	s.rotation = rotation{}
}

// Zoom enlarges the surface and all that is on it, or shrinks them.
func (s *Surface) Zoom(factor vg.Length) {
	s.Width *= factor
	s.Height *= factor
	for i := range s.marks {
		m := &s.marks[i]
		m.path = AppendScaled(nil, m.path, vg.Point{}, factor)
		m.width *= factor
		m.dashes = list.Map(m.dashes, func(dash vg.Length) vg.Length { return dash * factor })
		m.style.Size *= factor
		m.at = m.at.Scale(factor)
		m.rotation.origin = m.rotation.origin.Scale(factor)
	}
}

// MissingGlyphs lists the texts with a character that the font lacks. PDF and PNG show a box,
// while SVG leaves it to the fonts of whoever looks at it.
func (s *Surface) MissingGlyphs() (texts []string) {
	for _, m := range s.marks {
		isMissing := func(r rune) bool { return m.style.typeface().glyph(r).isBox }
		if strings.ContainsFunc(m.text, isMissing) {
			texts = list.AddNew(texts, m.text)
		}
	}
	return texts
}

// Encode writes the surface as "svg", "pdf" or "png". It is safe for concurrent use.
func (s *Surface) Encode(format string) ([]byte, error) {
	switch format {
	case "svg":
		return s.svg()
	case "pdf":
		return s.pdf()
	case "png":
		return s.png()
	}
	return nil, fmt.Errorf("unknown figure format %q: use svg, pdf or png", format)
}

// replay draws every mark on one of gonum's canvases, and has write draw each text there.
func (s *Surface) replay(c vg.Canvas, write func(mark)) {
	c.Push()
	c.Translate(Pt(0, s.Height)) // its origin is its bottom left corner
	for _, m := range s.marks {
		c.SetColor(m.colour)
		switch {
		case m.width > 0:
			c.SetLineWidth(m.width)
			c.SetLineDash(m.dashes, 0)
			c.Stroke(m.path)
		case m.path != nil:
			c.Fill(m.path)
		case m.rotation == rotation{}:
			write(m)
		default:
			c.Push()
			c.Translate(m.rotation.origin)
			c.Rotate(m.rotation.radians)
			write(m)
			c.Pop()
		}
	}
	c.Pop()
}

package canvas

import (
	"fmt"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

// A typeface reads each glyph of a font once.
type typeface struct {
	name   string
	ttf    []byte
	font   *sfnt.Font
	glyphs sync.Map // rune → glyph
}

// A glyph is measured in ems from the start of its baseline.
type glyph struct {
	outline     vg.Path
	advance     vg.Length
	substituted bool // the font lacks it, so its outline is our own
	boxed       bool // the outline is only its code point in a box
}

var (
	regular = sync.OnceValue(func() *typeface { return parseFont("LiberationSans", liberationsansregular.TTF) })
	bold    = sync.OnceValue(func() *typeface { return parseFont("LiberationSansBold", liberationsansbold.TTF) })
)

func parseFont(name string, ttf []byte) *typeface {
	f, err := sfnt.Parse(ttf)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return &typeface{name: name, ttf: ttf, font: f}
}

// glyph gives the shape of a character, or a stand-in if the font lacks it.
func (t *typeface) glyph(r rune) glyph {
	if g, ok := t.glyphs.Load(r); ok {
		return g.(glyph)
	}
	g, ok := t.read(r)
	if !ok {
		g = t.substitute(r)
		g.substituted = true
	}
	t.glyphs.Store(r, g)
	return g
}

// read takes a glyph from the font. Hebrew is refused, since it would be set from left to right.
func (t *typeface) read(r rune) (glyph, bool) {
	const em = fixed.Int26_6(2048) // the font's own units
	index, err := t.font.GlyphIndex(nil, r)
	if err != nil || index == 0 || unicode.Is(unicode.Hebrew, r) {
		return glyph{}, false
	}
	advance, err := t.font.GlyphAdvance(nil, index, em, 0)
	if err != nil {
		return glyph{}, false
	}
	segments, err := t.font.LoadGlyph(nil, index, em, nil)
	const unit = 1 / vg.Length(em)
	g := glyph{advance: vg.Length(advance) * unit}
	var pen vg.Point
	for _, s := range segments {
		arg := func(i int) vg.Point { return Pt(vg.Length(s.Args[i].X), -vg.Length(s.Args[i].Y)).Scale(unit) }
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			pen = arg(0)
			g.outline.Move(pen)
		case sfnt.SegmentOpLineTo:
			pen = arg(0)
			g.outline.Line(pen)
		default: // TrueType curves are quadratic, and PDF has only cubics.
			g.outline.CubeTo(Between(pen, arg(0), 2.0/3), Between(arg(1), arg(0), 2.0/3), arg(1))
			pen = arg(1)
		}
	}
	return g, err == nil
}

// substitute stands in for a character that the font lacks. The brackets of
// ⟨k⟩ and raised signs are drawn; any other becomes its code point in a box.
func (t *typeface) substitute(r rune) glyph {
	switch {
	case r == '⟨':
		outline := Polygon(Pt(.29, .74), Pt(.07, .27), Pt(.29, -.2), Pt(.35, -.17), Pt(.145, .27), Pt(.35, .71))
		return glyph{outline: outline, advance: .39}
	case r == '⟩':
		outline := Polygon(Pt(.1, .74), Pt(.32, .27), Pt(.1, -.2), Pt(.04, -.17), Pt(.245, .27), Pt(.04, .71))
		return glyph{outline: outline, advance: .39}
	case r == '⁺' || r == '⁻':
		sign := t.glyph([]rune("+−")[r-'⁺'])
		return glyph{outline: AppendScaled(nil, sign.outline, Pt(0, .3), .65), advance: .65 * sign.advance}
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector): // invisible in any font
		return glyph{}
	}
	box := append(Polygon(Pt(.04, -.16), Pt(.96, -.16), Pt(.96, .84), Pt(.04, .84)),
		Polygon(Pt(.08, -.12), Pt(.08, .8), Pt(.92, .8), Pt(.92, -.12))...)
	code := fmt.Sprintf("%04X", r)
	if len(code)%2 == 1 {
		code = "0" + code
	}
	perRow := len(code) / 2
	step := .72 / vg.Length(perRow)
	for i, digit := range code {
		at := Pt(.16+step*vg.Length(i%perRow), .39-.43*vg.Length(i/perRow))
		box = AppendScaled(box, t.glyph(digit).outline, at, step*1.3)
	}
	return glyph{outline: box, advance: 1, boxed: true}
}

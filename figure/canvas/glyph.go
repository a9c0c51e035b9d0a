package canvas

import (
	"cmp"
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
	isBox       bool // that outline is only a box
}

var (
	regular = parseFont("LiberationSans", liberationsansregular.TTF)
	bold    = parseFont("LiberationSansBold", liberationsansbold.TTF)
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
	advance, advanceErr := t.font.GlyphAdvance(nil, index, em, 0)
	segments, outlineErr := t.font.LoadGlyph(nil, index, em, nil)
	const unit = 1 / vg.Length(em)
	g := glyph{advance: vg.Length(advance) * unit}
	var pen vg.Point
	for _, s := range segments {
		arg := func(i int) vg.Point { return Pt(vg.Length(s.Args[i].X), -vg.Length(s.Args[i].Y)).Scale(unit) }
		to := arg(0)
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			g.outline.Move(to)
		case sfnt.SegmentOpLineTo:
			g.outline.Line(to)
		default: // TrueType curves are quadratic, and PDF has only cubics.
			control := to
			to = arg(1)
			g.outline.CubeTo(Between(pen, control, 2.0/3), Between(to, control, 2.0/3), to)
		}
		pen = to
	}
	return g, cmp.Or(err, advanceErr, outlineErr) == nil && index > 0 && !unicode.Is(unicode.Hebrew, r)
}

// substitute stands in for a character that the font lacks. The brackets of
// ⟨k⟩ and raised signs are drawn; any other becomes an empty box, with the room of a Chinese character.
func (t *typeface) substitute(r rune) glyph {
	bracket := Polygon(Pt(.29, .74), Pt(.07, .27), Pt(.29, -.2), Pt(.35, -.17), Pt(.145, .27), Pt(.35, .71))
	switch {
	case r == '⟨':
		return glyph{outline: bracket, advance: .39}
	case r == '⟩':
		return glyph{outline: AppendScaled(nil, bracket, Pt(.39, .54), -1), advance: .39}
	case r == '⁺' || r == '⁻':
		sign := t.glyph([]rune("+−")[r-'⁺'])
		return glyph{outline: AppendScaled(nil, sign.outline, Pt(0, .3), .65), advance: .65 * sign.advance}
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector): // invisible in any font
		return glyph{}
	}
	box, _ := t.read(unicode.MaxRune) // no font has that, and each has a box for what it lacks
	return glyph{outline: box.outline, advance: 1, isBox: true}
}

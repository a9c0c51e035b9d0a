package canvas

import (
	"image/color"
	"sort"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/vg"
)

// A Style is a way to set text.
type Style struct {
	Size   vg.Length
	Bold   bool
	Colour color.NRGBA // the zero colour stands for [Ink]
}

// Where a line of text stands in relation to its anchor.
const (
	Left    = 0
	Centred = 0.5
	Right   = 1
)

func (st Style) typeface() *typeface {
	if st.Bold {
		return bold
	}
	return regular
}

// Leading is the distance from one line to the next.
func (st Style) Leading() vg.Length { return 1.2 * st.Size }

// Height measures a paragraph.
func (st Style) Height(lines []string) vg.Length { return vg.Length(len(lines)) * st.Leading() }

// Width measures one line.
func (st Style) Width(text string) (w vg.Length) {
	for _, r := range text {
		w += st.typeface().glyph(r).advance * st.Size
	}
	return w
}

// outline is the shape of a line whose baseline starts at a point.
func (st Style) outline(at vg.Point, text string) (path vg.Path) {
	for _, r := range text {
		g := st.typeface().glyph(r)
		path = AppendScaled(path, g.outline, at, st.Size)
		at.X += g.advance * st.Size
	}
	return path
}

// Clean makes one line of composed characters that XML allows.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, norm.NFC.String(strings.Join(strings.Fields(text), " ")))
}

// Shorten fits users' text on one line. It cuts the middle, because long names
// often differ only at the end.
func (st Style) Shorten(text string, room vg.Length) string {
	text = Clean(text)
	if st.fits(text, room) {
		return text
	}
	runes := []rune(text)
	end := sort.Search(len(runes), func(i int) bool { return !st.fits(string(runes[:i+1]), (room-st.Size)*0.6) })
	head := string(runes[:end]) + "…"
	tail := sort.Search(len(runes), func(i int) bool { return st.fits(head+string(runes[i:]), room) })
	return head + string(runes[tail:])
}

func (st Style) fits(text string, room vg.Length) bool { return st.Width(text) <= room+1e-6 }

// Wrap breaks users' text at spaces into at most so many lines, and shortens any that is still too long.
func (st Style) Wrap(text string, room vg.Length, most int) (lines []string) {
	for words := strings.Fields(Clean(text)); len(words) > 0; {
		n := 1
		for n < len(words) && (len(lines) == most-1 || st.fits(strings.Join(words[:n+1], " "), room)) {
			n++
		}
		lines = append(lines, st.Shorten(strings.Join(words[:n], " "), room))
		words = words[n:]
	}
	return lines
}

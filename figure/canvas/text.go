package canvas

import (
	"image/color"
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
		return bold()
	}
	return regular()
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

// fitting counts the characters that fit in the room.
func (st Style) fitting(text []rune, room vg.Length) int {
	for i, r := range text {
		room -= st.Width(string(r))
		if room < -1e-6 {
			return i
		}
	}
	return len(text)
}

// Shorten fits users' text on one line. It cuts the middle, because long names
// often differ only at the end.
func (st Style) Shorten(text string, room vg.Length) string {
	runes := []rune(Clean(text))
	if st.fitting(runes, room) == len(runes) {
		return string(runes)
	}
	head := string(runes[:st.fitting(runes, (room-st.Size)*0.6)]) + "…"
	tail := len(runes)
	for tail > 0 && st.Width(head+string(runes[tail-1:])) <= room {
		tail--
	}
	return head + string(runes[tail:])
}

// Wrap breaks users' text at spaces, and shortens the last line allowed.
func (st Style) Wrap(text string, room vg.Length, most int) (lines []string) {
	for rest := Clean(text); rest != ""; {
		runes := []rune(rest)
		n := st.fitting(runes, room)
		cut := strings.LastIndexByte(string(runes[:min(n+1, len(runes))]), ' ')
		if n == len(runes) || cut < 0 || len(lines) == most-1 {
			return append(lines, st.Shorten(rest, room))
		}
		lines = append(lines, rest[:cut])
		rest = rest[cut+1:]
	}
	return lines
}

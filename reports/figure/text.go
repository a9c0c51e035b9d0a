package figure

import (
	"image/color"
	"strings"
	"unicode"

	stdfont "golang.org/x/image/font"
	"golang.org/x/text/unicode/norm"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A style is a way to set text.
type style struct {
	size  vg.Length
	bold  bool
	muted bool
}

var (
	letterText = style{size: 10.5, bold: true}
	labelText  = style{size: 10.5}
	tickText   = style{size: 9}
	legendText = style{size: 10}
	noteText   = style{size: 8.5, muted: true}
)

// Where a line of text stands in relation to its anchor.
const (
	left    = 0
	centred = 0.5
	right   = 1
)

func (st style) typeface() *typeface {
	if st.bold {
		return bold()
	}
	return regular()
}

// face and styleOf carry a style through a canvas.
func (st style) face() font.Face {
	face := font.Face{Font: font.Font{Size: st.size}, Face: st.typeface().font}
	if st.bold {
		face.Font.Weight = stdfont.WeightBold
	}
	return face
}

func styleOf(face font.Face) style {
	return style{size: face.Font.Size, bold: face.Font.Weight == stdfont.WeightBold}
}

func (st style) leading() vg.Length { return 1.2 * st.size }

func (st style) width(text string) (w vg.Length) {
	for _, r := range text {
		w += st.typeface().glyph(r).advance * st.size
	}
	return w
}

func (st style) outline(at vg.Point, text string) (path vg.Path) {
	for _, r := range text {
		g := st.typeface().glyph(r)
		path = appendScaled(path, g.outline, at, st.size)
		at.X += g.advance * st.size
	}
	return path
}

// clean makes one line of composed characters that XML allows.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return unicode.ReplacementChar
		}
		return r
	}, norm.NFC.String(strings.Join(strings.Fields(text), " ")))
}

// fitting counts the characters that fit in the room.
func (st style) fitting(text []rune, room vg.Length) int {
	for i, r := range text {
		if room -= st.width(string(r)); room < -1e-6 {
			return i
		}
	}
	return len(text)
}

// shorten fits users' text on one line. It cuts the middle, because long names
// often differ only at the end.
func (st style) shorten(text string, room vg.Length) string {
	runes := []rune(clean(text))
	if st.fitting(runes, room) == len(runes) {
		return string(runes)
	}
	head := string(runes[:st.fitting(runes, (room-st.size)*0.6)]) + "…"
	tail := len(runes)
	for tail > 0 && st.width(head+string(runes[tail-1:])) <= room {
		tail--
	}
	return head + string(runes[tail:])
}

// wrap breaks users' text at spaces, and shortens the last line allowed.
func (st style) wrap(text string, room vg.Length, most int) (lines []string) {
	for rest := clean(text); rest != ""; {
		runes := []rune(rest)
		n := st.fitting(runes, room)
		cut := strings.LastIndexByte(string(runes[:min(n+1, len(runes))]), ' ')
		if n == len(runes) || cut < 0 || len(lines) == most-1 {
			return append(lines, st.shorten(rest, room))
		}
		lines, rest = append(lines, rest[:cut]), rest[cut+1:]
	}
	return lines
}

// text draws one line whose middle is level with at.
func (s *sheet) text(st style, at vg.Point, align vg.Length, text string) {
	colour := ink
	if st.muted {
		colour = grey
	}
	s.colouredText(st, colour, at, align, text)
}

func (s *sheet) colouredText(st style, colour color.NRGBA, at vg.Point, align vg.Length, text string) {
	if text == "" {
		return
	}
	s.SetColor(colour)
	s.FillString(st.face(), at.Sub(pt(align*st.width(text), 0.35*st.size)), text)
}

// paragraph draws lines downwards from top.
func (s *sheet) paragraph(st style, top vg.Point, align vg.Length, lines []string) {
	for i, line := range lines {
		s.text(st, top.Sub(pt(0, (vg.Length(i)+0.5)*st.leading())), align, line)
	}
}

// turned draws with the origin moved to at, and turned anticlockwise.
func (s *sheet) turned(at vg.Point, radians float64, draw func()) {
	s.Push()
	s.Translate(at)
	s.Rotate(radians)
	draw()
	s.Pop()
}

func (st style) height(lines []string) vg.Length { return vg.Length(len(lines)) * st.leading() }

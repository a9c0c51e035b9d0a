package figure

import (
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// em is the size of a tick's label while a figure is laid out. A figure with another [Size.Font] is laid out in
// the same way and then scaled, so that its lines, markers and gaps keep their proportion to its text.
const em = 9

var (
	tickText     = canvas.Style{Size: em}
	exponentText = canvas.Style{Size: 7}
)

// A typography has the styles of a figure's other text, and remembers whether any had to be cut short.
type typography struct {
	heading canvas.Style // of a panel's letter, and of the legend's heading
	label   canvas.Style // of a panel's title, and of an axis
	name    canvas.Style // in the legend
	note    canvas.Style

	cut string // the last text that had too little room
}

// newTypography gives the styles sizes of their own, unless a font size was asked for.
func newTypography(size Size) typography {
	t := typography{
		heading: canvas.Style{Size: 10.5, Bold: true},
		label:   canvas.Style{Size: 10.5},
		name:    canvas.Style{Size: 10},
		note:    canvas.Style{Size: 8.5, Colour: canvas.Grey},
	}
	if size.Font > 0 {
		t.heading.Size, t.label.Size, t.name.Size, t.note.Size = em, em, em, em
	}
	return t
}

// wrap breaks text into at most so many lines.
func (t *typography) wrap(style canvas.Style, text string, room vg.Length, most int) []string {
	lines := style.Wrap(text, room, most)
	t.compare(text, strings.Join(lines, " "))
	return lines
}

// shorten fits text on one line.
func (t *typography) shorten(style canvas.Style, text string, room vg.Length) string {
	return strings.Join(t.wrap(style, text, room, 1), "")
}

// compare remembers a text if something else is shown in its place.
func (t *typography) compare(text, shown string) {
	if shown != canvas.Clean(text) {
		t.cut = text
	}
}

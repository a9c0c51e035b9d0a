package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// A Legend gives each name a pen, in order of appearance. It stands below the
// panels, so it covers nothing.
type Legend struct {
	Heading string

	pens    map[string]Pen
	entries []entry
	remarks []entry // come last, and have no pen of their own
}

// A Key draws the sample of a pen that stands before its name. It may reach [KeyWidth]/2 to either side.
type Key func(p Pen, s *canvas.Surface, at vg.Point)

// KeyWidth is the room for a [Key].
const KeyWidth = 26

const (
	maxEntries = 42
	keyGap     = 4 // from a key to its name
	entryGap   = 16
	rowHeight  = 15
)

type entry struct {
	name string
	pen  Pen
	key  Key // may be nil
}

func newLegend(heading string, reserved []string) *Legend {
	l := &Legend{Heading: heading, pens: map[string]Pen{}}
	for _, name := range reserved {
		l.reserve(name)
	}
	return l
}

// reserve gives a name the next pen, unless it has one.
func (l *Legend) reserve(name string) Pen {
	if _, ok := l.pens[name]; !ok {
		l.pens[name] = Pen(len(l.pens))
	}
	return l.pens[name]
}

// Pen returns the name's pen, and lists the name unless it is empty.
func (l *Legend) Pen(name string, key Key) Pen {
	pen := l.reserve(name)
	l.entries = addEntry(l.entries, entry{name, pen, key})
	return pen
}

// Remark adds an entry for a colour or a mark that is no pen's, such as the grey of all smaller groups.
func (l *Legend) Remark(text string, key Key) {
	l.remarks = addEntry(l.remarks, entry{name: text, key: key})
}

func addEntry(entries []entry, e entry) []entry {
	if e.name == "" || slices.ContainsFunc(entries, func(other entry) bool { return other.name == e.name }) {
		return entries
	}
	return append(entries, e)
}

// paintLegend centres the legend below top, in one row if it fits and otherwise in columns, and returns its height.
func (g *grid) paintLegend(s *canvas.Surface, top vg.Length) vg.Length {
	entries := slices.Concat(g.legend.entries, g.legend.remarks)
	if len(entries) == 0 {
		return 0
	}
	if len(entries) > maxEntries {
		rest := entry{name: fmt.Sprintf("and %d more", len(entries)-maxEntries+1)}
		entries = append(entries[:maxEntries-1], rest)
	}
	// Names are shortened until two stand in a row. A figure of a given size rather spends a row on each.
	room, perRow := g.width-2*margin, min(len(entries), 2)
	headingRoom := room / 4
	if g.sized() {
		perRow, headingRoom = 1, room/2
	}
	heading := g.shorten(g.heading, g.legend.Heading, headingRoom)
	var indent vg.Length
	if heading != "" {
		indent = g.heading.Width(heading) + entryGap
	}
	widths, total := g.fitEntries(entries, room-indent, perRow)

	start := canvas.Pt(g.width/2-(indent+total-entryGap)/2, top-rowHeight/2.0)
	s.Text(g.heading, start, canvas.Left, heading)
	var height vg.Length
	for row := range slices.Chunk(entries, len(widths)) {
		at := start.Add(canvas.Pt(indent, -height))
		for column, e := range row {
			if e.key != nil {
				e.key(e.pen, s, at.Add(canvas.Pt(KeyWidth/2, 0)))
			}
			s.Text(g.name, at.Add(canvas.Pt(KeyWidth+keyGap, 0)), canvas.Left, e.name)
			at.X += widths[column]
		}
		height += rowHeight
	}
	return height
}

// fitEntries shortens long names, and returns the width of each column and of all.
func (g *grid) fitEntries(entries []entry, room vg.Length, perRow int) (widths []vg.Length, total vg.Length) {
	const besideName = KeyWidth + keyGap + entryGap
	longestName := room/vg.Length(perRow) - besideName - 1
	for i := range entries {
		entries[i].name = g.shorten(g.name, entries[i].name, longestName)
		widths = append(widths, besideName+g.name.Width(entries[i].name))
		total += widths[i]
	}
	if total <= room {
		return widths, total
	}
	widest := slices.Max(widths)
	rows := ceilDiv(len(entries), max(1, int(room/widest)))
	columns := ceilDiv(len(entries), rows)
	return slices.Repeat([]vg.Length{widest}, columns), vg.Length(columns) * widest
}

// ceilDiv is a / b, rounded up.
func ceilDiv(a, b int) int { return (a + b - 1) / b }

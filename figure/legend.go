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

	names   []string // by pen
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

// Pen returns the name's pen, which is the next unless it has one. It lists the name unless that is empty.
func (l *Legend) Pen(name string, key Key) Pen {
	if !slices.Contains(l.names, name) {
		l.names = append(l.names, name)
	}
	pen := Pen(slices.Index(l.names, name))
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

// paintLegend centres the legend below the panels, and returns its height.
func (g *grid) paintLegend(s *canvas.Surface) (height vg.Length) {
	entries := slices.Concat(g.legend.entries, g.legend.remarks)
	if len(entries) == 0 {
		return 0
	}
	if len(entries) > maxEntries {
		rest := entry{name: fmt.Sprintf("and %d more", len(entries)-maxEntries+1)}
		entries = append(entries[:maxEntries-1], rest)
	}
	room := g.width - 2*margin
	heading := g.shorten(g.heading, g.legend.Heading, room/2)
	indent := widthWithGap(g.heading, heading, entryGap)
	widths, total := g.fitEntries(entries, room-indent)

	start := canvas.Pt(g.width/2-(indent+total-entryGap)/2, g.legendTop-rowHeight/2.0)
	s.Text(g.heading, start, canvas.Left, heading)
	for row := range slices.Chunk(entries, len(widths)) {
		at := start.Add(canvas.Pt(indent+KeyWidth/2, -height))
		for column, e := range row {
			if e.key != nil {
				e.key(e.pen, s, at)
			}
			s.Text(g.name, at.Add(canvas.Pt(KeyWidth/2+keyGap, 0)), canvas.Left, e.name)
			at.X += widths[column]
		}
		height += rowHeight
	}
	return height
}

// fitEntries shortens the names that a whole row does not hold, and returns the width of each column and of all.
// The entries stand in one row if they fit, and otherwise in equal columns.
func (g *grid) fitEntries(entries []entry, room vg.Length) (widths []vg.Length, total vg.Length) {
	const besideName = KeyWidth + keyGap + entryGap
	for i, e := range entries {
		entries[i].name = g.shorten(g.name, e.name, room-besideName-1)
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

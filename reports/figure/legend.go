package figure

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A legend gives each name a pen, in order of appearance. It stands below the
// panels, so it covers nothing.
type legend struct {
	heading string
	pens    map[string]pen
	entries []entry
	others  bool // whether some groups go without a colour
}

type entry struct {
	name string
	key  func(s *sheet, at vg.Point)
}

const (
	maxEntries = 42
	keyWidth   = 26
	entryGap   = 16
)

// pen returns the name's pen. A new name is listed with the sample that key
// draws; the empty name is not listed.
func (l *legend) pen(name string, key func(pen, *sheet, vg.Point)) pen {
	p, ok := l.pens[name]
	if ok {
		return p
	}
	if l.pens == nil {
		l.pens = map[string]pen{}
	}
	p = pen(len(l.pens))
	l.pens[name] = p
	if name != "" {
		l.entries = append(l.entries, entry{name, func(s *sheet, at vg.Point) { key(p, s, at) }})
	}
	return p
}

// arrange sets the legend in one row if it fits, and otherwise in columns.
func (l *legend) arrange(room vg.Length) (height vg.Length, paint func(s *sheet, top vg.Point)) {
	entries := slices.Clone(l.entries)
	if l.others {
		entries = append(entries, entry{"smaller groups", func(s *sheet, at vg.Point) { nodeKey(s, at, pale) }})
	}
	if len(entries) == 0 {
		return 0, func(*sheet, vg.Point) {}
	}
	if n := len(entries); n > maxEntries {
		entries = append(entries[:maxEntries-1], entry{fmt.Sprintf("and %d more", n-maxEntries+1), func(*sheet, vg.Point) {}})
	}
	heading := letterText.shorten(l.heading, room/4)
	var indent, total, widest vg.Length
	if heading != "" {
		indent = letterText.width(heading) + entryGap
	}
	room -= indent
	widths := make([]vg.Length, len(entries))
	for i, e := range entries {
		entries[i].name = legendText.shorten(e.name, room/vg.Length(min(len(entries), 2))-keyWidth-4-entryGap-1)
		widths[i] = keyWidth + 4 + legendText.width(entries[i].name) + entryGap
		total, widest = total+widths[i], max(widest, widths[i])
	}
	columns, rows := len(entries), 1
	if total > room {
		rows = ceilDiv(len(entries), max(1, int(room/widest)))
		columns = ceilDiv(len(entries), rows)
		total = vg.Length(columns) * widest
		for i := range widths {
			widths[i] = widest
		}
	}
	const rowHeight = 15
	return vg.Length(rows) * rowHeight, func(s *sheet, top vg.Point) {
		start := top.Sub(pt((indent+total-entryGap)/2, rowHeight/2.0))
		s.text(letterText, start, left, heading)
		var at vg.Point
		for i, e := range entries {
			if i%columns == 0 {
				at = start.Add(pt(indent, -vg.Length(i/columns)*rowHeight))
			}
			e.key(s, at.Add(pt(keyWidth/2, 0)))
			s.text(legendText, at.Add(pt(keyWidth+4, 0)), left, e.name)
			at.X += widths[i]
		}
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

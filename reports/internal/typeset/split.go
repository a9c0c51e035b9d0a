package typeset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/reweave/reweave/data/table"
)

// Paper cannot scroll, so a table that is too wide for it is split into parts that stand one below
// another. Widths are estimates in ems, which are multiples of the size of the font.

// widestText is the width past which the text of a column is wrapped.
const widestText = 16.0

// measuredRows is how many rows decide the layout. A longer table is data, and nobody will print it.
const measuredRows = 5000

// isLong says whether text will be wrapped. No character is wider than an em, which spares measuring most texts.
func isLong(text string) bool { return len(text) > widestText && textWidth(text) > widestText }

// widths estimates how wide each column would be if nothing were wrapped.
func (t *Table) widths() []float64 {
	widths := make([]float64, len(t.Columns))
	for i, h := range t.Columns {
		widths[i] = textWidth(h.Text)
	}
	for i := range min(t.Rows, measuredRows) {
		column := 0
		for _, e := range t.Row(i) {
			if e.Span <= 1 {
				widths[column] = max(widths[column], e.width())
			}
			column += max(e.Span, 1)
		}
	}
	column := 0
	for _, group := range t.groups() {
		below := widths[column : column+group.Span]
		column += group.Span
		below[len(below)-1] += max(textWidth(group.Text)-total(below, 0), 0)
	}
	return widths
}

func (e Entry) width() float64 {
	width := textWidth(e.Text)
	if e.Bold {
		width *= 1.15
	}
	if e.Error != "" {
		width += textWidth(" ± " + e.Error)
	}
	if e.Differs || e.Inconclusive {
		width += 0.8
	}
	return width
}

// textWidth errs on the wide side of the letters of Computer Modern, LaTeX's default font.
func textWidth(text string) float64 {
	width := 0.0
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,:;'ijlft()", r):
			width += 0.35
		case strings.ContainsRune("mw+−±%@MW", r):
			width += 0.88
		case r > unicode.MaxLatin1 && !unicode.In(r, unicode.Latin, unicode.Greek):
			width++
		case unicode.IsUpper(r):
			width += 0.77
		default:
			width += 0.54
		}
	}
	return width
}

// total is the width of some columns side by side, each with a gap.
func total(widths []float64, gap float64) float64 {
	sum := 0.0
	for _, width := range widths {
		sum += min(width, widestText) + gap
	}
	return sum
}

// split shares out the columns among parts that are at most so wide. Each part repeats the columns
// that name the rows, and a group of columns stays together if it can.
func (t *Table) split(widths []float64, gap, most float64) [][]int32 {
	keys := max(slices.IndexFunc(t.Columns, func(h Heading) bool { return h.Numeric }), 1)
	keys = min(keys, len(t.Columns))
	for keys > 1 && total(widths[:keys], gap) > most/2 {
		keys--
	}
	room := most - total(widths[:keys], gap)
	var parts [][]int32
	for first := keys; first < len(t.Columns) || parts == nil; {
		end := t.partEnd(widths, first, gap, room)
		parts = append(parts, append(table.Range(0, keys), table.Range(first, end)...))
		first = end
	}
	return parts
}

// partEnd is the column after the last of a part that begins at first.
func (t *Table) partEnd(widths []float64, first int, gap, room float64) int {
	end := min(first+1, len(widths))
	for end < len(widths) && total(widths[first:end+1], gap) <= room {
		end++
	}
	for between := end; between > first && end < len(widths); between-- {
		group := t.Columns[between].Group
		if group == "" || group != t.Columns[between-1].Group {
			return between
		}
	}
	return end
}

// parts gives a table for each list of columns, which are in order.
func (t *Table) parts(layout [][]int32) []*Table {
	if len(layout) == 1 && len(layout[0]) == len(t.Columns) {
		return []*Table{t}
	}
	// byColumn has an entry for each column, even where a remark covers several.
	byColumn := func(i int) (entries []Entry) {
		for _, e := range t.Row(i) {
			span := max(e.Span, 1)
			e.Span = min(e.Span, 1)
			entries = append(entries, slices.Repeat([]Entry{e}, span)...)
		}
		return entries
	}
	// The first rows are kept, so that the many parts of a wide table do not each make them again.
	kept := make([][]Entry, min(t.Rows, measuredRows))
	for i := range kept {
		kept[i] = byColumn(i)
	}
	var parts []*Table
	for _, columns := range layout {
		part := &Table{Rows: t.Rows, Quick: t.Quick}
		for _, column := range columns {
			part.Columns = append(part.Columns, t.Columns[column])
		}
		part.Row = func(i int) (row []Entry) {
			var entries []Entry
			if i < len(kept) {
				entries = kept[i]
			} else {
				entries = byColumn(i)
			}
			for _, column := range columns {
				row = appendEntry(row, entries[column])
			}
			return row
		}
		parts = append(parts, part)
	}
	return parts
}

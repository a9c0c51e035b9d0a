package typeset

import (
	"slices"
	"strings"
	"unicode"
)

// Paper cannot scroll, so a table that is too wide for it is split into parts that stand one below
// another. Widths are estimates in ems, which are multiples of the size of the font.

// widestText is the width past which the text of a column is wrapped.
const widestText = 16.0

// measuredRows is how many rows decide the layout. A longer table is data, and nobody will print it.
const measuredRows = 5000

// isLong says whether text will be wrapped. No character is wider than an em, which spares measuring most texts.
func isLong(text string) bool { return len(text) > widestText && textWidth(text) > widestText }

// forWidth spells an entry as plain text of about the same width. A full stop stands for what bold type adds.
var forWidth = notation{strings.Clone, "", ".", " ± ", "", "X", "X"}

// measured is the table with the widths of its columns.
func (t Table) measured() *Table {
	t.Columns = slices.Clone(t.Columns)
	for k := range t.Columns {
		c := &t.Columns[k]
		c.number, c.width = k, textWidth(c.Heading)
		for i := range min(t.Rows, measuredRows) {
			if e := c.At(i); e.Span == 0 {
				c.width = max(c.width, textWidth(forWidth.spell(e)))
			}
		}
		c.width = min(c.width, widestText)
	}
	// The last column of a group makes room for the group's heading.
	end := 0
	for _, group := range t.groups() {
		end += group.Span
		t.Columns[end-1].width += max(textWidth(group.Text)-total(t.Columns[end-group.Span:end], 0), 0)
	}
	return &t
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
func total(columns []Column, gap float64) (sum float64) {
	for _, c := range columns {
		sum += c.width + gap
	}
	return sum
}

// split shares out the columns of a measured table among parts that are at most so wide. Each part repeats
// the columns that name the rows, and a group of columns stays together if it can.
func (t *Table) split(gap, most float64) (parts []*Table) {
	// fitting counts the first of some columns that fit in so much room, and is at least 1 if there are any.
	fitting := func(columns []Column, room float64) int {
		n := min(1, len(columns))
		for n < len(columns) && total(columns[:n+1], gap) <= room {
			n++
		}
		return n
	}
	numeric := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Numeric })
	names := t.Columns[:min(max(numeric, 1), fitting(t.Columns, most/2))]
	for rest := t.Columns[len(names):]; len(rest) > 0 || parts == nil; {
		n := fitting(rest, most-total(names, gap))
		for cut := n; cut > 0 && n < len(rest); cut-- {
			if rest[cut].Group == "" || rest[cut].Group != rest[cut-1].Group {
				n = cut
				break
			}
		}
		part := *t
		part.Columns, rest = slices.Concat(names, rest[:n]), rest[n:]
		parts = append(parts, &part)
	}
	return parts
}

package sheet

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// Column is a column of a sheet, as the sample shows it. A function that looks for one returns nil if there is none.
type Column struct {
	// Index counts from 0.
	Index   int
	Heading string
	// Cells are those in the sample that are not empty.
	Cells []string
	// Known are those of the Cells that say something, unlike NA or a question mark.
	Known []string

	sheet *Sheet
}

var (
	// corner matches what R and pandas write above a data frame's row names.
	corner = reading.Pattern(`^(|Unnamed: \d+|__index_level_\d+__|\.\.\.\d+)$`)
	// madeUp matches the headings that R, pandas and Excel give to columns that have no names.
	madeUp = reading.Pattern(`^(V|X|X\.|Column ?|col_?)?\d+$`)
)

// Add adds a cell to the sample.
func (c *Column) Add(text string) {
	c.Cells = append(c.Cells, text)
	if !cell.IsUnknown(text) {
		c.Known = append(c.Known, text)
	}
}

// In returns the column's cell in a row. It is empty if there is no column, or if the row ends before it.
func (c *Column) In(row []string) string {
	if c == nil {
		return ""
	}
	return At(row, c.Index)
}

// Holds tells whether the column has known cells, and they all pass a test.
func (c *Column) Holds(test func(string) bool) bool {
	return c.Known != nil && cell.All(c.Known, test)
}

// Mostly tells whether more than half of the first hundred known cells pass a test.
func (c *Column) Mostly(test func(string) bool) bool {
	known := c.Known[:min(len(c.Known), 100)]
	return 2*cell.HowMany(known, test) > len(known)
}

// Values lists the different Cells, in sorted order.
func (c *Column) Values() []string { return slices.Compact(slices.Sorted(slices.Values(c.Cells))) }

// IsDistinct tells whether no cell is empty, and no two are the same.
func (c *Column) IsDistinct() bool { return len(c.Values()) == len(c.sheet.Sample) }

// HasGap tells whether some cell is empty, unknown or 0, as most are in a matrix.
func (c *Column) HasGap() bool {
	return len(c.Known) < len(c.sheet.Sample) || slices.ContainsFunc(c.Cells, cell.IsZero)
}

// IsCorner tells whether the header leaves this column without a name, as in the corner of a matrix.
func (c *Column) IsCorner() bool { return c.sheet.Headings != nil && corner().MatchString(c.Heading) }

// IsIndex tells whether the column is an index: it has no name and numbers the rows, as R and pandas write one.
// If its first number also heads a column, the numbers are the row names of a matrix instead. That test does not
// apply to 0, since pandas numbers both the rows and the unnamed columns of any table from 0.
func (c *Column) IsIndex() bool {
	first := cmp.Or(c.Cells...)
	return c.IsCorner() && len(c.sheet.Columns) > 2 && cell.IsDigits(first) &&
		(first == "0" || !slices.Contains(c.sheet.Headings, first))
}

// isMargin tells whether the column is only empty space beside the table, with no heading and no cells.
func (c *Column) isMargin() bool { return c.Heading == "" && c.Cells == nil }

// Number is the column's number from 1, as users count.
func (c *Column) Number() string { return strconv.Itoa(c.Index + 1) }

// String is what a message calls the column.
func (c *Column) String() string {
	if c.Heading == "" {
		return "column " + c.Number()
	}
	return "column " + spell.Quote(c.Heading)
}

// Option is what an option should call the column: its heading if that is a plain word of its own, or else its number.
func (c *Column) Option() string {
	if token.IsIdentifier(c.Heading) && c.Heading != reading.None && !c.sharesHeading() {
		return c.Heading
	}
	return c.Number()
}

// Variable is what the option keep calls the column.
func (c *Column) Variable() string {
	if c.Option() == c.Heading {
		return c.Heading
	}
	return "column" + c.Number()
}

func (c *Column) sharesHeading() bool {
	return cell.HowMany(c.sheet.Headings, func(other string) bool { return other == c.Heading }) > 1
}

// First returns the first column that is no margin.
func (s *Sheet) First() *Column {
	return s.Columns[max(0, slices.IndexFunc(s.Columns, func(c *Column) bool { return !c.isMargin() }))]
}

// Besides lists the columns other than these, leaving out margins and an index.
func (s *Sheet) Besides(used ...*Column) []*Column {
	isUsed := map[*Column]bool{}
	for _, c := range used {
		isUsed[c] = true
	}
	return list.Without(s.Columns, func(c *Column) bool { return isUsed[c] || c.isMargin() || c.IsIndex() })
}

// Unnamed tells whether the columns have no headings, or only made-up ones.
func (s *Sheet) Unnamed() bool {
	return cell.All(s.Headings, func(name string) bool { return madeUp().MatchString(name) || corner().MatchString(name) })
}

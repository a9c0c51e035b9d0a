package data

import (
	"math"
	"slices"
	"strconv"

	"github.com/reweave/reweave/internal/list"
)

// Table is a list of named columns of equal length.
type Table struct {
	Columns []Column
	// Gaps has a row for each row that the table lacks because something was missing: a gathered job gave no
	// rows, say, or a test could not be decided. It holds what is known of that row, so that a claim can tell
	// which of its cases are incomplete. It is nil if there are none, and is never written to a file.
	Gaps *Table
}

// Column holds numbers or text. Each cell is a number, a truth value, a text or missing: see [Column.Missing].
type Column struct {
	Name    string
	IsText  bool
	Numbers []float64
	Texts   []string
	Index   []int32 // if not nil, row r holds Texts[Index[r]]
	// Spelling has each number as it was typed, such as 1.10, True or NA, so that a code which only looks like
	// a number is not changed. An entry is empty if the number has its usual spelling, and the list is nil if all do.
	Spelling []string

	Domain Domain
	// Tally says that the column counts things, so that a row which is absent
	// stands for 0. A network with no node of degree 40 has no row for that
	// degree, and must still add its 0 to the mean over several networks.
	Tally bool
}

// Domain says what a column's cells stand for.
type Domain uint8

// The domains.
const (
	// Reals are any numbers. Plain text has this domain too.
	Reals Domain = iota
	// Integers are whole numbers.
	Integers
	// Booleans are held as the numbers 0 and 1, and spelt false and true.
	Booleans
	// Levels are the values on an axis. They are held as text, and one that spells a
	// number counts as that number too. So the level 0.10 is 0.1, but the id 007 is not 7.
	Levels
)

// Numbers returns a numeric column.
func Numbers(name string, values ...float64) Column { return Column{Name: name, Numbers: values} }

// Texts returns a column of text.
func Texts(name string, values ...string) Column {
	return Column{Name: name, IsText: true, Texts: values}
}

// Kind is KindTable.
func (*Table) Kind() Kind { return KindTable }

// Table is t itself.
func (t *Table) Table() *Table { return t }

// Len is the number of rows.
func (t *Table) Len() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return t.Columns[0].Len()
}

// HasGaps says whether the table lacks any rows: see Gaps.
func (t *Table) HasGaps() bool { return t.Gaps != nil && t.Gaps.Len() > 0 }

// Column returns the column of that name, or nil.
func (t *Table) Column(name string) *Column {
	for i := range t.Columns {
		if t.Columns[i].Name == name {
			return &t.Columns[i]
		}
	}
	return nil
}

// Names lists the names of the columns.
func (t *Table) Names() []string {
	return list.Map(t.Columns, func(c Column) string { return c.Name })
}

// Add appends columns. A name that is taken gets underscores at its end, so that no column hides another.
func (t *Table) Add(columns ...Column) {
	taken := map[string]bool{}
	for _, name := range t.Names() {
		taken[name] = true
	}
	for _, column := range columns {
		for taken[column.Name] {
			column.Name += "_"
		}
		taken[column.Name] = true
		t.Columns = append(t.Columns, column)
	}
}

// Len is the number of rows.
func (c *Column) Len() int {
	switch {
	case !c.IsText:
		return len(c.Numbers)
	case c.Index != nil:
		return len(c.Index)
	}
	return len(c.Texts)
}

// Missing says whether the cell in a row has no value: it is NaN, or an empty text. A level is never missing.
func (c *Column) Missing(row int) bool {
	if c.IsText {
		return c.Domain != Levels && c.Text(row) == ""
	}
	return math.IsNaN(c.Numbers[row])
}

// Text spells the cell in a row as it was typed. A computed number reads back exactly, and is empty if it is missing.
func (c *Column) Text(row int) string {
	switch {
	case c.IsText && c.Index != nil:
		return c.Texts[c.Index[row]]
	case c.IsText:
		return c.Texts[row]
	case c.Spelling != nil && c.Spelling[row] != "":
		return c.Spelling[row]
	case c.Domain == Booleans && !math.IsNaN(c.Numbers[row]):
		return strconv.FormatBool(c.Numbers[row] != 0)
	}
	return string(AppendNumber(nil, c.Numbers[row]))
}

// Spell records how the number in a row was typed. It is for the maker of a column, before others can see it.
func (c *Column) Spell(row int, typed string) {
	if typed == c.Text(row) {
		return
	}
	if c.Spelling == nil {
		c.Spelling = make([]string, c.Len())
	}
	c.Spelling[row] = typed
}

// Pick returns the column with these rows, in this order. The row −1 is a missing value.
func (c *Column) Pick(rows []int32) Column {
	picked := *c
	switch {
	case !c.IsText:
		picked.Numbers = pick(c.Numbers, rows, math.NaN())
		if c.Spelling != nil {
			picked.Spelling = pick(c.Spelling, rows, "")
		}
	case c.Index == nil:
		picked.Texts = pick(c.Texts, rows, "")
	default:
		picked.Index = pick(c.Index, rows, int32(len(c.Texts)))
		if slices.Contains(rows, -1) {
			picked.Texts = slices.Concat(c.Texts, []string{""})
		}
	}
	return picked
}

// pick returns the items at some positions, with missing for the position −1.
func pick[T any](items []T, positions []int32, missing T) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		if position < 0 {
			picked[i] = missing
		} else {
			picked[i] = items[position]
		}
	}
	return picked
}

// AppendNumber appends the shortest text that reads back as x, and nothing for NaN.
func AppendNumber(text []byte, x float64) []byte {
	switch {
	case math.IsNaN(x):
		return text
	case x == math.Trunc(x) && math.Abs(x) < 1<<53:
		return strconv.AppendInt(text, int64(x), 10)
	case math.Abs(x) >= 1e6 && math.Abs(x) < 1<<53:
		return strconv.AppendFloat(text, x, 'f', -1, 64)
	}
	return strconv.AppendFloat(text, x, 'g', -1, 64)
}

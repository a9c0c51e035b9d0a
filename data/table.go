package data

import (
	"math"
	"strconv"
)

// Table is a list of named columns of equal length.
type Table struct{ Columns []Column }

// Column holds numbers or text. A missing number is NaN.
type Column struct {
	Name    string
	IsText  bool
	Numbers []float64
	Texts   []string
	Index   []int32 // if not nil, row r holds Texts[Index[r]]
}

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

// Column returns the column of that name, or nil.
func (t *Table) Column(name string) *Column {
	for i := range t.Columns {
		if t.Columns[i].Name == name {
			return &t.Columns[i]
		}
	}
	return nil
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

// Text spells the cell in a row. A number reads back exactly, and a missing one is empty.
func (c *Column) Text(row int) string {
	switch {
	case !c.IsText:
		return string(AppendNumber(nil, c.Numbers[row]))
	case c.Index != nil:
		return c.Texts[c.Index[row]]
	}
	return c.Texts[row]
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

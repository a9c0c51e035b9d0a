package table

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// Condition asks a column for one of some values, or else for a number in a range.
type Condition struct {
	Name      string
	Values    []Level
	Low, High float64 // inclusive, and used only if Values is nil
}

// Admits says whether a value meets the condition. Numbers match however they are spelt.
func (c Condition) Admits(value Level) bool {
	if c.Values == nil {
		return value.Number >= c.Low && value.Number <= c.High
	}
	return slices.ContainsFunc(c.Values, value.Matches)
}

// Where lists the numbers of the rows that meet all the conditions.
func Where(t *data.Table, conditions ...Condition) []int32 {
	rows := Range(0, t.Len())
	for _, condition := range conditions {
		admits := condition.Test(t.Column(condition.Name))
		rows = slices.DeleteFunc(rows, func(row int32) bool { return !admits(row) })
	}
	return rows
}

// Test returns a function that says whether a row of a column meets the condition. A value matches the cells
// that were typed like it. Only if there are none does it match those that are the same number.
func (c Condition) Test(column *data.Column) func(row int32) bool {
	switch {
	case column.Index != nil && len(column.Texts) <= len(column.Index):
		texts := *column
		texts.Index = nil
		admits := c.Test(&texts)
		admitted := perText(&texts, func(i int) bool { return admits(int32(i)) })
		return func(row int32) bool { return admitted[column.Index[row]] }
	case column.Spelling != nil || column.Domain == data.Levels:
		c.Values = slices.Clone(c.Values)
		levels := Distinct(column)
		for i, value := range c.Values {
			if asTyped := (Level{value.Text, math.NaN()}); slices.ContainsFunc(levels, asTyped.Matches) {
				c.Values[i] = asTyped
			}
		}
	case !column.IsText && column.Domain != data.Booleans:
		// Spelling each number would take most of the time, and no condition asks for this text.
		const unspelt = "\x00"
		return func(row int32) bool { return c.Admits(Level{unspelt, column.Numbers[row]}) }
	}
	return func(row int32) bool { return c.Admits(At(column, int(row))) }
}

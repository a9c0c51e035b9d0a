// Package table holds the operations on rows: filter, derive, join,
// concatenate, group, summarise and sort.
//
// They work on [data.Table], and never change their arguments. Planning uses
// them on the points of a cell, which are a table with a column for each axis.
// Views and stages use them on results. Start with [GroupBy], on which joining
// and summarising stand.
//
// All of them treat a missing value as SQL does: it passes no test, joins nothing, and is left out of a mean.
// Only [Stack] and [Gaps] look at [data.Table.Gaps], so a caller that drops rows must carry those along.
//
// A function that takes the names of columns panics on one that the table
// lacks, so check what a user wrote first, with [Require].
package table

import (
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// New returns the table of some columns.
func New(columns ...data.Column) *data.Table { return &data.Table{Columns: columns} }

// Require returns an error, with a suggestion, for the first name that is no column of t.
func Require(t *data.Table, names ...string) error {
	for _, name := range names {
		if t.Column(name) == nil {
			return fmt.Errorf("there is no column %q; %s", name, spell.Hint(name, t.Names()))
		}
	}
	return nil
}

// Pick returns these rows of t, in this order. The row −1 has only missing values.
func Pick(t *data.Table, rows []int32) *data.Table {
	return New(list.Map(t.Columns, func(c data.Column) data.Column { return c.Pick(rows) })...)
}

// Keep returns the rows of t that pass a test.
func Keep(t *data.Table, passes func(row int) bool) *data.Table {
	if rows := Find(t.Len(), passes); len(rows) < t.Len() {
		return Pick(t, rows)
	}
	return t
}

// Find lists the row numbers below n that pass a test.
func Find(n int, passes func(row int) bool) []int32 {
	return slices.DeleteFunc(Range(0, n), func(row int32) bool { return !passes(int(row)) })
}

// Blank returns n rows with the columns of t, and only missing values.
func Blank(t *data.Table, n int) *data.Table { return Pick(t, slices.Repeat([]int32{-1}, n)) }

// Head returns the first n rows of t, or all if it has no more.
func Head(t *data.Table, n int) *data.Table { return Pick(t, Range(0, min(n, t.Len()))) }

// Range lists the row numbers from first up to, but without, end.
func Range(first, end int) []int32 {
	rows := make([]int32, end-first)
	for i := range rows {
		rows[i] = int32(first + i)
	}
	return rows
}

// Ints returns a column of whole numbers, such as those of the rows of another table.
func Ints(name string, ints []int32) data.Column {
	return data.Numbers(name, list.Map(ints, func(i int32) float64 { return float64(i) })...)
}

// AsInts is the inverse of [Ints].
func AsInts(c *data.Column) []int32 {
	return list.Map(c.Numbers, func(x float64) int32 { return int32(x) })
}

// Select returns these columns of t, in this order.
func Select(t *data.Table, names ...string) *data.Table {
	named := Named(t)
	return New(list.Map(names, func(name string) data.Column { return *named[name] })...)
}

// Named maps names to the columns of t. It is for many look-ups, each of which would otherwise search all columns.
func Named(t *data.Table) map[string]*data.Column {
	named := map[string]*data.Column{}
	for i := range t.Columns {
		named[t.Columns[i].Name] = &t.Columns[i]
	}
	return named
}

// Without returns t without these columns, which it need not have.
func Without(t *data.Table, names ...string) *data.Table {
	return New(list.Without(t.Columns, func(c data.Column) bool { return slices.Contains(names, c.Name) })...)
}

// With returns t with one more column, which takes the place of any of the same name.
func With(t *data.Table, column data.Column) *data.Table {
	extended := New(slices.Clone(t.Columns)...)
	if old := extended.Column(column.Name); old != nil {
		*old = column
	} else {
		extended.Add(column)
	}
	return extended
}

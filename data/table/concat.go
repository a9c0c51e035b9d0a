package table

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
)

// Concat puts the rows of some tables one after another. It has every column that any of them has, with missing
// values where one lacks it. A column's type is the narrowest that holds all its cells, so it does not depend
// on how they were divided among the tables. A nil table has no rows.
func Concat(tables ...*data.Table) *data.Table {
	var names []string
	pieces := map[string][]piece{}
	rows := 0
	for _, t := range tables {
		if t == nil {
			continue
		}
		for i := range t.Columns {
			c := &t.Columns[i]
			if pieces[c.Name] == nil {
				names = append(names, c.Name)
			}
			pieces[c.Name] = append(pieces[c.Name], piece{c, rows})
		}
		rows += t.Len()
	}
	return New(list.Map(names, func(name string) data.Column { return assemble(pieces[name], rows) })...)
}

// A piece is one table's part of a column, with the row where it begins.
type piece struct {
	*data.Column
	first int
}

// assemble makes a column of so many rows from its pieces. It stores each distinct text once.
func assemble(pieces []piece, rows int) data.Column {
	all := commonType(pieces)
	if !all.IsText {
		all.Numbers = slices.Repeat([]float64{math.NaN()}, rows)
		for _, p := range pieces {
			copy(all.Numbers[p.first:], p.Numbers)
			for row := range p.Spelling {
				all.Spell(p.first+row, p.Text(row))
			}
		}
		return all
	}
	all.Index = make([]int32, rows)
	texts := dictionary{"": 0}
	for _, p := range pieces {
		copy(all.Index[p.first:], perText(p.Column, func(row int) int32 { return texts.number(p.Text(row)) }))
	}
	all.Texts = make([]string, len(texts))
	for text, number := range texts {
		all.Texts[number] = text
	}
	return all
}

// commonType gives a column without rows, of the narrowest type that holds all the pieces.
func commonType(pieces []piece) data.Column {
	all := data.Column{Name: pieces[0].Name}
	typed := false // some value has fixed the type; missing ones could be of any
	for _, p := range pieces {
		all.Tally = all.Tally || p.Tally
		switch {
		case !typed:
			all.IsText, all.Domain = p.IsText, p.Domain
			typed = HasValue(p.Column)
		case all.IsText == p.IsText && all.Domain == p.Domain, !HasValue(p.Column):
		case all.Domain == data.Levels && !p.IsText, !all.IsText && p.Domain == data.Levels:
			all.IsText, all.Domain = true, data.Levels
		default:
			all.IsText = all.IsText || p.IsText || all.Domain == data.Booleans || p.Domain == data.Booleans
			all.Domain = data.Reals
		}
	}
	return all
}

// HasValue says whether any cell of a column is not missing.
func HasValue(c *data.Column) bool {
	for row := range c.Len() {
		if !c.Missing(row) {
			return true
		}
	}
	return false
}

// Gaps gives the rows that a result lacks, as [data.Table] defines them, with all the result's columns.
// A result with no rows at all counts as lacking one, of which nothing is known.
func Gaps(result *data.Table) *data.Table {
	switch {
	case result.HasGaps():
		return Concat(Head(result, 0), result.Gaps)
	case result.Len() == 0:
		return Blank(result, 1)
	}
	return Head(result, 0)
}

// Stack puts the results of some jobs one after another, each beside its job's row of points. It does the same with
// their [Gaps], so a job that gave no rows, or whose result is nil, leaves a gap that has only its point.
func Stack(points *data.Table, results []*data.Table) *data.Table {
	var jobOfRow, jobOfGap []int32
	var gaps []*data.Table
	for job, result := range results {
		if result == nil || len(result.Columns) == 0 {
			result = New(data.Numbers(placeholder))
		}
		for range result.Len() {
			jobOfRow = append(jobOfRow, int32(job))
		}
		if result.HasGaps() || result.Len() == 0 {
			lacking := Gaps(result)
			gaps = append(gaps, lacking)
			jobOfGap = append(jobOfGap, slices.Repeat([]int32{int32(job)}, lacking.Len())...)
		}
	}
	// The rows and the gaps are put together first, so that their columns get the same names.
	all := Without(Concat(slices.Concat(results, gaps)...), placeholder)
	all = beside(Pick(points, slices.Concat(jobOfRow, jobOfGap)), all, len(jobOfRow))
	if jobOfGap == nil {
		return all
	}
	stacked := Head(all, len(jobOfRow))
	stacked.Gaps = Pick(all, Range(len(jobOfRow), all.Len()))
	return stacked
}

// placeholder names a column that only gives a table its length. No real column has this name.
const placeholder = "\x00"

// beside puts the columns of some axes before those of a result. Where both have a name, the result's column
// keeps it, and the axis gets an underscore at its end. If the two agree in the first n rows, the axis is enough.
func beside(axes, result *data.Table, n int) *data.Table {
	both := New(slices.Clone(axes.Columns)...)
	for i := range both.Columns {
		axis := &both.Columns[i]
		if column := result.Column(axis.Name); column != nil && agree(axis, column, n) {
			result = Without(result, axis.Name)
		}
		for result.Column(axis.Name) != nil {
			axis.Name += "_"
		}
	}
	both.Add(result.Columns...)
	return both
}

// agree says whether two columns say the same in each of their first n rows.
func agree(a, b *data.Column, n int) bool {
	for row := range n {
		if !At(a, row).Matches(At(b, row)) {
			return false
		}
	}
	return true
}

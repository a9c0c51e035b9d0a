package table

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// Concat puts the rows of some tables one after another. It has every column
// that any of them has, with missing values where one lacks it. A column that
// holds text in any row is text in all. A nil table has no rows.
func Concat(tables ...*data.Table) *data.Table {
	all := new(data.Table)
	rows := 0
	for _, t := range tables {
		if t == nil {
			continue
		}
		for i := range t.Columns {
			declare(all, &t.Columns[i])
		}
		rows += t.Len()
	}
	for i := range all.Columns {
		if all.Columns[i].IsText {
			concatTexts(&all.Columns[i], tables, rows)
		} else {
			concatNumbers(&all.Columns[i], tables, rows)
		}
	}
	return all
}

// declare adds a column to all for a piece of one of the tables, or widens the type of the column that is
// there so that it can hold the piece. Until the rows are copied, a Numbers that is not nil marks a column
// whose type some value has fixed.
func declare(all *data.Table, piece *data.Column) {
	typed := hasValue(piece) // missing values could be of any type
	column := all.Column(piece.Name)
	if column == nil {
		all.Columns = append(all.Columns, data.Column{Name: piece.Name})
		column = &all.Columns[len(all.Columns)-1]
	}
	column.Tally = column.Tally || piece.Tally
	switch {
	case column.Numbers == nil:
		column.IsText = piece.IsText
		column.Domain = piece.Domain
	case !typed:
	case column.Domain == data.Levels && !piece.IsText, !column.IsText && piece.Domain == data.Levels:
		column.IsText = true
		column.Domain = data.Levels
	case column.IsText != piece.IsText || column.Domain != piece.Domain:
		column.IsText = column.IsText || piece.IsText
		column.Domain = data.Reals
	}
	if typed {
		column.Numbers = []float64{}
	}
}

// hasValue says whether any row of a column is not missing.
func hasValue(c *data.Column) bool {
	for row := range c.Len() {
		if c.IsText && c.Text(row) != "" || !c.IsText && !math.IsNaN(c.Numbers[row]) {
			return true
		}
	}
	return false
}

// eachPiece visits each table's part of a column, with the row where it begins.
func eachPiece(name string, tables []*data.Table, visit func(first int, piece *data.Column)) {
	first := 0
	for _, t := range tables {
		if t == nil {
			continue
		}
		if piece := t.Column(name); piece != nil {
			visit(first, piece)
		}
		first += t.Len()
	}
}

func concatNumbers(column *data.Column, tables []*data.Table, rows int) {
	column.Numbers = slices.Repeat([]float64{math.NaN()}, rows)
	eachPiece(column.Name, tables, func(first int, piece *data.Column) {
		copy(column.Numbers[first:], piece.Numbers)
	})
}

// concatTexts fills a column of text, and stores each distinct text once.
func concatTexts(column *data.Column, tables []*data.Table, rows int) {
	column.Numbers = nil
	column.Texts = []string{""}
	column.Index = make([]int32, rows)
	position := map[string]int32{"": 0}
	eachPiece(column.Name, tables, func(first int, piece *data.Column) {
		copy(column.Index[first:], perText(piece, func(row int) int32 {
			text := piece.Text(row)
			at, known := position[text]
			if !known {
				at = int32(len(column.Texts))
				position[text] = at
				column.Texts = append(column.Texts, text)
			}
			return at
		}))
	})
}

// Stack puts the results of some jobs one after another, each beside its job's
// row of points. A result's column that has the name of an axis is left out if
// it says the same, and otherwise gets an underscore at its end.
func Stack(points *data.Table, results []*data.Table) *data.Table {
	var jobOf []int32
	for job, result := range results {
		if result != nil {
			for range result.Len() {
				jobOf = append(jobOf, int32(job))
			}
		}
	}
	stacked := Pick(points, jobOf)
	for _, column := range Concat(results...).Columns {
		if points.Column(column.Name) == nil || !saysTheSame(stacked.Column(column.Name), &column) {
			stacked.Add(column)
		}
	}
	return stacked
}

// saysTheSame says whether a column only repeats an axis, wherever it has a value.
func saysTheSame(axis, column *data.Column) bool {
	for row := range axis.Len() {
		value := At(column, row)
		if value.Text != "" && !value.Matches(At(axis, row)) {
			return false
		}
	}
	return true
}

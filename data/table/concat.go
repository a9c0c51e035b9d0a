package table

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// Concat puts the rows of some tables one after another. It has every column that any of them has, with missing
// values where one lacks it. A column's type is the narrowest that holds all its cells, so it does not depend
// on how they were divided among the tables. A nil table has no rows.
func Concat(tables ...*data.Table) *data.Table {
	var columns []*builder
	named := map[string]*builder{}
	// eachPiece visits each table's part of each column, with the row where it begins.
	eachPiece := func(visit func(b *builder, piece *data.Column, first int)) (rows int) {
		for _, t := range tables {
			if t == nil {
				continue
			}
			for i := range t.Columns {
				piece := &t.Columns[i]
				if named[piece.Name] == nil {
					named[piece.Name] = &builder{Column: data.Column{Name: piece.Name}}
					columns = append(columns, named[piece.Name])
				}
				visit(named[piece.Name], piece, rows)
			}
			rows += t.Len()
		}
		return rows
	}
	rows := eachPiece((*builder).widen)
	for _, b := range columns {
		b.allocate(rows)
	}
	eachPiece((*builder).copy)
	all := new(data.Table)
	for _, b := range columns {
		all.Columns = append(all.Columns, b.Column)
	}
	return all
}

// A builder makes one column from its pieces.
type builder struct {
	data.Column
	typed    bool             // some value has fixed its type; missing ones could be of any
	position map[string]int32 // of each text in Texts
}

// widen changes the column's type so that it can hold a piece.
func (b *builder) widen(piece *data.Column, _ int) {
	typed := HasValue(piece)
	b.Tally = b.Tally || piece.Tally
	switch {
	case !b.typed:
		b.IsText = piece.IsText
		b.Domain = piece.Domain
	case !typed, b.IsText == piece.IsText && b.Domain == piece.Domain:
	case b.Domain == data.Levels && !piece.IsText, !b.IsText && piece.Domain == data.Levels:
		b.IsText = true
		b.Domain = data.Levels
	default:
		b.IsText = b.IsText || piece.IsText || b.Domain == data.Booleans || piece.Domain == data.Booleans
		b.Domain = data.Reals
	}
	b.typed = b.typed || typed
}

// allocate fills the column with missing values.
func (b *builder) allocate(rows int) {
	if !b.IsText {
		b.Numbers = slices.Repeat([]float64{math.NaN()}, rows)
		return
	}
	b.Texts = []string{""}
	b.Index = make([]int32, rows)
	b.position = map[string]int32{"": 0}
}

// copy puts a piece in its place. It stores each distinct text once.
func (b *builder) copy(piece *data.Column, first int) {
	if !b.IsText {
		copy(b.Numbers[first:], piece.Numbers)
		for row := range piece.Spelling {
			b.Spell(first+row, piece.Text(row))
		}
		return
	}
	copy(b.Index[first:], perText(piece, func(row int) int32 {
		text := piece.Text(row)
		at, known := b.position[text]
		if !known {
			at = int32(len(b.Texts))
			b.position[text] = at
			b.Texts = append(b.Texts, text)
		}
		return at
	}))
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

// Gaps gives the rows that a result lacks, with all its columns. A result with no rows at all lacks one.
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

package reports

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/rows"
)

// records gathers a figure's data from pieces, which may have different columns.
type records struct {
	part   string // that is being drawn, if the figure has several
	pieces []*data.Table
}

// add appends some rows, which all have the same levels on some axes.
func (r *records) add(axes []string, levels []pipelines.Level, columns ...data.Column) {
	piece, n := new(data.Table), columns[0].Len()
	if r.part != "" {
		piece.Columns = append(piece.Columns, data.Texts("part", slices.Repeat([]string{r.part}, n)...))
	}
	for i, axis := range axes {
		c := rows.Column(axis, levels[i:i+1])
		c.Numbers, c.Texts = slices.Repeat(c.Numbers, n), slices.Repeat(c.Texts, n)
		piece.Columns = append(piece.Columns, c)
	}
	piece.Columns = append(piece.Columns, columns...)
	r.pieces = append(r.pieces, uniqueNames(piece))
}

// table is empty wherever a piece lacks a column.
func (r *records) table() *data.Table {
	all := new(data.Table)
	for _, piece := range r.pieces {
		for _, c := range piece.Columns {
			if all.Column(c.Name) == nil {
				all.Columns = append(all.Columns, data.Column{Name: c.Name})
			}
			all.Column(c.Name).IsText = all.Column(c.Name).IsText || c.IsText
		}
	}
	for i := range all.Columns {
		into := &all.Columns[i]
		for _, piece := range r.pieces {
			c := piece.Column(into.Name)
			if c == nil {
				c = &data.Column{Numbers: slices.Repeat([]float64{math.NaN()}, piece.Len())}
			}
			if !into.IsText {
				into.Numbers = append(into.Numbers, c.Numbers...)
				continue
			}
			into.Texts = slices.Grow(into.Texts, c.Len())
			for row := range c.Len() {
				into.Texts = append(into.Texts, c.Text(row))
			}
		}
	}
	return all
}

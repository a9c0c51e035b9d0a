package typeset

import (
	"strings"

	"github.com/reweave/reweave/internal/list"
)

// mostScriptValues is the size of the largest table that a page sorts and filters, counting each item of a list.
// Its rows add a few megabytes to the page.
const mostScriptValues = 500_000

// scriptRows are all rows of a table, as the page's script reads them from JSON.
type scriptRows struct {
	Numeric []bool `json:"numeric"` // for each column
	// Blocks are lists of the rows that stay together. Each entry of a row is its text, or else an [Entry].
	Blocks [][][]any `json:"blocks,omitempty"`
	Parts  [][]int   `json:"parts"` // the columns of each part in which the table is printed
}

// forScript gives the rows of a table, or nil if there are too many to sort and filter.
func (t *Table) forScript(parts []*Table) *scriptRows {
	rows := &scriptRows{Numeric: list.Map(t.Columns, func(c Column) bool { return c.Numeric })}
	for _, part := range parts {
		rows.Parts = append(rows.Parts, list.Map(part.Columns, func(c Column) int { return c.number }))
	}
	values := t.Rows * len(t.Columns)
	for i := range t.Rows {
		row := list.Map(t.row(i), func(e Entry) any {
			values += strings.Count(e.List, listSeparator)
			if e == (Entry{Text: e.Text, Claim: e.Claim}) {
				return e.Text
			}
			return e
		})
		if values > mostScriptValues {
			return nil
		}
		if !t.Stacked || t.Opens(i) {
			rows.Blocks = append(rows.Blocks, nil)
		}
		block := &rows.Blocks[len(rows.Blocks)-1]
		*block = append(*block, row)
	}
	return rows
}

package typeset

import "strings"

// mostScriptValues is the size of the largest table that a page sorts and filters, counting each item of a list.
// Its rows add a few megabytes to the page.
const mostScriptValues = 500_000

// scriptRows are all rows of a table, as the page's script reads them from JSON.
type scriptRows struct {
	Numeric []bool `json:"numeric"` // for each column
	// Blocks are lists of the rows that stay together. Each entry of a row is its text, or else an [Entry].
	Blocks [][][]any `json:"blocks"`
	Parts  [][]int32 `json:"parts"` // the columns of each part in which the table is printed
}

// forScript gives the rows of a table, or nil if there are too many to sort and filter.
func (t *Table) forScript(parts [][]int32) *scriptRows {
	rows := &scriptRows{Blocks: [][][]any{}, Parts: parts}
	for _, h := range t.Columns {
		rows.Numeric = append(rows.Numeric, h.Numeric)
	}
	values := t.Rows * len(t.Columns)
	for i := 0; i < t.Rows && values <= mostScriptValues; i++ {
		row := t.Row(i)
		entries := make([]any, len(row))
		for k, e := range row {
			values += strings.Count(e.List, listSeparator)
			entries[k] = e
			if e == (Entry{Text: e.Text, Opens: e.Opens, Claim: e.Claim}) {
				entries[k] = e.Text
			}
		}
		if i == 0 || !t.Stacked || opens(row) {
			rows.Blocks = append(rows.Blocks, nil)
		}
		block := &rows.Blocks[len(rows.Blocks)-1]
		*block = append(*block, entries)
	}
	if values > mostScriptValues {
		return nil
	}
	return rows
}

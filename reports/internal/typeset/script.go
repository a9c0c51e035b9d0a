package typeset

import (
	"fmt"

	"github.com/dustin/go-humanize"
)

// mostScriptEntries is the size of the largest table that a page sorts and filters.
// Its rows add a few megabytes to the page.
const mostScriptEntries = 500_000

// ScriptRows are all rows of a table, as the page's script reads them from JSON.
type ScriptRows struct {
	Numeric []bool `json:"numeric"` // for each column
	// Blocks are lists of the rows that stay together. Each entry of a row is its text, or else an [Entry].
	Blocks  [][][]any `json:"blocks"`
	Refusal string    `json:"-"` // says so if the table is too large
}

// ForScript gives the rows of a table that is neither too short nor too large to sort and filter.
func (t *Table) ForScript() ScriptRows {
	var rows ScriptRows
	if t.Rows*len(t.Columns) > mostScriptEntries {
		rows.Refusal = fmt.Sprintf("A page sorts and filters up to %s values.", humanize.Comma(mostScriptEntries))
		return rows
	}
	if t.Rows < 3 {
		return rows
	}
	for _, h := range t.Columns {
		rows.Numeric = append(rows.Numeric, h.Numeric)
	}
	for i := range t.Rows {
		row := t.Row(i)
		if i == 0 || !t.Stacked || opens(row) {
			rows.Blocks = append(rows.Blocks, nil)
		}
		block := &rows.Blocks[len(rows.Blocks)-1]
		*block = append(*block, scriptRow(row))
	}
	return rows
}

func scriptRow(row []Entry) []any {
	entries := make([]any, len(row))
	for i, e := range row {
		entries[i] = e
		if e == (Entry{Text: e.Text, Opens: e.Opens, Claim: e.Claim}) {
			entries[i] = e.Text
		}
	}
	return entries
}

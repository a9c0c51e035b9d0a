// Package typeset sets a table for people to read. Start at [Arrange], which chooses its rows, columns and
// decimals. The [Table] that it returns writes itself as HTML, Markdown or LaTeX, in several parts if it is
// too wide for paper.
package typeset

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/words"
)

// A Table is a table whose numbers have been put into words. It makes its rows
// on demand, since there can be millions.
type Table struct {
	Columns []Heading
	Rows    int
	Row     func(i int) []Entry
	Stacked bool // a row that does not open a block belongs with the one above
	Quick   bool // it comes from a quick run, which its files must say

	bestAmong string // the key whose best level is in bold, as in "method"
	unmarked  *Table // what LaTeX shows in its place, if the notebook wants the measured values alone
}

// A Heading names a column.
type Heading struct {
	Group   string // stands above the neighbouring columns that share it
	Text    string
	Numeric bool
}

// An Entry is one cell of a row, or a remark that covers several. The page's script reads it as JSON.
type Entry struct {
	Text         string `json:"text"`
	Error        string `json:"error,omitempty"` // the standard error
	List         string `json:"list,omitempty"`  // the whole of a list, of which Text may be only the start
	Span         int    `json:"span,omitempty"`  // how many columns a remark covers; otherwise 0
	Opens        bool   `json:"-"`               // in a row's first entry: the row begins a block of related rows
	Bold         bool   `json:"bold,omitempty"`
	Minor        bool   `json:"minor,omitempty"`        // it is less important than a measured value
	Differs      bool   `json:"differs,omitempty"`      // from the published value
	Inconclusive bool   `json:"inconclusive,omitempty"` // it is too noisy to tell whether it does
	Claim        string `json:"-"`                      // the id of the published value that it is evidence for
}

// missing is the text of an entry that has no value.
const missing = "–"

const (
	listSeparator = "; "
	shownItems    = 5
)

// textEntry gives a column's text as it is or, if the column holds lists, the first items and a count of the rest.
func textEntry(view *views.Table, column, text string) Entry {
	if !slices.Contains(view.Lists, column) {
		return Entry{Text: text}
	}
	e := Entry{Text: text, List: text}
	if items := strings.Split(text, listSeparator); len(items) > shownItems {
		e.Text = fmt.Sprintf("%s and %d more", strings.Join(items[:shownItems], listSeparator), len(items)-shownItems)
	}
	return e
}

// groups are the headings above the columns' own, or nil.
func (t *Table) groups() []Entry {
	if !slices.ContainsFunc(t.Columns, func(h Heading) bool { return h.Group != "" }) {
		return nil
	}
	var groups []Entry
	for i, h := range t.Columns {
		if i == 0 || h.Group != t.Columns[i-1].Group {
			groups = append(groups, Entry{Text: h.Group})
		}
		groups[len(groups)-1].Span++
	}
	return groups
}

func opens(row []Entry) bool { return len(row) > 0 && row[0].Opens }

// Markdown is the whole table as a pipe table.
func (t *Table) Markdown() []byte {
	var out bytes.Buffer
	for _, h := range t.Columns {
		out.WriteString("| ")
		if h.Group != "" {
			out.WriteString(markup.EscapeMarkdown(h.Group) + ": ")
		}
		out.WriteString(markup.EscapeMarkdown(h.Text) + " ")
	}
	out.WriteString("|\n")
	for _, h := range t.Columns {
		out.WriteString("|---")
		if h.Numeric {
			out.WriteString(":")
		}
	}
	out.WriteString("|\n")
	for i := range t.Rows {
		for _, e := range t.Row(i) {
			out.WriteString("| ")
			out.WriteString(e.markdown())
			out.WriteString(" ")
			out.WriteString(strings.Repeat("| ", max(e.Span-1, 0)))
		}
		out.WriteString("|\n")
	}
	if t.Quick {
		out.WriteString("\n" + words.QuickRun + "\n")
	}
	return out.Bytes()
}

func (e Entry) markdown() string {
	text := markup.EscapeMarkdown(e.Text)
	if e.Bold {
		text = "**" + text + "**"
	}
	if e.Error != "" {
		text += " ± " + e.Error
	}
	if e.Differs {
		text += " (differs)"
	}
	if e.Inconclusive {
		text += " ?"
	}
	return text
}

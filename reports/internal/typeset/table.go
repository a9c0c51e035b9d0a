// Package typeset sets a table for people to read. Start at [Arrange], which chooses its rows, columns and
// decimals. The [Table] that it returns writes itself as HTML, Markdown or LaTeX, in several parts if it is
// too wide for paper.
package typeset

import (
	"bytes"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views/words"
)

// A Table is a table whose numbers have been put into words.
// It makes its entries on demand, since there can be millions.
type Table struct {
	Columns []Column
	Rows    int
	Opens   func(row int) bool // says whether a row begins a block of related rows
	Stacked bool               // the other rows of a block make no sense without the first
	Quick   bool               // it comes from a quick run, which its files must say

	bestAmong string // the key whose best level is in bold, as in "method"
	unmarked  *Table // what LaTeX shows in its place, if the notebook wants the measured values alone
}

// A Column has a heading, and an entry in each row.
type Column struct {
	Group   string // stands above the headings of the neighbouring columns that share it
	Heading string
	Numeric bool
	At      func(row int) Entry

	number int     // its place in the whole table, once that is measured
	width  float64 // in ems, with long text wrapped
}

// An Entry is one cell of a table. The page's script reads it as JSON.
type Entry struct {
	Text  string `json:"text"`
	Error string `json:"error,omitempty"` // the standard error
	List  string `json:"list,omitempty"`  // the whole of a list, of which Text may be only the start
	// Span is 0 unless the entry is a remark. A remark is written once across the neighbouring columns that share it,
	// and Span counts those.
	Span         int    `json:"span,omitempty"`
	Bold         bool   `json:"bold,omitempty"`
	Minor        bool   `json:"minor,omitempty"`        // it is less important than a measured value
	Differs      bool   `json:"differs,omitempty"`      // from the published value
	Inconclusive bool   `json:"inconclusive,omitempty"` // it is too noisy to tell whether it does
	Claim        string `json:"-"`                      // the id of the published value that it is evidence for
}

// missing is the text of an entry that has no value.
const missing = "–"

// across gives the entry of each column, with neighbouring remarks merged if they say the same.
func (t *Table) across(entry func(Column) Entry) []Entry {
	row := make([]Entry, 0, len(t.Columns))
	for _, c := range t.Columns {
		e, last := entry(c), len(row)-1
		if last >= 0 && e.Span > 0 && row[last].Span > 0 && row[last].Text == e.Text {
			row[last].Span++
		} else {
			row = append(row, e)
		}
	}
	return row
}

func (t *Table) row(i int) []Entry { return t.across(func(c Column) Entry { return c.At(i) }) }

// groups are the headings above the columns' own, or nil.
func (t *Table) groups() []Entry {
	groups := t.across(func(c Column) Entry { return Entry{Text: c.Group, Span: 1} })
	if len(groups) == 1 && groups[0].Text == "" {
		return nil
	}
	return groups
}

// A notation is how one format spells an entry: its text, and the marks around that.
type notation struct {
	escape                func(string) string
	bold, boldEnd         string
	error, errorEnd       string
	differs, inconclusive string
}

func (n *notation) spell(e Entry) string {
	text := n.escape(e.Text)
	if e.Bold {
		text = n.bold + text + n.boldEnd
	}
	if e.Error != "" {
		text += n.error + e.Error + n.errorEnd
	}
	return text + words.If(e.Differs, n.differs) + words.If(e.Inconclusive, n.inconclusive)
}

var inMarkdown = notation{markup.EscapeMarkdown, "**", "**", " ± ", "", " (differs)", " ?"}

// Markdown is the whole table as a pipe table.
func (t *Table) Markdown() []byte {
	var out bytes.Buffer
	headings := list.Map(t.Columns, func(c Column) string {
		return inMarkdown.escape(words.Join(": ", c.Group, c.Heading))
	})
	out.WriteString("| " + strings.Join(headings, " | ") + " |\n")
	for _, c := range t.Columns {
		out.WriteString("|---" + words.If(c.Numeric, ":"))
	}
	out.WriteString("|\n")
	for i := range t.Rows {
		for _, e := range t.row(i) {
			out.WriteString("| " + inMarkdown.spell(e) + " " + strings.Repeat("| ", max(e.Span-1, 0)))
		}
		out.WriteString("|\n")
	}
	out.WriteString(words.If(t.Quick, "\n"+words.QuickRun+"\n"))
	return out.Bytes()
}

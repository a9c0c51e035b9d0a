// Package typeset writes a table for people to read, as HTML, Markdown or LaTeX, and splits one that is
// too wide for paper. Start at [Table].
package typeset

import (
	"bytes"
	"slices"
	"strings"

	"github.com/reweave/reweave/reports/internal/markup"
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
}

// A Heading names a column.
type Heading struct {
	Group   string // stands above the neighbouring columns that share it
	Text    string
	Numeric bool
}

// An Entry is one place in a row, or a remark that covers several.
type Entry struct {
	Text, Error          string
	Span                 int  // how many columns a remark covers; otherwise 0
	Opens                bool // in a row's first entry: the row begins a block
	Bold, Minor, Differs bool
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
	return text
}

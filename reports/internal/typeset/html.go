package typeset

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"strconv"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/words"
)

// An Excerpt is as much of a table as a page shows.
type Excerpt struct {
	HTML    template.HTML
	Printed []template.HTML // the same in parts that fit on paper; empty if the whole does
	Cut     string          // says how long the whole is, if some of it is left out
	Script  *scriptRows     // all rows, unless they are too many
}

const (
	mostRows    = 400 // that a page shows in full
	excerptRows = 30  // of a longer table

	// The room on A4 or letter paper, and between columns, in ems of the font that style.css prints tables in.
	printedWidth = 62.0
	printedGap   = 0.6
)

// Excerpt is the table as HTML, or its first rows if it is long.
func (t *Table) Excerpt() (excerpt Excerpt) {
	shown := *t
	if t.Rows > mostRows {
		shown.Rows = excerptRows
		excerpt.Cut = fmt.Sprintf("The first %d of %s; the files have all.", excerptRows, words.Count(t.Rows, "row"))
	}
	excerpt.HTML = shown.html()
	parts := shown.measured().split(printedGap, printedWidth)
	if len(parts) > 1 {
		excerpt.Printed = list.Map(parts, (*Table).html)
	}
	if excerpt.Script = t.forScript(parts); excerpt.Script == nil {
		excerpt.Cut += " A page sorts and filters up to " + words.Count(mostScriptValues, "value") + "."
	}
	return excerpt
}

var inHTML = notation{
	html.EscapeString, "<b>", "</b>", "<small> ±", "</small>",
	`<span title="differs"> ✗</span>`, `<span title="inconclusive"> ?</span>`,
}

// html escapes by hand, since a template would take longer than the rest of a small report.
func (t *Table) html() template.HTML {
	var out strings.Builder
	write := func(tag string, e Entry, classes ...string) {
		out.WriteString("<" + tag + attribute("class", words.Join(" ", classes...)) +
			attribute("colspan", words.If(e.Span > 1, strconv.Itoa(e.Span))) + attribute("data-claim", e.Claim) +
			">" + inHTML.spell(e) + "</" + tag + ">")
	}
	out.WriteString("<table>\n<thead><tr>")
	if groups := t.groups(); groups != nil {
		for _, g := range groups {
			write("th", g, words.If(g.Text != "", "group"))
		}
		out.WriteString("</tr><tr>")
	}
	for _, c := range t.Columns {
		write("th", Entry{Text: c.Heading}, words.If(c.Numeric, "number"))
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	for i := range t.Rows {
		out.WriteString("<tr" + words.If(t.Opens(i), ` class="opens"`) + ">")
		column := 0
		for _, e := range t.row(i) {
			kind := cmp.Or(words.If(e.Span > 0, "remark"), words.If(t.Columns[column].Numeric, "number"))
			write("td", e, kind, words.If(isLong(e.Text), "long"), words.If(e.Minor, "minor"), words.If(e.Differs, "differs"))
			column += max(e.Span, 1)
		}
		out.WriteString("</tr>\n")
	}
	return template.HTML(out.String() + "</tbody>\n</table>")
}

// attribute is empty if its value is.
func attribute(name, value string) string {
	return words.If(value != "", " "+name+`="`+html.EscapeString(value)+`"`)
}

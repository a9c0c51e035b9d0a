package typeset

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/reweave/reweave/views/words"
)

// An Excerpt is as much of a table as a page shows.
type Excerpt struct {
	HTML    template.HTML
	Printed template.HTML // the same in parts that fit on paper; empty if the whole does
	Cut     string        // says how long the whole is, if some of it may be out of sight
	Script  *scriptRows   // all rows, unless they are too many
}

const (
	mostRows    = 400 // that a page shows in full
	excerptRows = 30  // of a longer table

	// The room on A4 or letter paper, and between columns, in ems of the font that style.css prints tables in.
	printedWidth = 62.0
	printedGap   = 0.6
)

// Excerpt is the table as HTML, or its first rows if it is long.
func (t *Table) Excerpt() Excerpt {
	var excerpt Excerpt
	shown := *t
	rows := words.Count(t.Rows, "row")
	switch {
	case t.Rows > mostRows:
		shown.Rows = excerptRows
		excerpt.Cut = fmt.Sprintf("The first %d of %s; the files have all.", excerptRows, rows)
	case t.Rows > excerptRows:
		excerpt.Cut = rows + " in all."
	}
	excerpt.HTML = shown.html()
	parts := shown.split(shown.widths(), printedGap, printedWidth)
	if excerpt.Script = t.forScript(parts); excerpt.Script == nil {
		excerpt.Cut += " A page sorts and filters up to " + humanize.Comma(mostScriptValues) + " values."
	}
	if len(parts) > 1 {
		var printed strings.Builder
		for _, part := range shown.parts(parts) {
			printed.WriteString(string(part.html()))
		}
		excerpt.Printed = template.HTML(printed.String())
	}
	return excerpt
}

// html escapes by hand, since a template would take longer than the rest of a small report.
func (t *Table) html() template.HTML {
	var out strings.Builder
	out.WriteString("<table>\n<thead>")
	if groups := t.groups(); groups != nil {
		out.WriteString("<tr>")
		for _, g := range groups {
			writeCell(&out, "th", g.Span, "", html.EscapeString(g.Text), class{"group", g.Text != ""})
		}
		out.WriteString("</tr>")
	}
	out.WriteString("<tr>")
	for _, h := range t.Columns {
		writeCell(&out, "th", 1, "", html.EscapeString(h.Text), class{"number", h.Numeric})
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	for i := range t.Rows {
		t.writeRow(&out, t.Row(i))
	}
	out.WriteString("</tbody>\n</table>")
	return template.HTML(out.String())
}

func (t *Table) writeRow(out *strings.Builder, row []Entry) {
	if opens(row) {
		out.WriteString(`<tr class="opens">`)
	} else {
		out.WriteString("<tr>")
	}
	column := 0
	for _, e := range row {
		writeCell(out, "td", e.Span, e.Claim, e.html(),
			class{"remark", e.Span > 0},
			class{"number", e.Span == 0 && t.Columns[column].Numeric},
			class{"long", isLong(e.Text)},
			class{"minor", e.Minor},
			class{"differs", e.Differs},
		)
		column += max(e.Span, 1)
	}
	out.WriteString("</tr>\n")
}

func (e Entry) html() string {
	content := html.EscapeString(e.Text)
	if e.Bold {
		content = "<b>" + content + "</b>"
	}
	if e.Error != "" {
		content += "<small> ±" + e.Error + "</small>"
	}
	if e.Differs {
		content += `<span title="differs"> ✗</span>`
	}
	if e.Inconclusive {
		content += `<span title="inconclusive"> ?</span>`
	}
	return content
}

// A class is a CSS class, and whether an element has it.
type class struct {
	name    string
	applies bool
}

func writeCell(out *strings.Builder, tag string, span int, claim, content string, classes ...class) {
	var names []string
	for _, c := range classes {
		if c.applies {
			names = append(names, c.name)
		}
	}
	out.WriteString("<" + tag)
	if names != nil {
		out.WriteString(` class="` + strings.Join(names, " ") + `"`)
	}
	if span > 1 {
		fmt.Fprintf(out, ` colspan="%d"`, span)
	}
	if claim != "" {
		out.WriteString(` data-claim="` + html.EscapeString(claim) + `"`)
	}
	out.WriteString(">" + content + "</" + tag + ">")
}

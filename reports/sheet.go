package reports

import (
	"bytes"
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"
	"unicode"
)

// A sheet is a table as people read it, in HTML, Markdown or LaTeX. It makes
// its rows on demand, since there can be millions.
type sheet struct {
	columns []heading
	rows    int
	row     func(i int) []entry
}

type heading struct {
	Group, Text string
	Numeric     bool
}

type entry struct {
	Text, Error          string
	Span                 int  // of a remark that covers columns; otherwise 0
	Opens                bool // in a row's first entry: the row begins a block
	Bold, Minor, Differs bool
}

// groups are the headings above the columns' own, or nil.
func (s *sheet) groups() (groups []entry) {
	if !slices.ContainsFunc(s.columns, func(h heading) bool { return h.Group != "" }) {
		return nil
	}
	for i, h := range s.columns {
		if i == 0 || h.Group != s.columns[i-1].Group {
			groups = append(groups, entry{Text: h.Group})
		}
		groups[len(groups)-1].Span++
	}
	return groups
}

// An excerpt is as much of a sheet as a page shows.
type excerpt struct {
	HTML template.HTML
	Cut  string // says how long the whole is, if some of it may be out of sight
}

const (
	mostRows    = 400 // that a page shows in full
	excerptRows = 30  // of a longer table
)

// excerpt escapes by hand, since a template would take longer than the rest of a small report.
func (s *sheet) excerpt() excerpt {
	var out strings.Builder
	cell := func(tag, classes string, span int, content string) {
		out.WriteString("<" + tag)
		if classes != "" {
			out.WriteString(` class="` + classes + `"`)
		}
		if span > 1 {
			fmt.Fprintf(&out, ` colspan="%d"`, span)
		}
		out.WriteString(">" + content + "</" + tag + ">")
	}
	out.WriteString("<table>\n<thead>")
	if groups := s.groups(); groups != nil {
		out.WriteString("<tr>")
		for _, g := range groups {
			cell("th", when(g.Text != "", "group"), g.Span, html.EscapeString(g.Text))
		}
		out.WriteString("</tr>")
	}
	out.WriteString("<tr>")
	for _, h := range s.columns {
		cell("th", when(h.Numeric, "number"), 1, html.EscapeString(h.Text))
	}
	out.WriteString("</tr></thead>\n<tbody>\n")
	shown, cut := s.rows, when(s.rows > excerptRows, count(s.rows, "row")+" in all.")
	if shown > mostRows {
		shown, cut = excerptRows, fmt.Sprintf("The first %d of %s; the files have all.", excerptRows, count(s.rows, "row"))
	}
	for i := range shown {
		row, column := s.row(i), 0
		out.WriteString("<tr" + when(len(row) > 0 && row[0].Opens, ` class="opens"`) + ">")
		for _, e := range row {
			content := html.EscapeString(e.Text)
			if e.Bold {
				content = "<b>" + content + "</b>"
			}
			content += when(e.Error != "", "<small> ±"+e.Error+"</small>") + when(e.Differs, `<span title="differs"> ✗</span>`)
			classes := join(" ", when(e.Span > 0, "remark"), when(e.Span == 0 && s.columns[column].Numeric, "number"), when(e.Minor, "minor"), when(e.Differs, Differs))
			cell("td", classes, e.Span, content)
			column += max(e.Span, 1)
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString("</tbody>\n</table>")
	return excerpt{template.HTML(out.String()), cut}
}

func (s *sheet) markdown() []byte {
	var out bytes.Buffer
	for _, h := range s.columns {
		out.WriteString("| " + escapeMarkdown(join(": ", h.Group, h.Text)) + " ")
	}
	out.WriteString("|\n")
	for _, h := range s.columns {
		out.WriteString("|---" + when(h.Numeric, ":"))
	}
	out.WriteString("|\n")
	for i := range s.rows {
		for _, e := range s.row(i) {
			bold := when(e.Bold, "**")
			write(&out, "| ", bold, escapeMarkdown(e.Text), bold, when(e.Error != "", " ± "), e.Error, when(e.Differs, " (differs)"), " ", strings.Repeat("| ", max(e.Span-1, 0)))
		}
		out.WriteString("|\n")
	}
	return out.Bytes()
}

func write(out *bytes.Buffer, parts ...string) {
	for _, part := range parts {
		out.WriteString(part)
	}
}

// escape replaces the characters that spell returns something for, and control characters by spaces.
func escape(text string, spell func(rune) string) string {
	special := func(r rune) bool { return (r < '0' || r > '9') && (unicode.IsControl(r) || spell(r) != "") }
	if !strings.ContainsFunc(text, special) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsControl(r):
			out.WriteByte(' ')
		case special(r):
			out.WriteString(spell(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

func escapeMarkdown(text string) string {
	return escape(text, func(r rune) string {
		if strings.ContainsRune("\\`*_[]<>|&~$", r) {
			return `\` + string(r)
		}
		return ""
	})
}

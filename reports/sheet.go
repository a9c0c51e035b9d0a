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

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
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

// latex is a tabular, for a document that loads booktabs.
func (s *sheet) latex() []byte {
	var out bytes.Buffer
	out.WriteString("% Needs \\usepackage{booktabs}.\n\\begin{tabular}{")
	for _, h := range s.columns {
		out.WriteString(when(h.Numeric, "r") + when(!h.Numeric, "l"))
	}
	out.WriteString("}\n\\toprule\n")
	if groups := s.groups(); groups != nil {
		latexRow(&out, groups)
		column := 1
		for _, g := range groups {
			if g.Text != "" {
				fmt.Fprintf(&out, `\cmidrule(lr){%d-%d}`, column, column+g.Span-1)
			}
			column += g.Span
		}
		out.WriteString("\n")
	}
	latexRow(&out, collect(s.columns, func(h heading) entry { return entry{Text: h.Text} }))
	out.WriteString("\\midrule\n")
	for i := range s.rows {
		row := s.row(i)
		out.WriteString(when(i > 0 && len(row) > 0 && row[0].Opens, "\\addlinespace\n"))
		latexRow(&out, row)
	}
	out.WriteString("\\bottomrule\n\\end{tabular}\n")
	return out.Bytes()
}

func latexRow(out *bytes.Buffer, row []entry) {
	for i, e := range row {
		out.WriteString(when(i > 0, " & "))
		if e.Span > 0 {
			fmt.Fprintf(out, `\multicolumn{%d}{c}{%s}`, e.Span, escapeLaTeX(e.Text))
			continue
		}
		write(out, when(e.Bold, `\textbf{`), escapeLaTeX(e.Text), when(e.Bold, "}"), when(e.Error != "", ` $\pm$ `), e.Error, when(e.Differs, `$^\times$`))
	}
	out.WriteString(" \\\\\n")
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

// escapeLaTeX also spells the symbols that pdfLaTeX lacks, and guards [ and *,
// which at the start of a row would belong to the \\ before.
func escapeLaTeX(text string) string {
	return escape(text, func(r rune) string {
		const symbols = `α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu ν nu ξ xi π pi ` +
			`ρ rho σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi ` +
			`Ψ Psi Ω Omega ⟨ langle ⟩ rangle ≤ le ≥ ge ≈ approx ± pm × times → to ∞ infty `
		switch r {
		case '&', '%', '$', '#', '_', '{', '}':
			return `\` + string(r)
		case '[', ']', '*':
			return "{" + string(r) + "}"
		case '<', '>', '|':
			return "$" + string(r) + "$"
		case '\\':
			return `\textbackslash{}`
		case '~':
			return `\textasciitilde{}`
		case '^':
			return `\textasciicircum{}`
		case '−':
			return "$-$"
		}
		if r <= unicode.MaxASCII {
			return ""
		}
		_, rest, found := strings.Cut(symbols, string(r)+" ")
		name, _, _ := strings.Cut(rest, " ")
		return when(found, `$\`+name+"$")
	})
}

package typeset

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data/table"

	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views/words"
)

// A typeSize is a way to set a table on a page of LaTeX's article class, whose text is 345 by 550 points.
type typeSize struct {
	commands string
	width    float64 // of the text, in ems
	gap      float64 // between columns, in ems
	lines    float64 // that fit on the page beside the headings and a caption
}

// typeSizes go from the largest to the smallest. The letters of a small font are wider for their size.
var typeSizes = []typeSize{
	{"", 34.5, 1.2, 35},
	{`\small\setlength{\tabcolsep}{4pt}`, 37.3, 0.87, 38},
	{`\footnotesize\setlength{\tabcolsep}{3pt}`, 40.5, 0.71, 44},
	{`\scriptsize\setlength{\tabcolsep}{2pt}`, 43.2, 0.5, 52},
}

// leastScale is as far as a table may shrink and still be read.
const leastScale = 0.65

// LaTeX is the table as a tabular, for a document that loads booktabs. It takes the largest type in
// which it fits a page. If none will do it becomes several tabulars, between which pages can break.
// A document that also loads graphicx gets it whole instead, if a little shrinking makes it fit.
func (t *Table) LaTeX() []byte {
	widths := t.widths()
	lines := t.lines()
	fits := func(size typeSize) bool { return total(widths, size.gap) <= size.width && lines <= size.lines }
	size := typeSizes[len(typeSizes)-2] // the smallest is only worth it if it saves splitting
	if i := slices.IndexFunc(typeSizes, fits); i >= 0 {
		size = typeSizes[i]
	}
	body := t.tabulars(widths, t.split(widths, size.gap, size.width), size.lines)
	needs := `\usepackage{booktabs}`
	scale := size.width / total(widths, size.gap)
	if scale < 1 && scale >= leastScale && lines <= size.lines {
		whole := t.tabulars(widths, [][]int32{table.Range(0, len(widths))}, math.Inf(1))
		body = fmt.Sprintf("\\ifdefined\\resizebox\\resizebox{\\linewidth}{!}{%%\n%s}\\else\n%s\\fi", whole, body)
		needs += `, and \usepackage{graphicx} to stay in one piece`
	}
	var out bytes.Buffer
	if t.Quick {
		out.WriteString("% " + words.QuickRun + "\n")
	}
	fmt.Fprintf(&out, "%% Needs %s.\n\\noindent{%s%s%%\n", needs, markup.DeclareLetters(body), size.commands)
	out.Grow(len(body) + 2)
	out.WriteString(body)
	out.WriteString("}\n")
	return out.Bytes()
}

// tabulars sets some parts of the table, each given by its columns, one below another.
func (t *Table) tabulars(widths []float64, parts [][]int32, mostLines float64) string {
	var out bytes.Buffer
	for _, columns := range parts {
		part := t.pick(columns)
		part.writeTabulars(&out, part.openTabular(widths, columns), mostLines)
	}
	return strings.TrimSuffix(out.String(), nextTabular) + `\end{tabular}`
}

// nextTabular ends a tabular that another follows.
const nextTabular = "\\end{tabular}\\par\\medskip\\noindent\n"

// openTabular gives all that comes before the first row. The table has some of the columns whose widths are given.
func (t *Table) openTabular(widths []float64, columns []int32) []byte {
	var out bytes.Buffer
	out.WriteString(`\begin{tabular}{`)
	for i, h := range t.Columns {
		switch {
		case widths[columns[i]] > widestText:
			fmt.Fprintf(&out, "p{%gem}", widestText)
		case h.Numeric:
			out.WriteString("r")
		default:
			out.WriteString("l")
		}
	}
	out.WriteString("}\n\\toprule\n")
	if groups := t.groups(); groups != nil {
		writeLaTeXRow(&out, groups)
		column := 1
		for _, g := range groups {
			if g.Text != "" {
				fmt.Fprintf(&out, `\cmidrule(lr){%d-%d}`, column, column+g.Span-1)
			}
			column += g.Span
		}
		out.WriteString("\n")
	}
	var headings []Entry
	for _, h := range t.Columns {
		headings = append(headings, Entry{Text: h.Text})
	}
	writeLaTeXRow(&out, headings)
	out.WriteString("\\midrule\n")
	return out.Bytes()
}

// writeTabulars writes the rows in tabulars of at most so many lines. Near the foot of
// a page, a block of rows begins the next tabular.
func (t *Table) writeTabulars(out *bytes.Buffer, opening []byte, mostLines float64) {
	const blockLines = 4
	end := func() {
		out.WriteString("\\bottomrule\n")
		if t.Quick {
			fmt.Fprintf(out, "\\multicolumn{%d}{l}{\\emph{Quick run}} \\\\\n", len(t.Columns))
		}
		out.WriteString(nextTabular)
	}
	out.Write(opening)
	lines := 0.0
	for i := range t.Rows {
		row := t.Row(i)
		switch {
		case lines == 0:
		case lines+height(row) > mostLines, opens(row) && lines+blockLines > mostLines && t.Rows-i > blockLines:
			end()
			out.Write(opening)
			lines = 0
		case opens(row):
			out.WriteString("\\addlinespace\n")
			lines += spaceLines
		}
		writeLaTeXRow(out, row)
		lines += height(row)
	}
	end()
}

// spaceLines is the space before a block of rows.
const spaceLines = 0.55

// lines estimates the height of the rows.
func (t *Table) lines() float64 {
	lines := 0.0
	for i := range min(t.Rows, measuredRows) {
		row := t.Row(i)
		lines += height(row)
		if i > 0 && opens(row) {
			lines += spaceLines
		}
	}
	return lines
}

// height estimates how many lines a row takes once long text is wrapped.
func height(row []Entry) float64 {
	lines := 1.0
	for _, e := range row {
		if isLong(e.Text) {
			lines = max(lines, math.Ceil(textWidth(e.Text)/widestText))
		}
	}
	return lines
}

func writeLaTeXRow(out *bytes.Buffer, row []Entry) {
	for i, e := range row {
		if i > 0 {
			out.WriteString(" & ")
		}
		out.WriteString(e.latex())
	}
	out.WriteString(" \\\\\n")
}

func (e Entry) latex() string {
	if e.Span > 0 {
		return fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, e.Span, markup.EscapeLaTeX(e.Text))
	}
	text := breakable(e.Text)
	if e.Bold {
		text = `\textbf{` + text + "}"
	}
	if e.Error != "" {
		text += ` $\pm$ ` + e.Error
	}
	if e.Differs {
		text += `$^\times$`
	}
	return text
}

// breakable escapes text. If that will be wrapped, it sets it ragged right and lets a line end within
// a long word, such as an address.
func breakable(text string) string {
	if !isLong(text) {
		return markup.EscapeLaTeX(text)
	}
	const longestPiece = 14
	fields := strings.Fields(text)
	for i, word := range fields {
		var pieces []string
		for piece := range slices.Chunk([]rune(word), longestPiece) {
			pieces = append(pieces, markup.EscapeLaTeX(string(piece)))
		}
		fields[i] = strings.Join(pieces, `\allowbreak{}`)
	}
	return `\rightskip=0pt plus 1fil\relax ` + strings.Join(fields, " ")
}

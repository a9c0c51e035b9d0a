package typeset

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views/words"
)

// Only LaTeX knows how wide a table's column is. So the file holds a layout for each of a few widths, and
// LaTeX takes the first that has room. Most tables are narrow, and need only one.

// layoutWidths are those of a landscape page, of an article's page and of a journal's column, in ems of the
// smallest type.
var layoutWidths = []float64{90, 43, 26}

const (
	smallestEm  = 8.0 // in points: the letters of \scriptsize are 7 points high, but wide for their size
	smallestGap = 0.5 // between columns, in those ems
	mostLines   = 46  // that fit on a page beside the headings and a caption
)

// fitCommand defines \reweavefit{TABULAR}{NOTE}. It takes smaller type until the tabular fits the line and the
// page, keeps that type for the next, and sets the note below at the tabular's width.
const fitCommand = `\def\reweavefit#1#2{%
  \def\orsmaller##1{\sbox0{#1}\ifdim\wd0>\linewidth##1\else\ifdim\ht0>.44\textheight##1\fi\fi}%
  \orsmaller{\small\tabcolsep4pt }\orsmaller{\footnotesize\tabcolsep3pt }\orsmaller{\scriptsize\tabcolsep2pt }%
  \sbox0{#1}\ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{#1}}\else\sbox0{\tiny#1}\fi\fi
  \vtop{\hsize\wd0 \box0 \ifx\relax#2\relax\else\smallskip\scriptsize\raggedright\noindent#2\par\fi}}%
`

// LaTeX is the table as a tabular, for a document that loads booktabs. If no type makes it fit its column, it
// becomes several tabulars, between which pages can break. A document that also loads graphicx shrinks it a
// little further before it is split.
func (t *Table) LaTeX() []byte {
	var out bytes.Buffer
	if t.Quick {
		out.WriteString("% " + words.QuickRun + "\n")
	}
	body := t.layouts()
	const needs = `% Needs \usepackage{booktabs}. With \usepackage{graphicx}, a wide table is split less.`
	fmt.Fprintf(&out, "%s\n\\noindent{%s%s%s}\n", needs, markup.DeclareLetters(body), fitCommand, body)
	return out.Bytes()
}

// layouts gives the table once for each way to split it, each but the narrowest under a test of the line's width.
func (t *Table) layouts() string {
	shown := *cmp.Or(t.unmarked, t)
	shown.Quick = t.Quick
	widths := shown.widths()
	var layouts [][][]int32
	for _, width := range layoutWidths {
		layouts = append(layouts, shown.split(widths, smallestGap, width))
	}
	if t.Rows > measuredRows {
		layouts = layouts[1:2] // an article's is enough for a table that nobody will print
	}
	layouts = slices.CompactFunc(layouts, func(a, b [][]int32) bool { return slices.EqualFunc(a, b, slices.Equal) })
	last := len(layouts) - 1
	body := shown.tabulars(widths, layouts[last])
	for _, parts := range slices.Backward(layouts[:last]) {
		const choice = "\\ifdim\\linewidth>\\ifdefined\\resizebox.75\\fi\\dimexpr%.0fpt\\relax\n%s\\else\n%s\\fi\n"
		body = fmt.Sprintf(choice, smallestEm*widestPart(widths, parts), shown.tabulars(widths, parts), body)
	}
	return body
}

// widestPart estimates the width of a layout, in ems of the smallest type.
func widestPart(widths []float64, parts [][]int32) (widest float64) {
	for _, columns := range parts {
		width := 0.0
		for _, column := range columns {
			width += total(widths[column:column+1], smallestGap)
		}
		widest = max(widest, width)
	}
	return widest
}

// tabulars sets some parts of the table, each given by its columns, one below another. The last has the note.
func (t *Table) tabulars(widths []float64, parts [][]int32) string {
	var out bytes.Buffer
	for i, part := range t.parts(parts) {
		part.writeTabulars(&out, part.openTabular(widths, parts[i]))
	}
	body := strings.TrimSuffix(out.String(), nextTabular)
	return body + "{" + t.explainMarks(body) + "}%\n"
}

// nextTabular follows a tabular that is not the last, and so has no note.
const nextTabular = "{}\\par\\medskip\\noindent\n"

// The marks of a table. Escaped text never holds these spellings.
const (
	boldMark         = `\textbf{`
	errorMark        = `\,$\pm$\,`
	differsMark      = `$^\times$`
	inconclusiveMark = `$^?$`
	missingMark      = `\textendash{}`
)

// explainMarks is a note on the marks that some tabulars use.
func (t *Table) explainMarks(tabulars string) string {
	var sentences []string
	for _, mark := range []struct{ spelling, meaning string }{
		{boldMark, "Bold: the best " + markup.EscapeLaTeX(t.bestAmong) + "."},
		{errorMark, `$\pm$~one standard error.`},
		{differsMark, differsMark + "~differs from the published value."},
		{inconclusiveMark, inconclusiveMark + "~too noisy to confirm or refute the published value."},
		{missingMark, missingMark + "~no value."},
	} {
		if strings.Contains(tabulars, mark.spelling) {
			sentences = append(sentences, mark.meaning)
		}
	}
	return strings.Join(sentences, " ")
}

// openTabular gives all that comes before the first row. The table has some of the columns whose widths are given.
func (t *Table) openTabular(widths []float64, columns []int32) []byte {
	var out bytes.Buffer
	out.WriteString(`\reweavefit{\begin{tabular}{`)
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

// writeTabulars writes the rows in tabulars of at most a page each. Near the foot of
// a page, a block of rows begins the next tabular.
func (t *Table) writeTabulars(out *bytes.Buffer, opening []byte) {
	const blockLines = 4
	end := func() {
		out.WriteString("\\bottomrule\n")
		if t.Quick {
			fmt.Fprintf(out, "\\multicolumn{%d}{l}{\\emph{Quick run}} \\\\\n", len(t.Columns))
		}
		out.WriteString(`\end{tabular}}` + nextTabular)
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
	if e.Text == missing {
		return missingMark
	}
	text := breakable(e.Text)
	if e.Bold {
		text = boldMark + text + "}"
	}
	if e.Error != "" {
		text += errorMark + e.Error
	}
	if e.Differs {
		text += differsMark
	}
	if e.Inconclusive {
		text += inconclusiveMark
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

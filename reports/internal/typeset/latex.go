package typeset

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views/words"
)

// Only LaTeX knows how wide a table's column is. So the file holds a layout for each of a few widths, and
// LaTeX takes the first that has room. Most tables are narrow, and need only one.

// layoutWidths are those of a journal's column, of an article's page and of a landscape page, in ems of the
// smallest type.
var layoutWidths = []float64{26, 43, 90}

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
	const needs = `% Needs \usepackage{booktabs}. With \usepackage{graphicx}, a wide table is split less.`
	quick := words.If(t.Quick, "% "+words.QuickRun+"\n")
	body := t.layouts()
	return fmt.Appendf(nil, "%s%s\n\\noindent{%s%s%s}\n", quick, needs, markup.DeclareLetters(body), fitCommand, body)
}

// layouts gives the table for each width that splits it into fewer parts, each but the narrowest under a test of
// the line's width.
func (t *Table) layouts() (body string) {
	const choice = "\\ifdim\\linewidth>\\ifdefined\\resizebox.75\\fi\\dimexpr%.0fpt\\relax\n%s\\else\n%s\\fi\n"
	shown := cmp.Or(t.unmarked, t).measured()
	shown.Quick = t.Quick
	widths := layoutWidths
	if t.Rows > measuredRows {
		widths = widths[1:2] // an article's is enough for a table that nobody will print
	}
	fewest := 0 // parts so far
	for _, width := range widths {
		parts := shown.split(smallestGap, width)
		widest := slices.Max(list.Map(parts, func(part *Table) float64 { return total(part.Columns, smallestGap) }))
		if body == "" {
			body = t.stack(parts)
		} else if len(parts) < fewest {
			body = fmt.Sprintf(choice, smallestEm*widest, t.stack(parts), body)
		}
		fewest = len(parts)
	}
	return body
}

// stack sets some parts of the table one below another. The last has the note.
func (t *Table) stack(parts []*Table) string {
	body := strings.TrimSuffix(strings.Join(list.Map(parts, (*Table).tabulars), ""), nextTabular)
	return body + "{" + t.explainMarks(body) + "}%\n"
}

// nextTabular follows a tabular that is not the last, and so has no note.
const nextTabular = "{}\\par\\medskip\\noindent\n"

// inLaTeX has marks that escaped text never holds. Nor does it hold missingMark.
var inLaTeX = notation{breakable, `\textbf{`, "}", `\,$\pm$\,`, "", `$^\times$`, `$^?$`}

const missingMark = `\textendash{}`

// explainMarks is a note on the marks that some tabulars use.
func (t *Table) explainMarks(tabulars string) string {
	explain := func(mark, meaning string) string { return words.If(strings.Contains(tabulars, mark), meaning) }
	return words.Join(" ",
		explain(inLaTeX.bold, "Bold: the best "+markup.EscapeLaTeX(t.bestAmong)+"."),
		explain(inLaTeX.error, `$\pm$~one standard error.`),
		explain(inLaTeX.differs, inLaTeX.differs+"~differs from the published value."),
		explain(inLaTeX.inconclusive, inLaTeX.inconclusive+"~too noisy to confirm or refute the published value."),
		explain(missingMark, missingMark+"~no value."))
}

// opening gives all of a tabular that comes before the first row.
func (t *Table) opening() string {
	kinds := list.Map(t.Columns, func(c Column) string {
		return cmp.Or(words.If(c.width >= widestText, fmt.Sprintf("p{%gem}", widestText)), words.If(c.Numeric, "r"), "l")
	})
	text := `\reweavefit{\begin{tabular}{` + strings.Join(kinds, "") + "}\n\\toprule\n"
	if groups := t.groups(); groups != nil {
		end := 0
		rules := list.Map(groups, func(g Entry) string {
			end += g.Span
			return words.If(g.Text != "", fmt.Sprintf(`\cmidrule(lr){%d-%d}`, end-g.Span+1, end))
		})
		text += latexRow(groups) + strings.Join(rules, "") + "\n"
	}
	return text + latexRow(t.across(func(c Column) Entry { return Entry{Text: c.Heading} })) + "\\midrule\n"
}

// tabulars sets the rows in tabulars of at most a page each. Near the foot of a page, a block of rows begins the next.
func (t *Table) tabulars() string {
	const blockLines, spaceLines = 4, 0.55 // of a usual block, and of the space before it
	quick := fmt.Sprintf("\\multicolumn{%d}{l}{\\emph{Quick run}} \\\\\n", len(t.Columns))
	opening, closing := t.opening(), "\\bottomrule\n"+words.If(t.Quick, quick)+`\end{tabular}}`+nextTabular
	var out strings.Builder
	lines := 0.0
	for i := range t.Rows {
		row := t.row(i)
		height := 1.0 // in lines, once long text is wrapped
		for _, e := range row {
			if isLong(e.Text) {
				height = max(height, math.Ceil(textWidth(e.Text)/widestText))
			}
		}
		switch {
		case lines == 0:
		case lines+height > mostLines, t.Opens(i) && lines+blockLines > mostLines && t.Rows-i > blockLines:
			out.WriteString(closing + opening)
			lines = 0
		case t.Opens(i):
			out.WriteString("\\addlinespace\n")
			lines += spaceLines
		}
		out.WriteString(latexRow(row))
		lines += height
	}
	return opening + out.String() + closing
}

func latexRow(row []Entry) string {
	cells := list.Map(row, func(e Entry) string {
		switch {
		case e.Span > 0:
			return fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, e.Span, markup.EscapeLaTeX(e.Text))
		case e.Text == missing:
			return missingMark
		}
		return inLaTeX.spell(e)
	})
	return strings.Join(cells, " & ") + " \\\\\n"
}

// breakable escapes text. If that will be wrapped, it sets it ragged right and lets a line end within
// a long word, such as an address.
func breakable(text string) string {
	if !isLong(text) {
		return markup.EscapeLaTeX(text)
	}
	return `\rightskip=0pt plus 1fil\relax ` + markup.EscapeLaTeX(wordPiece.ReplaceAllString(text, "$0\u200b"))
}

// wordPiece matches as much of a long word as should stay on one line. A zero-width space lets the line end after it.
var wordPiece = regexp.MustCompile(`\S{14}\pM*`)

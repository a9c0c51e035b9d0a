package reports

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/words"
)

// value renders a named number, and keeps it for values.json and values.tex.
func (r *Renderer) value(ctx context.Context, cell *pipelines.Cell, view *views.Value, s *Section) error {
	n, err := view.Evaluate(ctx, r.run)
	s.Values = []Value{{cell.ID, n}}
	return cmp.Or(err, s.render("value", object{"Name": cell.ID, "Number": n, "Source": r.source(cell)}))
}

const valuesFile = "values.json"

// A valueEntry is what values.json holds under a value's name.
type valueEntry struct {
	Value         *float64 `json:"value"`
	StandardError *float64 `json:"standard_error"`
	Text          string   `json:"text"`
	Quick         bool     `json:"quick,omitempty"`
	Earlier       bool     `json:"earlier,omitempty"`
}

// valuesPreamble defines \reweave{NAME}. A name may hold digits and hyphens, which that of a command may not.
//
// Each value is defined under NOTEBOOK/NAME, and its bare name as a reference to that. A name that gets two
// different definitions becomes an error where it is used, so the order in which files are read never matters.
const valuesPreamble = `% \reweave{NOTEBOOK/NAME} gives a value, and \reweave{NOTEBOOK/NAME.error} its standard error.
% \reweave{NAME} does the same, if only one of the notebooks defines that name.
\providecommand{\reweave}[1]{\ifcsname reweave:#1\endcsname\csname reweave:#1\endcsname
  \else\PackageError{reweave}{There is no value #1}{}\fi}%
\def\reweavedefine#1#2{\def\reweavenew{#2}%
  \ifcsname reweave:#1\endcsname\expandafter\ifx\csname reweave:#1\endcsname\reweavenew\else
    \def\reweavenew{\PackageError{reweave}{Two notebooks define #1.\MessageBreak
      Give them different names, and write NOTEBOOK/NAME}{}}\fi\fi
  \expandafter\let\csname reweave:#1\endcsname\reweavenew}%
`

// specialInLaTeX matches the characters of a notebook's name that \reweave could not take.
var specialInLaTeX = regexp.MustCompile(`[\\{}%#~^\pC]`)

// valueFiles makes values.json and values.tex, if the notebook has values.
func valueFiles(r *record) map[string][]byte {
	const quick = "% " + words.QuickRun + "\n\\PackageWarningNoLine{reweave}{The values come from a quick run}\n"
	latex := []string{words.If(r.Quick, quick), valuesPreamble}
	entries := map[string]valueEntry{}
	for _, s := range r.Sections {
		for _, v := range s.Values {
			entries[v.Name] = valueEntry{v.Mean, v.Error, v.Text, r.Quick, s.Earlier}
			latex = append(latex,
				words.If(s.Earlier, "\\PackageWarningNoLine{reweave}{The value "+v.Name+" is from an earlier run}\n"),
				defineValue(r.Name, v.Name, v.Text),
				words.If(v.Error != nil, defineValue(r.Name, v.Name+".error", v.ErrorText)))
		}
	}
	if len(entries) == 0 {
		return map[string][]byte{}
	}
	return map[string][]byte{valuesFile: encodeJSON(entries), "values.tex": []byte(strings.Join(latex, ""))}
}

func defineValue(notebook, name, text string) string {
	text = markup.EscapeLaTeX(text)
	// The box lets a minus sign, which is set as mathematics, stand within a formula too.
	if !strings.Contains(text, " ") {
		text = `\mbox{` + text + "}"
	}
	full := specialInLaTeX.ReplaceAllString(notebook, "-") + "/" + name
	return fmt.Sprintf("\\reweavedefine{%s}{{%s}}%%\n\\reweavedefine{%s}{\\reweave{%[1]s}}%%\n",
		full, markup.DeclareLetters(text)+text, name)
}

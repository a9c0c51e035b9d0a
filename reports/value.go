package reports

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/internal/markup"
	"github.com/reweave/reweave/views"
	"github.com/reweave/reweave/views/words"
)

// value renders a named number, and keeps it for values.json and values.tex.
func (r *Renderer) value(ctx context.Context, cell *pipelines.Cell, view *views.Value, s *Section) error {
	number, err := view.Evaluate(ctx, r.run)
	if err != nil {
		return err
	}
	s.Values = []Value{{
		Name: cell.ID, Text: number.Text, ErrorText: number.ErrorText, Mean: number.Mean, Error: number.Error,
	}}
	return render(s, "value", map[string]any{"Name": cell.ID, "Number": number, "Source": r.source(cell)})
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
const valuesPreamble = `% \reweave{NAME} gives a value, and \reweave{NAME.error} its standard error.
\providecommand{\reweave}[1]{\ifcsname reweave:#1\endcsname\csname reweave:#1\endcsname
  \else\PackageError{reweave}{There is no value #1}{}\fi}
`

// valueFiles makes values.json and values.tex, if the notebook has values.
func valueFiles(r *record) map[string][]byte {
	var latex bytes.Buffer
	if r.Quick {
		fmt.Fprintf(&latex, "%% %s\n\\PackageWarningNoLine{reweave}{The values come from a quick run}\n", words.QuickRun)
	}
	latex.WriteString(valuesPreamble)
	entries := map[string]valueEntry{}
	for _, s := range r.Sections {
		for _, v := range s.Values {
			entries[v.Name] = valueEntry{v.Mean, v.Error, v.Text, r.Quick, s.Earlier}
			if s.Earlier {
				fmt.Fprintf(&latex, "\\PackageWarningNoLine{reweave}{The value %s is from an earlier run}\n", v.Name)
			}
			defineValue(&latex, v.Name, v.Text)
			if v.Error != nil {
				defineValue(&latex, v.Name+".error", v.ErrorText)
			}
		}
	}
	if len(entries) == 0 {
		return map[string][]byte{}
	}
	return map[string][]byte{valuesFile: encodeJSON(entries), "values.tex": latex.Bytes()}
}

func defineValue(latex *bytes.Buffer, name, text string) {
	text = markup.EscapeLaTeX(text)
	// The box lets a minus sign, which is set as mathematics, stand within a formula too.
	if !strings.Contains(text, " ") {
		text = `\mbox{` + text + "}"
	}
	text = markup.DeclareLetters(text) + text
	fmt.Fprintf(latex, "\\expandafter\\def\\csname reweave:%s\\endcsname{{%s}}\n", name, text)
}

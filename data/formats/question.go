package formats

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// Question is the error for a file that cannot be read without an option.
type Question struct {
	// Problem names the file, the cause and, if there is one, the line.
	Problem string
	// Columns describes every column, if the question is about columns. It was taken from so many Rows,
	// which are all that the file has unless it is large.
	Columns []Column
	Rows    int
	// Answers are the readings that can be spelt out.
	Answers []Answer
	// Open names the options to fill in for any other reading, as a notebook spells them.
	Open []string
	// Advice mentions further options, each as in `weight` (--weight).
	Advice string
}

// Column describes a column of a file.
type Column struct {
	// Number counts from 1. An option may call the column by it, or by its Heading if it has one.
	Number int
	// Type is number, date or text.
	Heading, Type string
	// Distinct counts its different values, of which Example is the first.
	Distinct int
	Example  string
}

// Answer is one way to read a file.
type Answer struct {
	// Meaning says what it assumes, as in "it is a matrix".
	Meaning string
	// Kind is the kind of value to read, if it is not the one that was asked for.
	Kind data.Kind
	// With are the options to add to those that were given.
	With Options
}

func newQuestion(problem string, a *reading.Ambiguity, asked data.Kind) *Question {
	q := &Question{Problem: problem, Rows: a.Rows, Open: a.Open, Advice: a.Advice}
	for _, column := range a.Columns {
		q.Columns = append(q.Columns, Column(column))
	}
	for _, answer := range a.Answers {
		if answer.Kind == asked {
			answer.Kind = ""
		}
		q.Answers = append(q.Answers, Answer{answer.Meaning, answer.Kind, Options(answer.With)})
	}
	return q
}

// Error spells the answers as a notebook's parameters.
func (q *Question) Error() string { return q.Explain(parameters) }

func parameters(kind data.Kind, settings []Setting) string {
	var parameters []string
	if kind != "" {
		parameters = append(parameters, "kind: "+string(kind))
	}
	for _, setting := range settings {
		value := setting.Value
		if !plainInYAML().MatchString(value) || strings.EqualFold(value, "null") {
			value = strconv.Quote(value)
		}
		parameters = append(parameters, setting.Name+": "+value)
	}
	return "with: {" + strings.Join(parameters, ", ") + "}"
}

// Explain sets out the question. The function spells how to read the file with more settings, and as another kind
// unless that is empty.
func (q *Question) Explain(spellReading func(data.Kind, []Setting) string) string {
	var text strings.Builder
	text.WriteString(q.Problem + "\n")
	blank, fillIn := "NAME", "Fill in the name"
	if q.Columns != nil {
		blank, fillIn = "COLUMN", "Fill in a heading or a number for each COLUMN"
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "    column\theading\ttype\tdistinct in %s\texample\n", spell.Count(q.Rows, "row"))
		for _, c := range q.Columns {
			fmt.Fprintf(table, "    %d\t%s\t%s\t%d\t%s\n",
				c.Number, printable(c.Heading), c.Type, c.Distinct, printable(c.Example))
		}
		table.Flush()
	}
	for _, a := range q.Answers {
		condition := "To read it"
		if a.Meaning != "" {
			condition = "If " + a.Meaning
		}
		fmt.Fprintf(&text, "%s:\n    %s\n", condition, spellReading(a.Kind, a.With.Settings()))
	}
	var blanks []Setting
	for _, option := range q.Open {
		blanks = append(blanks, Setting{option, blank})
	}
	if blanks != nil {
		if q.Answers != nil {
			fillIn = "Otherwise f" + fillIn[1:]
		}
		fmt.Fprintf(&text, "%s:\n    %s\n", fillIn, spellReading("", blanks))
	}
	return strings.TrimSpace(text.String() + q.Advice)
}

// plainInYAML matches the values that a notebook can spell without quotes, but for null.
var plainInYAML = reading.Pattern(`^-?[\pL\d_][\pL\d_-]*$`)

// control matches the characters that a terminal would obey.
var control = reading.Pattern(`\p{Cc}`)

// printable cuts a cell short, and makes it safe to print.
func printable(text string) string {
	shown := fmt.Sprintf("%.60s", text)
	if len(shown) < len(text) {
		shown += "…"
	}
	return control().ReplaceAllString(shown, " ")
}

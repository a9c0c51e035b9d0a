package views

import (
	"cmp"
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// A Value is one number of the results, which prose, captions and claims quote as {{NAME}}.
type Value struct {
	Value string `required:"true" doc:"The name by which text quotes it, as {{NAME}}."`
	tidy.Selection
	Measure string `required:"true" doc:"The column to take the mean of. A column of text gives its text."`
	Digits  *int   `min:"0" max:"15" doc:"How many decimals to show. The default follows the standard error."`
	DropNaN bool   `name:"drop_nan" doc:"Leaves out the results that give no number. Otherwise they leave it without a value."`
}

// ID is the value's name.
func (v *Value) ID() string { return v.Value }

// Check implements [tidy.View].
func (v *Value) Check(n *tidy.Notebook) {
	if strings.Contains(v.Value, ".") {
		n.Fail(v.At("value"), "the name of a value holds no '.', since {{NAME.error}} quotes its standard error")
	}
	if scope := n.Open(&v.Selection, "value"); scope != nil {
		scope.Columns(v.At("measure"))
		scope.RefuseLooseAxis(v.At("where"), nil, "")
	}
}

// A Number is an evaluated value.
type Number struct {
	Mean, Error     *float64 // nil if there is none
	Text, ErrorText string   // as they are quoted
	Note            string   // what the mean is of, or why there is none
}

const noNumber = "no value"

// Evaluate reads the value's results, once for all that quote it.
func (v *Value) Evaluate(ctx context.Context, run *tidy.Run) (Number, error) {
	selected, err := run.Read(ctx, &v.Selection)
	if err != nil {
		return Number{}, err
	}
	return data.Derive(&run.Memo, v, func() Number { return v.number(run, selected) }), nil
}

// number averages a value's rows, and says what the mean is over or why there is none.
func (v *Value) number(run *tidy.Run, selected tidy.Rows) Number {
	none := Number{Text: noNumber, ErrorText: noNumber, Note: strings.Join(selected.Notes(), " ")}
	g := selected.Cases()
	switch {
	case table.HasValue(selected.Column(tidy.Why)):
		return Number{Text: words.Unavailable, ErrorText: words.Unavailable, Note: none.Note}
	case none.Note != "":
		return none
	case selected.IsText(v.Measure):
		none.Text = cmp.Or(g.SharedText(v.Measure).Texts[0], noNumber)
		return none
	}
	evidence := g.Evidence(v.Measure, v.DropNaN)[0]
	e := evidence.Estimate()
	if e.N == 0 || evidence.Blank > 0 && !v.DropNaN {
		none.Note = words.Sentence(cmp.Or(evidence.String(), "no result gave a number")) +
			words.If(e.N > 0, " To take the mean of the rest, write drop_nan: true.")
		return none
	}

	decimals := v.decimals(e.Mean, e.Error)
	n := Number{Mean: verdict.Finite(e.Mean), Error: verdict.Finite(e.Error), Text: words.Fixed(e.Mean, decimals)}
	n.ErrorText = cmp.Or(words.Fixed(e.Error, decimals), noNumber)
	repeats := words.Count(e.N, "repeat") + ", with a standard error of " + n.ErrorText
	over := words.Join(" and ", run.Labels.Names(v.Average), words.If(e.N > 1, repeats))
	if note := words.Join("; ", words.If(over != "", "the mean over "+over), evidence.String()); note != "" {
		n.Note = words.Sentence(note)
	}
	return n
}

// decimals follows the notebook, or else shows two digits of the error, or else four of the number.
func (v *Value) decimals(mean, standardError float64) int {
	switch {
	case v.Digits != nil:
		return *v.Digits
	case words.HasError(mean, standardError):
		return words.Decimals(standardError, 2)
	case mean == math.Trunc(mean):
		return 0
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(mean, 'e', 3, 64), 64)
	_, fraction, _ := strings.Cut(strconv.FormatFloat(rounded, 'f', -1, 64), ".")
	return max(len(fraction), min(words.Decimals(mean, 4), 1))
}

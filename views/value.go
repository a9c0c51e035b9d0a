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
	"github.com/reweave/reweave/yamltree"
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
		v.Fail("value", "the name of a value holds no '.', since {{NAME.error}} quotes its standard error")
	}
	n.Select(&v.Selection)
	v.Require(tidy.AsColumn, v.At("measure"))
	v.RefuseAveraging(v.At("where"), nil, "")
}

// A Number is an evaluated value.
type Number struct {
	Mean, Error     *float64 // nil if there is none
	Text, ErrorText string   // as they are quoted
	Note            string   // what the mean is of, or why there is none
}

const noNumber = "no value"

// Evaluate reads the value's results, once for all that quote it.
func (v *Value) Evaluate(ctx context.Context, run *tidy.Run) (n Number, err error) {
	defer yamltree.Catch(&err)
	return data.Derive(&run.Memo, v, func() Number { return v.number(run, run.Read(ctx, &v.Selection)) }), nil
}

// number averages a value's rows, and says what the mean is over or why there is none.
func (v *Value) number(run *tidy.Run, selected tidy.Rows) Number {
	n := Number{Text: noNumber, ErrorText: noNumber, Note: strings.Join(selected.Notes(), " ")}
	g := selected.Cases()
	switch {
	case table.HasValue(selected.Column(tidy.Why)):
		n.Text, n.ErrorText = words.Unavailable, words.Unavailable
		return n
	case n.Note != "":
		return n
	case selected.IsText(v.Measure):
		n.Text = cmp.Or(g.SharedText(v.Measure).Texts[0], noNumber)
		return n
	}
	evidence := g.Evidence(v.Measure, v.DropNaN)[0]
	e, caveats := evidence.Estimate(), evidence.Caveats.String()
	if e.N == 0 || evidence.Blank > 0 && !v.DropNaN {
		n.Note = words.Sentence(cmp.Or(caveats, "no result gave a number")) +
			words.If(e.N > 0, " To take the mean of the rest, write drop_nan: true.")
		return n
	}

	decimals := *cmp.Or(v.Digits, new(decimalsOf(e)))
	n.Mean, n.Error = verdict.Finite(e.Mean), verdict.Finite(e.Error)
	n.Text, n.ErrorText = words.Fixed(e.Mean, decimals), cmp.Or(words.Fixed(e.Error, decimals), noNumber)
	repeats := words.Count(e.N, "repeat") + ", with a standard error of " + n.ErrorText
	over := words.Join(" and ", run.Names(v.Average), words.If(e.N > 1, repeats))
	n.Note = words.Sentence(words.Join("; ", words.If(over != "", "the mean over "+over), caveats))
	return n
}

// decimalsOf shows two digits of the error, or else up to four of the number.
func decimalsOf(e verdict.Estimate) int {
	switch {
	case words.HasError(e.Mean, e.Error):
		return words.Decimals(e.Error, 2)
	case e.Mean == math.Trunc(e.Mean):
		return 0
	}
	decimals := words.Decimals(e.Mean, 4)
	text := strconv.FormatFloat(e.Mean, 'f', decimals, 64)
	zeros := len(text) - len(strings.TrimRight(text, "0"))
	return max(decimals-zeros, min(decimals, 1))
}

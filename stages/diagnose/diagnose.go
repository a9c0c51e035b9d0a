// Package diagnose is the stage that says what some cascades show: nothing beyond chance,
// pairs that go together, or timing that fits spreading. In Go, call [posterior.Diagnose].
package diagnose

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/score"
	"github.com/reweave/reweave/stages/score/posterior"
)

// Params are the parameters of [Stage].
type Params struct {
	Untimed string `doc:"Whether arrivals with no time count, or are dropped first." oneof:"keep,drop"`
}

type inputs struct {
	Cascades *data.Cascades `doc:"Which nodes each cascade reached, and when."`
	Scores   *data.Scores   `optional:"true" doc:"Scores made from them, which fill the column meaning."`
}

// Stage gives one row: the answer, its evidence, and its words.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Table]{
	Name:     "diagnose",
	Doc:      "Says whether cascades show chance, association or spreading, by comparing them with shuffled copies.",
	Defaults: Params{Untimed: "keep"},
	Check: func(Params, stages.Kinds) (stages.Traits, error) {
		return stages.Traits{Columns: []string{"answer", "company", "timing", "finding", "reason", "advice", "meaning"}}, nil
	},
	Run: run,
})

func run(env *stages.Env, p Params, in inputs) (*data.Table, error) {
	if p.Untimed == "drop" {
		in.Cascades = score.Timed(in.Cascades)
	}
	d, err := posterior.Diagnose(env.Context, in.Cascades, env.Threads)
	meaning := ""
	if in.Scores != nil {
		meaning = in.Scores.Meaning
	}
	return table.New(
		data.Texts("answer", string(d.Answer)),
		data.Numbers("company", d.Company),
		data.Numbers("timing", d.Timing),
		data.Texts("finding", d.Finding),
		data.Texts("reason", d.Reason),
		data.Texts("advice", d.Advice),
		data.Texts("meaning", meaning),
	), err
}

// Package backbone is the stage that keeps the significant links of a weighted
// one-mode network. Start with [Filter]. A projection has sharper tests of
// its own, in the package project, which shares the corrections of [Threshold].
package backbone

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Params say which links are significant.
type Params struct {
	Alpha      float64 `doc:"The significance level." min:"0" max:"1"`
	Correction string  `doc:"How to allow for testing every link. With none it is the filter as first published." oneof:"fdr,holm,bonferroni,none"`
}

var defaults = Params{Alpha: 0.05, Correction: "fdr"}

type inputs struct {
	Network data.OneMode `doc:"A weighted network, or scores."`
}

// Stage keeps every node, and gives each link that stays its p-value.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Network]{
	Name:     "backbone",
	Doc:      "Keeps the significant links of a weighted one-mode network, by the disparity filter.",
	Defaults: defaults,
	Check: func(p Params, _ stages.Kinds) (stages.Traits, error) {
		if p.Alpha == 0 {
			return stages.Traits{}, stages.Blame("alpha", "must be above 0")
		}
		return stages.Traits{}, nil
	},
	Run: run,
})

var validate = stages.Validator(defaults)

// Filter keeps every node, and the links whose [Disparity] passes the [Threshold].
// The result has their p-values. Fields of p that are zero take their defaults.
func Filter(network *data.Network, p Params) (*data.Network, error) {
	if err := validate(&p); err != nil {
		return nil, err
	}
	return run(new(stages.Env), p, inputs{network})
}

func run(env *stages.Env, p Params, in inputs) (*data.Network, error) {
	network := in.Network.Network()
	pValues, otherEnds, err := disparity(network)
	if err != nil {
		return nil, err
	}
	// Each end of a link is a test, and has a rank of its own.
	var outcomes []Outcome
	for _, pValue := range slices.Concat(pValues, otherEnds) {
		if pValue <= p.Alpha {
			outcomes = append(outcomes, Outcome{P: pValue, Tests: 1})
		}
	}
	threshold := Threshold(outcomes, 2*len(pValues), p.Alpha, p.Correction)

	tested := graphs.ViewOf(network)
	tested.PValues = pValues
	kept := tested.Filter(func(e int32) bool { return pValues[e] <= threshold }).Graph().(*data.Network)
	env.Notef("the backbone keeps %d of the %d links, at `alpha: %g` with `correction: %s`",
		kept.Links.Len(), len(pValues), p.Alpha, p.Correction)
	if kept.Links.Len() == 0 && len(outcomes) > 0 {
		uncorrected := graphs.Where(len(pValues), func(e int32) bool { return pValues[e] <= p.Alpha })
		env.Notef("`correction: none` would keep %d, but it also keeps up to %.2g%% of links with random weights",
			len(uncorrected), min(200*p.Alpha, 100))
	}
	return kept, nil
}

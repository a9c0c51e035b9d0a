// Package backbone is the stage that keeps the significant links of a weighted
// one-mode network. Start with [Disparity]. A projection has sharper tests of
// its own, in the package project.
package backbone

import (
	"errors"
	"fmt"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/significance"
)

// Params are the parameters of [Stage].
type Params struct {
	Alpha      float64 `doc:"The significance level." min:"0" max:"1"`
	Correction string  `doc:"How to allow for testing every link. With none it is the filter as first published." oneof:"fdr,holm,bonferroni,none"`
}

type inputs struct {
	Network data.OneMode `doc:"A weighted network, or scores."`
}

// Stage keeps every node, and gives each link that stays its p-value.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Network]{
	Name:     "backbone",
	Doc:      "Keeps the significant links of a weighted one-mode network, by the disparity filter.",
	Defaults: Params{Alpha: 0.05, Correction: "fdr"},
	Check: func(p Params, _ stages.Kinds) (stages.Traits, error) {
		if p.Alpha == 0 {
			return stages.Traits{}, stages.Blame("alpha", "must be above 0")
		}
		return stages.Traits{}, nil
	},
	Run: run,
})

func run(env *stages.Env, p Params, in inputs) (*data.Network, error) {
	network := in.Network.Network()
	pValues, err := Disparity(network)
	if err != nil {
		return nil, err
	}
	var outcomes []significance.Outcome
	for _, pValue := range pValues {
		if pValue <= p.Alpha {
			outcomes = append(outcomes, significance.Outcome{P: pValue, Tests: 1})
		}
	}
	// A link has two chances to pass, one at each end.
	threshold := significance.Threshold(outcomes, 2*len(pValues), p.Alpha, p.Correction)

	kept := &data.Network{Nodes: network.Nodes, Directed: network.Directed, PValues: []float64{}}
	for e, pValue := range pValues {
		if pValue <= threshold {
			kept.Links.From = append(kept.Links.From, network.Links.From[e])
			kept.Links.To = append(kept.Links.To, network.Links.To[e])
			kept.Links.Weights = append(kept.Links.Weights, network.Links.Weights[e])
			kept.PValues = append(kept.PValues, pValue)
		}
	}
	env.Notef("the backbone keeps %d of the %d links, at `alpha: %g` with `correction: %s`",
		kept.Links.Len(), len(pValues), p.Alpha, p.Correction)
	if kept.Links.Len() == 0 && len(outcomes) > 0 {
		env.Notef("`correction: none` would keep %d, but it also keeps up to %.2g%% of links with random weights",
			len(outcomes), min(200*p.Alpha, 100))
	}
	return kept, nil
}

// Disparity gives each link's p-value under the disparity filter (Serrano,
// Boguñá and Vespignani, 2009). If a node's strength s were divided at random
// among its k links, one of them would weigh at least w with the probability
//
//	p = (1 − w/s)^(k − 1)
//
// A link takes the lower p of its two ends. A directed link is compared with
// those that leave its source, and with those that enter its target.
func Disparity(network *data.Network) ([]float64, error) {
	links := network.Links
	if links.Weights == nil && links.Len() > 0 {
		return nil, errors.New("the disparity filter compares weights, and this network has none")
	}
	leaving := make([]end, network.Nodes.Len())
	entering := leaving
	if network.Directed {
		entering = make([]end, network.Nodes.Len())
	}
	for e, w := range links.Weights {
		if w < 0 || math.IsNaN(w) || math.IsInf(w, 0) {
			return nil, fmt.Errorf("the link between %q and %q weighs %g, but weights must be 0 or more",
				network.Nodes.Label(int(links.From[e])), network.Nodes.Label(int(links.To[e])), w)
		}
		leaving[links.From[e]].add(w)
		entering[links.To[e]].add(w)
	}
	pValues := make([]float64, links.Len())
	for e, w := range links.Weights {
		pValues[e] = min(leaving[links.From[e]].pValue(w), entering[links.To[e]].pValue(w))
	}
	return pValues, nil
}

// end is the links at one node. Those that weigh 0 do not count.
type end struct{ degree, strength float64 }

func (e *end) add(weight float64) {
	if weight > 0 {
		e.degree++
		e.strength += weight
	}
}

func (e end) pValue(weight float64) float64 {
	if weight == 0 {
		return 1
	}
	return math.Pow((e.strength-weight)/e.strength, e.degree-1) // a whole power is the same on every processor
}

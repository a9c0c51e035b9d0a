package score

import (
	"errors"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/score/posterior"
)

// Params are the parameters of [Stage].
type Params struct {
	Method   string `doc:"The posterior over links (bayes), lagged counts that predict who comes next (forecast), whichever of those suits the cascades (auto), or a similarity index: common neighbours, Jaccard, resource allocation or Leicht–Holme–Newman, with t for the temporal form. A network takes ra by default, and also Adamic–Adar, Salton or preferential attachment." oneof:"auto,bayes,forecast,cn,jac,ra,lhn,tcn,tjac,tra,tlhn,aa,salton,pa"`
	Kernel   string `doc:"How a temporal index weighs a gap of Δ hops: 1/Δ², 1/|Δ|, 1/Δ, or 1 for one hop only." oneof:"inverse-square,inverse,signed,one-step"`
	Directed bool   `doc:"Score each direction of a link by itself."`
	Edges    int    `doc:"Keep only this many pairs, best first; 0 sets no number." min:"0" max:"10000000" unseeded:"true"`
	Best     bool   `doc:"Without edges, keep a default number of pairs, best first: none if cascades show nothing beyond chance, as many as bayes or forecast learns, or for an index 5 for each node and at most a million." unseeded:"true"`
	Untimed  string `doc:"Whether arrivals with no time count, or are dropped before scoring." oneof:"keep,drop"`
}

// isIndex says whether the method is a similarity index.
func (p Params) isIndex() bool {
	return p.Method != posterior.Auto && p.Method != posterior.Bayes && p.Method != posterior.Forecast
}

type inputs struct {
	Cascades *data.Cascades `optional:"true" doc:"Which nodes each cascade reached, and when."`
	Network  *data.Network  `optional:"true" doc:"A network, whose missing links are to be predicted."`
}

var defaults = Params{Method: posterior.Auto, Kernel: "inverse-square", Untimed: "keep"}

// Stage scores pairs by any method.
var Stage = stages.New(stages.Spec[Params, inputs, *data.Scores]{
	Name:     "score",
	Doc:      "Scores pairs of nodes by how likely cascades, or a network's other links, make a link between them.",
	Defaults: defaults,
	Check: func(p Params, in stages.Kinds) (stages.Traits, error) {
		switch {
		case len(in) != 1:
			return stages.Traits{}, errors.New("give one input: cascades or a network")
		case in["network"] != "":
			return stages.Traits{Transient: true}, checkNetwork(p)
		case slices.Contains([]string{"aa", "salton", "pa"}, p.Method):
			return stages.Traits{}, stages.Blame("method", "%s needs a network, and not cascades", p.Method)
		}
		return stages.Traits{Random: !p.isIndex(), Transient: p.isIndex()}, nil
	},
	Run: run,
})

// The default number of pairs for an index.
const (
	bestPerNode = 5
	bestAtMost  = 1_000_000
)

func run(env *stages.Env, p Params, in inputs) (*data.Scores, error) {
	if in.Network != nil {
		return runNetwork(env, p, in.Network)
	}
	return runCascades(env, p, in.Cascades)
}

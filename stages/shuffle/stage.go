package shuffle

import (
	"cmp"
	"errors"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Params are the parameters of [Stage].
type Params struct {
	Keep string `doc:"What a two-mode network with whole weights keeps: each node's total weight, as suits counts, or its degree, as suits ratings." oneof:"totals,degrees"`
}

type inputs struct {
	Network  data.Graph     `optional:"true" doc:"A one-mode network, which keeps its degrees and nearly its strengths, or a two-mode network, which keeps its margins."`
	Cascades *data.Cascades `optional:"true" doc:"Cascades, which keep their sizes and times and each node's activity."`
}

// Stage returns a value of the kind that it is given.
var Stage = stages.New(stages.Spec[Params, inputs, data.Value]{
	Name:     "shuffle",
	Doc:      "Makes a random copy of a network or of cascades, as a null model.",
	Defaults: Params{Keep: "totals"},
	Check: func(_ Params, in stages.Kinds) (stages.Traits, error) {
		if len(in) != 1 {
			return stages.Traits{}, errors.New("give one input: a network or cascades")
		}
		return stages.Traits{Random: true, Output: cmp.Or(in["network"], in["cascades"])}, nil
	},
	Run: run,
})

func run(env *stages.Env, p Params, in inputs) (data.Value, error) {
	var copied data.Graph
	var err error
	switch network := in.Network.(type) {
	case *data.Network:
		copied, err = Network(env.Context, network, env.Seed)
	case *data.TwoMode:
		copied, err = shuffleTwoMode(env, p, network)
	default:
		return Cascades(env.Context, in.Cascades, env.Seed)
	}
	if err == nil {
		before, after := graphs.ViewOf(in.Network), graphs.ViewOf(copied)
		env.Notef("%.0f%% of the links moved or changed weight, and the nodes' strengths changed by %.0f%% in all",
			100*movedShare(before, after), 100*strengthChange(before, after))
	}
	return copied, err
}

func shuffleTwoMode(env *stages.Env, p Params, network *data.TwoMode) (*data.TwoMode, error) {
	if p.Keep != "degrees" && slices.ContainsFunc(network.Links.Weights, func(w float64) bool { return w != 1 }) {
		shuffled, err := Counts(network, env.Seed)
		if !errors.Is(err, ErrNotCounts) {
			return shuffled, err
		}
		env.Notef("%v, so the copy keeps the degrees, the totals of the first set, and nearly those of the second", err)
	}
	return TwoMode(env.Context, network, env.Seed)
}

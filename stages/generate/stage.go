package generate

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

const (
	barabasiAlbert = "barabasi-albert"
	wattsStrogatz  = "watts-strogatz"
	plantedTwoMode = "planted-two-mode"
)

// Params are the parameters of the generate stage.
type Params struct {
	Model      string  `doc:"The model to draw from." oneof:"barabasi-albert,watts-strogatz,planted-two-mode"`
	Nodes      int     `doc:"The number of nodes of a one-mode network." min:"3"`
	MeanDegree int     `doc:"The mean degree of a one-mode network, an even number." min:"2"`
	Rewire     float64 `doc:"For watts-strogatz, the probability that a link of the ring moves its far end." min:"0" max:"1"`
	Groups     []int   `doc:"For planted-two-mode, the size of each group on each side." min:"1"`
	P          float64 `doc:"For planted-two-mode, the probability of a link within a group, before any move." min:"0" max:"1"`
	Mu         float64 `doc:"For planted-two-mode, the share of links that stay within their group." min:"0" max:"1"`
}

var defaults = Params{
	Model: barabasiAlbert, Nodes: 500, MeanDegree: 10, Rewire: 0.1,
	Groups: []int{10, 14, 18, 22}, P: 0.5, Mu: 0.9,
}

// Stage draws a network from a model.
var Stage = stages.New(stages.Spec[Params, struct{}, data.Graph]{
	Name:     "generate",
	Doc:      "Draws a scale-free network, a small-world network, or a two-mode network with planted groups.",
	Defaults: defaults,
	Check:    check,
	Run:      run,
})

func check(p Params, _ stages.Kinds) (stages.Traits, error) {
	planted := p.Model == plantedTwoMode
	for _, param := range []struct {
		name    string
		ignored bool
	}{
		{"nodes", planted && p.Nodes != defaults.Nodes},
		{"mean_degree", planted && p.MeanDegree != defaults.MeanDegree},
		{"rewire", planted && p.Rewire != defaults.Rewire},
		{"groups", !planted && !slices.Equal(p.Groups, defaults.Groups)},
		{"p", !planted && p.P != defaults.P},
		{"mu", !planted && p.Mu != defaults.Mu},
	} {
		if param.ignored {
			return stages.Traits{}, stages.Blame(param.name, "has no meaning for the model %s", p.Model)
		}
	}
	if planted {
		_, err := checkPlanted(p.Groups, p.P, p.Mu)
		return stages.Traits{Random: true, Output: data.KindTwoMode}, err
	}
	return stages.Traits{Random: true, Output: data.KindNetwork}, checkSize(p.Nodes, p.MeanDegree)
}

func run(env *stages.Env, p Params, _ struct{}) (data.Graph, error) {
	switch p.Model {
	case plantedTwoMode:
		return PlantedTwoMode(p.Groups, p.P, p.Mu, env.Seed)
	case wattsStrogatz:
		return WattsStrogatz(p.Nodes, p.MeanDegree, p.Rewire, env.Seed)
	}
	return BarabasiAlbert(p.Nodes, p.MeanDegree, env.Seed)
}

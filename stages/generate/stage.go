// Package generate draws synthetic networks: scale-free and small-world ones,
// and benchmarks with planted groups. Each model is one function, and stage.go lists them.
package generate

import (
	"reflect"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Params are the parameters of [Stage].
type Params struct {
	Model      string  `doc:"The model to draw from." oneof:"barabasi-albert,watts-strogatz,planted-two-mode,lfr,blocks"`
	Nodes      int     `doc:"The number of nodes of a one-mode network." min:"3"`
	MeanDegree int     `doc:"The mean degree of a one-mode network. For barabasi-albert and watts-strogatz it is even." min:"1"`
	Rewire     float64 `doc:"For watts-strogatz, the probability that a link of the ring moves its far end." min:"0" max:"1"`

	Groups []int   `doc:"For planted-two-mode, the size of each group on each side." min:"1"`
	P      float64 `doc:"For planted-two-mode, the probability of a link within a group, before any move." min:"0" max:"1"`
	Mu     float64 `doc:"For planted-two-mode, the share of links that stay within their group." min:"0" max:"1"`

	Mixing         float64 `doc:"For lfr, the share of links that leave their group (μ). For blocks, the share that fall anywhere, so about mixing × (1 − 1/blocks) leave their group." min:"0" max:"1"`
	Blocks         int     `doc:"For blocks, the number of groups. One gives a random graph." min:"1"`
	MaxDegree      int     `doc:"For lfr, the highest degree." min:"1"`
	MinGroup       int     `doc:"For lfr, the fewest nodes in a group." min:"1"`
	MaxGroup       int     `doc:"For lfr, the most nodes in a group." min:"1"`
	DegreeExponent float64 `doc:"For lfr, the exponent of the degrees' power law." min:"0" max:"10"`
	SizeExponent   float64 `doc:"For lfr, the exponent of the group sizes' power law." min:"0" max:"10"`
}

// Defaults are the parameters that a notebook leaves out.
var Defaults = Params{
	Model: "barabasi-albert", Nodes: 500, MeanDegree: 10, Rewire: 0.1,
	Groups: []int{10, 14, 18, 22}, P: 0.5, Mu: 0.9,
	Mixing: 0.3, Blocks: 4, MaxDegree: 50, MinGroup: 20, MaxGroup: 100, DegreeExponent: 2, SizeExponent: 1,
}

// Stage draws a network from a model.
var Stage = stages.New(stages.Spec[Params, struct{}, data.Graph]{
	Name: "generate",
	Doc: "Draws a scale-free network, a small-world network, or a benchmark with planted groups, " +
		"which its nodes have as the attribute planted.",
	Defaults: Defaults,
	Check:    check,
	Run:      run,
})

func run(env *stages.Env, p Params, _ struct{}) (data.Graph, error) {
	switch p.Model {
	case "watts-strogatz":
		return WattsStrogatz(p.Nodes, p.MeanDegree, p.Rewire, env.Seed)
	case "planted-two-mode":
		return PlantedTwoMode(p.Groups, p.P, p.Mu, env.Seed)
	case "lfr":
		return LFR(p, env.Seed)
	case "blocks":
		return Blocks(p.Nodes, p.Blocks, p.MeanDegree, p.Mixing, env.Seed)
	}
	return BarabasiAlbert(p.Nodes, p.MeanDegree, env.Seed)
}

func check(p Params, _ stages.Kinds) (traits stages.Traits, err error) {
	traits = stages.Traits{Random: true, Output: data.KindNetwork}
	var takes string
	switch p.Model {
	case "planted-two-mode":
		traits.Output = data.KindTwoMode
		takes = "groups, p, mu"
		_, err = checkPlanted(p.Groups, p.P, p.Mu)
	case "lfr":
		takes = "nodes, mean_degree, mixing, max_degree, min_group, max_group, degree_exponent, size_exponent"
		err = checkLFR(p)
	case "blocks":
		takes = "nodes, mean_degree, mixing, blocks"
		_, err = checkBlocks(p.Nodes, p.Blocks, p.MeanDegree, p.Mixing)
	default: // barabasi-albert ignores rewire, so that one cell can sweep both models of the reconstruction paper
		takes = "nodes, mean_degree, rewire"
		err = checkEvenSize(p.Nodes, p.MeanDegree)
	}
	// A parameter of another model would be ignored without a word.
	for _, field := range modelFields {
		value := func(p Params) any { return reflect.ValueOf(p).FieldByIndex(field.Index).Interface() }
		if !slices.Contains(strings.Split(takes, ", "), field.Name) && !reflect.DeepEqual(value(p), value(Defaults)) {
			return traits, stages.Blame(field.Name, "has no meaning for the model %s, which takes %s", p.Model, takes)
		}
	}
	return traits, err
}

// modelFields are the parameters after Model.
var modelFields = stages.Fields(reflect.TypeFor[Params]())[1:]

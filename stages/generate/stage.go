// Package generate draws synthetic networks: scale-free and small-world ones,
// and benchmarks with planted groups. Each model is one function, and the
// table of models in stage.go lists them.
package generate

import (
	"reflect"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

const (
	barabasiAlbert = "barabasi-albert"
	wattsStrogatz  = "watts-strogatz"
	plantedTwoMode = "planted-two-mode"
	lfr            = "lfr"
	blocks         = "blocks"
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
	Model: barabasiAlbert, Nodes: 500, MeanDegree: 10, Rewire: 0.1,
	Groups: []int{10, 14, 18, 22}, P: 0.5, Mu: 0.9,
	Mixing: 0.3, Blocks: 4, MaxDegree: 50, MinGroup: 20, MaxGroup: 100, DegreeExponent: 2, SizeExponent: 1,
}

// Stage draws a network from a model.
var Stage = stages.New(stages.Spec[Params, struct{}, data.Graph]{
	Name:     "generate",
	Doc:      "Draws a scale-free network, a small-world network, or a benchmark with planted groups, which its nodes have as the attribute planted.",
	Defaults: Defaults,
	Check:    check,
	Run: func(env *stages.Env, p Params, _ struct{}) (data.Graph, error) {
		return models[p.Model].draw(p, env.Seed)
	},
})

// model is one way to draw a network.
type model struct {
	kind   data.Kind
	params []string // those that may differ from their defaults
	check  func(Params) error
	draw   func(p Params, seed uint64) (data.Graph, error)
}

var models = map[string]model{
	barabasiAlbert: {
		kind: data.KindNetwork,
		// It ignores rewire, so that one cell can sweep both models of the reconstruction paper.
		params: []string{"nodes", "mean_degree", "rewire"},
		check:  func(p Params) error { return checkEvenSize(p.Nodes, p.MeanDegree) },
		draw:   func(p Params, seed uint64) (data.Graph, error) { return BarabasiAlbert(p.Nodes, p.MeanDegree, seed) },
	},
	wattsStrogatz: {
		kind:   data.KindNetwork,
		params: []string{"nodes", "mean_degree", "rewire"},
		check:  func(p Params) error { return checkEvenSize(p.Nodes, p.MeanDegree) },
		draw: func(p Params, seed uint64) (data.Graph, error) {
			return WattsStrogatz(p.Nodes, p.MeanDegree, p.Rewire, seed)
		},
	},
	plantedTwoMode: {
		kind:   data.KindTwoMode,
		params: []string{"groups", "p", "mu"},
		check: func(p Params) error {
			_, err := checkPlanted(p.Groups, p.P, p.Mu)
			return err
		},
		draw: func(p Params, seed uint64) (data.Graph, error) { return PlantedTwoMode(p.Groups, p.P, p.Mu, seed) },
	},
	lfr: {
		kind: data.KindNetwork,
		params: []string{
			"nodes", "mean_degree", "mixing", "max_degree", "min_group", "max_group", "degree_exponent",
			"size_exponent",
		},
		check: checkLFR,
		draw:  func(p Params, seed uint64) (data.Graph, error) { return LFR(p, seed) },
	},
	blocks: {
		kind:   data.KindNetwork,
		params: []string{"nodes", "mean_degree", "mixing", "blocks"},
		check: func(p Params) error {
			_, err := checkBlocks(p.Nodes, p.Blocks, p.MeanDegree, p.Mixing)
			return err
		},
		draw: func(p Params, seed uint64) (data.Graph, error) {
			return Blocks(p.Nodes, p.Blocks, p.MeanDegree, p.Mixing, seed)
		},
	},
}

var fields = stages.Fields(reflect.TypeFor[Params]())

// check refuses a parameter of another model, which would otherwise be ignored without a word.
func check(p Params, _ stages.Kinds) (stages.Traits, error) {
	m := models[p.Model]
	for _, field := range fields {
		if field.Name == "model" || slices.Contains(m.params, field.Name) {
			continue
		}
		given := reflect.ValueOf(p).FieldByIndex(field.Index).Interface()
		usual := reflect.ValueOf(Defaults).FieldByIndex(field.Index).Interface()
		if !reflect.DeepEqual(given, usual) {
			return stages.Traits{}, stages.Blame(field.Name, "has no meaning for the model %s, which takes %s",
				p.Model, strings.Join(m.params, ", "))
		}
	}
	return stages.Traits{Random: true, Output: m.kind}, m.check(p)
}

package multilevel

import (
	"context"
	"math"

	"github.com/reweave/reweave/data"
)

// Infomap minimises the two-level map equation of Rosvall and Bergstrom (2008).
// It returns each node's module, and the codelength in bits. With f(p) = p log₂ p,
//
//	L = f(Σ_m enter_m) − Σ_m f(enter_m) − Σ_m f(exit_m) + Σ_m f(exit_m + p_m) − Σ_α f(p_α)
//
// where a random walker visits node α at the rate p_α and module m at the rate
// p_m, and crosses the module's border at the rates enter_m and exit_m. With
// teleport the walker also jumps, and its jumps are encoded.
//
// A trial moves nodes and merges modules until nothing moves, then tunes the
// answer by moving single nodes and submodules (Rosvall and Bergstrom, 2010)
// while that gains 0.1%. If no trial beats one module for each connected
// component, that is the answer.
func Infomap(ctx context.Context, network *data.Network, teleport bool, trials Trials) ([]int32, float64, error) {
	g, objective := describe(ctx, network, teleport)
	module, cost, err := trials.best(ctx, g, objective, func(s *search) {
		s.climb(false)
		s.tune(1e-3)
	})
	if err != nil {
		return nil, 0, err
	}
	whole, count := g.pieces(make([]int32, len(module)))
	if undivided := objective.cost(g.total(whole, make([]mass, count))); undivided < cost+negligible {
		module, cost = whole, undivided
	}
	return module, cost / math.Ln2, nil
}

// describe gives the flow on a network, and its map equation.
func describe(ctx context.Context, network *data.Network, teleport bool) (*graph, mapEquation) {
	g := walk(ctx, network, teleport)
	objective := mapEquation{balanced: teleport || !network.Directed}
	for v := range g.nodes {
		objective.entropy -= plogp(g.nodes[v].flow)
	}
	return g, objective
}

package multilevel

import (
	"context"
	"math"
	"slices"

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
	g, goal := describe(ctx, network, teleport)
	module, cost, err := best(ctx, trials, g, func(s *search[mass]) float64 {
		s.goal = new(goal)
		s.moveNodes(g)
		s.climb(false)
		if s.repeats(trials.Seed) {
			return math.Inf(1)
		}
		return tune(s, goal)
	})
	if err != nil {
		return nil, 0, err
	}
	whole := pieces(network, make([]int32, len(module)))
	if undivided := goal.cost(total(g, whole)); undivided < cost+negligible {
		module, cost = whole, undivided
	}
	return module, cost / math.Ln2, nil
}

// describe gives the flow on a network, and its map equation.
func describe(ctx context.Context, network *data.Network, teleport bool) (*graph[mass], mapEquation) {
	g := walk(ctx, network, teleport)
	goal := mapEquation{balanced: teleport || !network.Directed}
	for v := range g.nodes {
		goal.entropy -= plogp(g.nodes[v].flow)
	}
	return g, goal
}

// tune moves single nodes and submodules while that gains 0.1%, and gives the codelength.
func tune(s *search[mass], goal mapEquation) float64 {
	copy(s.modules, total(s.base, s.module)) // free of the rounding on the way here
	cost := goal.cost(s.modules)
	for {
		before := cost
		s.moveNodes(s.base)
		s.climb(true)
		cost = goal.cost(s.modules)
		if before-cost <= 1e-3*before+negligible {
			return cost
		}
	}
}

// total gives the mass of each module.
func total(g *graph[mass], module []int32) []mass {
	totals := make([]mass, slices.Max(module)+1)
	for v, m := range module {
		to, flows := g.links(int32(v))
		inside := 0.0
		for i, w := range to {
			if module[w] == m {
				inside += flows[i]
			}
		}
		totals[m].add(&g.nodes[v], inside/2) // each link is met from both ends
	}
	return totals
}

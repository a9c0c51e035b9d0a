package centrality

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Damping is the chance that the walker of [PageRank] follows a link instead of jumping.
const Damping = 0.85

// PageRank is the share of its time that a random walker spends at each node
// (Brin and Page, 1998). The shares sum to 1, and are proportional to the solution of
//
//	x_i = v_i + d Σ_j x_j w_ji/s_j
//
// where d is the [Damping], w_ji the weight of the link from j to i, and s_j the
// weight that leaves j. A walker that cannot leave a node jumps. A jump ends at
// node i with the chance v_i, which landing gives. If that is nil, all nodes are alike.
func PageRank(ctx context.Context, graph data.Graph, landing []float64) ([]float64, error) {
	const tolerance = 1e-12
	g := graphs.ViewOf(graph)
	if landing == nil {
		landing = slices.Repeat([]float64{1 / float64(g.Len())}, g.Len())
	}
	if len(landing) != g.Len() {
		return nil, fmt.Errorf("landing has %d chances, but the network has %d nodes", len(landing), g.Len())
	}
	steps := stepsInto(g)
	// Gauss–Seidel sweeps, which use each new x at once, converge by a factor of d or better.
	rank := slices.Clone(landing)
	for change := 1.0; change > tolerance && ctx.Err() == nil; {
		change = 0
		for i, x := range landing {
			chances := steps.Weights[steps.Start[i]:steps.Start[i+1]]
			for e, j := range steps.Neighbours(int32(i)) {
				x += chances[e] * rank[j]
			}
			change += math.Abs(x - rank[i])
			rank[i] = x
		}
		progress.Report(ctx, min(max(math.Log(change)/math.Log(tolerance), 0), 1))
	}
	return graphs.Normalise(rank), ctx.Err()
}

// stepsInto lists the links that enter each node, weighted by the chance d w_ji/s_j of taking them.
func stepsInto(g graphs.View) *data.Adjacency {
	leaving := g.Strengths(true, false)
	steps := data.NewAdjacency(g.Len(), g.Flat().Reversed(), !g.Directed)
	if steps.Weights == nil {
		steps.Weights = slices.Repeat([]float64{1}, len(steps.To))
	}
	for e, j := range steps.To {
		if leaving[j] > 0 {
			steps.Weights[e] = Damping * steps.Weights[e] / leaving[j]
		}
	}
	return steps
}

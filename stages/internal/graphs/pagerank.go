package graphs

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
)

// Damping is the chance that the walker of PageRank follows a link instead of jumping.
const Damping = 0.85

// PageRank gives the visit rates of a walker whose jumps end at node i with the chance
// landing_i, or at any node alike if landing is nil. They are proportional to the solution of
//
//	x_i = landing_i + d Σ_j x_j w_ji/s_j
//
// where d is the [Damping], and s_j the weight that leaves j. Gauss–Seidel sweeps, which use
// each new x at once, converge to it by a factor of d or better. If ctx ends, they stop early.
//
// With rescale, each sweep starts from an x that has the solution's total of jumps, which is 1.
// That saves most sweeps in a well-connected network, and changes only the last digits.
// Infomap does without it, since those digits break its ties.
func (v View) PageRank(ctx context.Context, landing []float64, rescale bool) []float64 {
	const tolerance = 1e-12
	if landing == nil {
		landing = slices.Repeat([]float64{1 / float64(v.Len())}, v.Len())
	}
	leaving := v.Strengths(true, false)
	steps := v.stepsInto(leaving)
	rank := slices.Clone(landing)
	for change := 1.0; change > tolerance && ctx.Err() == nil; {
		if rescale {
			divide(rank, jumps(rank, leaving))
		}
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
	return Normalise(rank)
}

// stepsInto lists the links that enter each node, weighted by the chance d w_ji/s_j of taking them.
func (v View) stepsInto(leaving []float64) *data.Adjacency {
	steps := data.NewAdjacency(v.Len(), v.Flat().Reversed(), !v.Directed)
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

// jumps is the rate at which the walker jumps. It always does from a node that no weight leaves.
func jumps(rank, leaving []float64) (total float64) {
	for j, x := range rank {
		if leaving[j] > 0 {
			x *= 1 - Damping
		}
		total += x
	}
	return total
}

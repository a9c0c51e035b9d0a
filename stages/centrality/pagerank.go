package centrality

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
)

// pageRank is the share of its time that a random walker spends at each node
// (Brin and Page, 1998), found by repeating
//
//	p_i = (1 − d + d·stuck)/n + d Σ_j p_j w_ji/s_j
//
// The damping d is 0.85, s_j is the weight that leaves j, and stuck is the
// share of the nodes that none leaves.
func (g view) pageRank(ctx context.Context, threads int) ([]float64, error) {
	const (
		damping   = 0.85
		tolerance = 1e-12
		block     = 4096 // the nodes that a thread takes at a time
	)
	n := g.nodes
	entering := data.NewAdjacency(n, g.links.Reversed(), !g.directed)
	leaving := g.sumAtEnds(g.links, true, !g.directed)
	rank := slices.Repeat([]float64{1 / float64(n)}, n)
	next := make([]float64, n)
	perWeight := make([]float64, n) // p_j/s_j
	for {
		stuck := 0.0
		for j, weight := range leaving {
			if weight > 0 {
				perWeight[j] = rank[j] / weight
			} else {
				stuck += rank[j]
			}
		}
		jump := (1 - damping + float64(damping*stuck)) / float64(n)
		err := parallel.For(ctx, threads, (n+block-1)/block, func(_, b int) {
			for i := b * block; i < min((b+1)*block, n); i++ {
				next[i] = jump + float64(damping*weightedSum(entering, int32(i), perWeight))
			}
		})
		if err != nil {
			return nil, err
		}
		change := 0.0
		for i := range rank {
			change += math.Abs(next[i] - rank[i])
		}
		rank, next = next, rank
		if change < tolerance || math.IsNaN(change) {
			return rank, nil
		}
		progress.Report(ctx, max(0, math.Log(change)/math.Log(tolerance)))
	}
}

// weightedSum is Σ_j w_ij x_j over the neighbours j of i.
func weightedSum(adjacency *data.Adjacency, i int32, x []float64) float64 {
	sum := 0.0
	if adjacency.Weights == nil {
		for _, j := range adjacency.Neighbours(i) {
			sum += x[j]
		}
		return sum
	}
	weights := adjacency.Weights[adjacency.Start[i]:]
	for e, j := range adjacency.Neighbours(i) {
		sum += float64(weights[e] * x[j])
	}
	return sum
}

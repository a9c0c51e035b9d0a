// Package centrality measures the place of each node in a network. Each measure
// is a function, such as [Degree] or [PageRank], and [Of] finds one by its name.
//
// Every measure gives one number for each node. In a two-mode network the
// nodes of the second set follow those of the first.
package centrality

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Names lists the measures that [Of] knows.
var Names = []string{"degree", "in_degree", "out_degree", "strength", "pagerank", "betweenness", "core"}

// Of gives the measure of that name. The result does not depend on the number of threads.
func Of(ctx context.Context, name string, graph data.Graph, threads int) ([]float64, error) {
	switch name {
	case "degree":
		return Degree(graph), nil
	case "in_degree":
		return InDegree(graph), nil
	case "out_degree":
		return OutDegree(graph), nil
	case "strength":
		return Strength(graph), nil
	case "pagerank":
		return PageRank(ctx, graph)
	case "betweenness":
		return Betweenness(ctx, graph, Sample{}, threads)
	case "core":
		return Core(graph), nil
	}
	return nil, fmt.Errorf("unknown node measure %q; %s", name, spell.Hint(name, Names))
}

// Degree counts the links at each node, whichever way they point (Freeman, 1978).
// With a_ij = 1 if a link leads from i to j, and 0 otherwise:
//
//	k_i = Σ_j a_ij            in an undirected network
//	k_i = Σ_j (a_ij + a_ji)   in a directed one
func Degree(graph data.Graph) []float64 {
	return graphs.ViewOf(graph).Unweighted().Strengths(true, true)
}

// InDegree counts the links that enter each node, Σ_j a_ji. In an undirected network it is [Degree].
func InDegree(graph data.Graph) []float64 {
	return graphs.ViewOf(graph).Unweighted().Strengths(false, true)
}

// OutDegree counts the links that leave each node, Σ_j a_ij. In an undirected network it is [Degree].
func OutDegree(graph data.Graph) []float64 {
	return graphs.ViewOf(graph).Unweighted().Strengths(true, false)
}

// Strength is [Degree] with the weight w_ij of each link in place of a_ij
// (Barrat, Barthélemy, Pastor-Satorras and Vespignani, 2004).
func Strength(graph data.Graph) []float64 { return graphs.ViewOf(graph).Strengths(true, true) }

// PageRank is the share of its time that a random walker spends at each node (Brin and Page, 1998):
//
//	p_i = (1 − d + d·stuck)/n + d Σ_j p_j w_ji/s_j
//
// The damping d is 0.85, s_j is the weight that leaves j, and stuck is the sum of p
// over the nodes that no weight leaves. From those the walker jumps to any of the n nodes.
func PageRank(ctx context.Context, graph data.Graph) ([]float64, error) {
	rank := graphs.ViewOf(graph).PageRank(ctx, nil, true)
	return rank, ctx.Err()
}

// Package centrality measures the place of each node in a network, for
// evaluate's tables and for the colours and sizes in figures. Start with [Of].
//
// Every measure gives one number for each node. In a two-mode network the
// nodes of the second set follow those of the first.
package centrality

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/spell"
)

// Names lists the measures that [Of] knows.
var Names = []string{"degree", "in_degree", "out_degree", "strength", "pagerank", "betweenness", "core"}

// Of gives the measure of that name. The result does not depend on the number of threads.
func Of(ctx context.Context, name string, graph data.Graph, threads int) ([]float64, error) {
	g := viewOf(graph)
	unweighted := data.Links{From: g.links.From, To: g.links.To}
	switch name {
	case "degree":
		return g.sumAtEnds(unweighted, true, true), nil
	case "in_degree":
		return g.sumAtEnds(unweighted, !g.directed, true), nil
	case "out_degree":
		return g.sumAtEnds(unweighted, true, !g.directed), nil
	case "strength":
		return g.sumAtEnds(g.links, true, true), nil
	case "pagerank":
		return g.pageRank(ctx, threads)
	case "betweenness":
		return Betweenness(ctx, graph, Sample{}, threads)
	case "core":
		return g.core(), nil
	}
	return nil, fmt.Errorf("unknown node measure %q; %s", name, spell.Hint(name, Names))
}

// view is any network as links between the nodes 0 … nodes − 1.
type view struct {
	nodes    int
	links    data.Links
	directed bool
}

func viewOf(graph data.Graph) view {
	if network, ok := graph.(*data.Network); ok {
		return view{nodes: network.Nodes.Len(), links: network.Links, directed: network.Directed}
	}
	twoMode := graph.(*data.TwoMode)
	links := twoMode.Links
	links.To = make([]int32, links.Len())
	for e, j := range twoMode.Links.To {
		links.To[e] = j + int32(twoMode.First.Len())
	}
	return view{nodes: twoMode.First.Len() + twoMode.Second.Len(), links: links}
}

// sumAtEnds adds each link's weight to the node that it leaves, the one that it enters, or both.
func (g view) sumAtEnds(links data.Links, leaving, entering bool) []float64 {
	sums := make([]float64, g.nodes)
	for e := range links.Len() {
		if leaving {
			sums[links.From[e]] += links.Weight(e)
		}
		if entering {
			sums[links.To[e]] += links.Weight(e)
		}
	}
	return sums
}

// core gives each node the largest k for which it lies in a subgraph whose
// degrees are all at least k (Seidman, 1983). Weights and directions are ignored.
//
// For k = 0, 1, 2, … it peels off the nodes that have at most k links left.
// A node is looked at in no more rounds than its degree, so the time is linear.
func (g view) core() []float64 {
	adjacency := data.NewAdjacency(g.nodes, data.Links{From: g.links.From, To: g.links.To}, true)
	degree := make([]int, g.nodes)
	left := make([]int32, g.nodes)
	for i := range int32(g.nodes) {
		degree[i] = adjacency.Degree(i)
		left[i] = i
	}
	core := make([]float64, g.nodes)
	for k := 0; len(left) > 0; k++ {
		var peeled []int32
		kept := left[:0]
		for _, i := range left {
			if degree[i] == k {
				peeled = append(peeled, i)
			} else if degree[i] > k {
				kept = append(kept, i)
			}
		}
		left = kept
		for next := 0; next < len(peeled); next++ {
			core[peeled[next]] = float64(k)
			for _, j := range adjacency.Neighbours(peeled[next]) {
				degree[j]--
				if degree[j] == k {
					peeled = append(peeled, j)
				}
			}
		}
	}
	return core
}

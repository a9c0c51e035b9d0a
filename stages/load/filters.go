package load

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/disjoint"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Unweighted gives every link the weight 1.
func Unweighted[G data.Graph](g G) G { return graphs.ViewOf(g).Unweighted().Graph().(G) }

// MinDegree drops the nodes with fewer than k links, counting both directions.
// It makes one pass, so it is not the k-core. In a two-mode network it looks at the first set alone.
func MinDegree[G data.Graph](g G, k int) G {
	v := graphs.ViewOf(g)
	degree := v.Unweighted().Strengths(true, true)
	return induce(g, func(i int32) bool { return int(degree[i]) >= k || v.TwoMode && int(i) >= v.Offset() })
}

// Giant keeps the (weakly) connected component with the most nodes; of equals, that with the earliest node.
func Giant[G data.Graph](g G) G { return induce(g, giantOf(graphs.ViewOf(g))) }

// giantOf finds the components, and returns the test for the largest.
func giantOf(v graphs.View) func(node int32) bool {
	sets := disjoint.New[int32](v.Len())
	offset := int32(v.Offset())
	for e, from := range v.Links.From {
		sets.Join(from, v.Links.To[e]+offset)
	}
	component := sets.Labels()
	size := make([]int32, v.Len()+1)
	for _, c := range component {
		size[c]++
	}
	giant := int32(slices.Index(size, slices.Max(size)))
	return func(node int32) bool { return component[node] == giant }
}

// induce keeps some nodes, in their order, and the links among them.
func induce[G data.Graph](g G, keep func(node int32) bool) G {
	v := graphs.ViewOf(g)
	offset := int32(v.Offset())
	from := graphs.Where(v.From.Len(), keep)
	to := graphs.Where(v.To.Len(), func(i int32) bool { return keep(i + offset) })
	part := v.Filter(func(e int32) bool { return keep(v.Links.From[e]) && keep(v.Links.To[e]+offset) })
	part.From = renumber(v.From, from, part.Links.From)
	part.To = renumber(v.To, to, part.Links.To)
	return part.Graph().(G)
}

// renumber returns the nodes that are kept, and changes the ends of links to their positions among those.
func renumber(nodes data.Nodes, kept, ends []int32) data.Nodes {
	place := make([]int32, nodes.Len())
	for i, node := range kept {
		place[node] = int32(i)
	}
	for e, node := range ends {
		ends[e] = place[node]
	}
	return nodes.Pick(kept)
}

// Package multilevel finds communities by moving nodes between them, merging
// them into larger nodes, and moving those. Infomap, Leiden and Louvain are all
// this search: an objective prices each move, and the search knows no objective.
//
// Start with louvain.go, leiden.go or infomap.go, and then search.go. A module is a community
// in the making, and a flow is a share of a random walker's steps or, in modularity, of the weight.
// The type M is a mass: the sums over a node or a module that the objective needs.
//
// Every network given to this package must have positive, finite weights.
package multilevel

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/disjoint"
)

// A graph lists each link at both ends, with the flow in both directions
// together: neither objective needs more to price a move.
type graph[M any] struct {
	data.Adjacency
	nodes []M
}

// newGraph lays the given flow on each link. A node's mass is made from the flows that leave and enter it.
func newGraph[M any](network *data.Network, flows []float64, mass func(exit, enter float64) M) *graph[M] {
	makeRoom(len(flows))
	n := network.Nodes.Len()
	links := data.Links{From: network.Links.From, To: network.Links.To, Weights: flows}
	g := &graph[M]{*data.NewAdjacency(n, links, true), make([]M, n)}
	exit, enter := make([]float64, n), make([]float64, n)
	if !network.Directed {
		enter = exit
	}
	for e, flow := range flows {
		if !network.Directed {
			flow /= 2 // half runs each way
		}
		exit[links.From[e]] += flow
		enter[links.To[e]] += flow
	}
	for v := range g.nodes {
		g.nodes[v] = mass(exit[v], enter[v])
	}
	return g
}

func (g *graph[M]) links(v int32) (to []int32, flows []float64) {
	from, end := g.Start[v], g.Start[v+1]
	return g.To[from:end], g.Weights[from:end]
}

// pieces splits each module into its connected parts, and names each after its first node.
func pieces(network *data.Network, module []int32) []int32 {
	pieces := disjoint.New[int32](len(module))
	for e, v := range network.Links.From {
		if w := network.Links.To[e]; module[v] == module[w] {
			pieces.Join(v, w)
		}
	}
	return pieces.Labels()
}

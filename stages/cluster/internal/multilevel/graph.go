// Package multilevel finds communities by moving nodes between them, merging
// them into larger nodes, and moving those. Infomap, Leiden and Louvain are all
// this search: an objective prices each move, and the search knows no objective.
//
// Start with louvain.go, leiden.go or infomap.go, and then search.go. A module is a community
// in the making, and a flow is a share of a random walker's steps or, in modularity, of the weight.
//
// Every network given to this package must have positive, finite weights.
package multilevel

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// A mass is the sums over a node or a module that an objective needs. It
// fills one cache line.
type mass struct {
	flow        float64 // how often a random walker is here
	exit, enter float64 // the flow on the links that leave and arrive
	// Besides along links, a passes a.send × b.receive to b. That is
	// teleportation in the map equation, and the null model in modularity.
	send, receive float64
	length        float64 // the map equation's cache of the module's own terms
	members       int     // nodes of the current level
	_             int
}

// add takes in a node that shares links of the given flow with m.
func (m *mass) add(node *mass, shared float64) {
	m.flow += node.flow
	m.exit += node.exit - shared
	m.enter += node.enter - shared
	m.send += node.send
	m.receive += node.receive
	m.members++
}

// remove undoes add.
func (m *mass) remove(node *mass, shared float64) {
	m.flow -= node.flow
	m.exit -= node.exit - shared
	m.enter -= node.enter - shared
	m.send -= node.send
	m.receive -= node.receive
	m.members--
	if m.members == 0 {
		*m = mass{}
	}
}

// A graph lists each link at both ends, with the flow in both directions
// together: neither objective needs more to price a move.
type graph struct {
	data.Adjacency
	nodes []mass
}

// newGraph lays the given flow on each link, and leaves all of a node's mass
// but exit and enter to the caller.
func newGraph(network *data.Network, flows []float64) *graph {
	makeRoom(len(flows))
	links := data.Links{From: network.Links.From, To: network.Links.To, Weights: flows}
	g := &graph{*data.NewAdjacency(network.Nodes.Len(), links, true), make([]mass, network.Nodes.Len())}
	for v := range g.nodes {
		g.nodes[v].members = 1
	}
	if network.Directed {
		for e, flow := range flows {
			g.nodes[links.From[e]].exit += flow
			g.nodes[links.To[e]].enter += flow
		}
		return g
	}
	for v := range g.nodes {
		_, weights := g.links(int32(v))
		half := graphs.Sum(weights) / 2
		g.nodes[v].exit, g.nodes[v].enter = half, half
	}
	return g
}

func (g *graph) links(v int32) (to []int32, flows []float64) {
	from, end := g.Start[v], g.Start[v+1]
	return g.To[from:end], g.Weights[from:end]
}

// shares gives each link's part of the total weight.
func shares(links data.Links) []float64 {
	makeRoom(links.Len())
	return graphs.Shares(links)
}

// pieces splits each module into its connected parts, and numbers those from 0.
func (g *graph) pieces(module []int32) (piece []int32, count int) {
	piece = make([]int32, len(module))
	for v := range piece {
		piece[v] = -1
	}
	reached := make([]int32, 0, len(module))
	for root := range piece {
		if piece[root] >= 0 {
			continue
		}
		piece[root] = int32(count)
		reached = append(reached[:0], int32(root))
		for i := 0; i < len(reached); i++ {
			for _, w := range g.Neighbours(reached[i]) {
				if piece[w] < 0 && module[w] == module[root] {
					piece[w] = int32(count)
					reached = append(reached, w)
				}
			}
		}
		count++
	}
	return piece, count
}

// total sets totals to the mass of each module, and returns it.
func (g *graph) total(module []int32, totals []mass) []mass {
	clear(totals)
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

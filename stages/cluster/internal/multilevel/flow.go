package multilevel

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// teleportation is τ, the chance that a walker jumps instead of following a link.
const teleportation = 1 - graphs.Damping

// walk gives the flow of a random walker on a network.
//
// With teleport it is that of Rosvall and Bergstrom (2008). A module with n_m of the n nodes then
// exits at τ p_m (n − n_m)/n besides its links, where τ is 1 for a node with no way out.
func walk(ctx context.Context, network *data.Network, teleport bool) *graph[mass] {
	alongLinks := func(exit, enter float64) mass { return mass{flow: enter, exit: exit, enter: enter} }
	if !teleport && !network.Directed {
		return newGraph(network, graphs.Shares(network.Links), alongLinks)
	}
	view := graphs.ViewOf(network)
	strength := view.Strengths(true, false)
	ctx = progress.Part(ctx, 0, 0) // PageRank takes no share of the progress. If ctx ends, the trials report it.
	if !teleport {
		// Unrecorded teleportation to links (Lambiotte and Rosvall, 2012): only the steps along links count as flow.
		rank := view.PageRank(ctx, graphs.Normalise(slices.Clone(strength)), false)
		return newGraph(network, graphs.Normalise(linkFlows(network, rank, strength)), alongLinks)
	}
	rank := view.PageRank(ctx, nil, false)
	g := newGraph(network, linkFlows(network, rank, strength), alongLinks)
	for v, p := range rank {
		jumps := p
		if strength[v] > 0 {
			jumps *= teleportation
		}
		g.nodes[v] = mass{flow: p, exit: p - jumps, send: jumps, receive: 1 / float64(len(rank))}
	}
	return g
}

// linkFlows gives the rate of steps along each link, both ways if it is undirected.
// A node's strength is the weight that leaves it.
func linkFlows(network *data.Network, rank, strength []float64) []float64 {
	links := network.Links
	flows := make([]float64, links.Len())
	for e, from := range links.From {
		weight := graphs.Damping * links.Weight(e)
		flows[e] = rank[from] * (weight / strength[from])
		if to := links.To[e]; !network.Directed {
			flows[e] += rank[to] * (weight / strength[to])
		}
	}
	return flows
}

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
func walk(ctx context.Context, network *data.Network, teleport bool) *graph {
	if teleport {
		return recordedWalk(ctx, network)
	}
	var flows []float64
	if network.Directed {
		// Unrecorded teleportation to links (Lambiotte and Rosvall, 2012):
		// only the steps along links count as flow.
		strength := graphs.ViewOf(network).Strengths(true, false)
		rank := pageRank(ctx, network, graphs.Normalise(slices.Clone(strength)))
		flows = graphs.Normalise(linkFlows(network, rank, strength))
	} else {
		flows = shares(network.Links)
	}
	g := newGraph(network, flows)
	for v := range g.nodes {
		g.nodes[v].flow = g.nodes[v].enter
	}
	return g
}

// recordedWalk is the flow of Rosvall and Bergstrom (2008). A module with n_m
// of the n nodes exits at τ p_m (n − n_m)/n besides its links, where τ is 1 for
// a node with no way out.
func recordedWalk(ctx context.Context, network *data.Network) *graph {
	strength := graphs.ViewOf(network).Strengths(true, false)
	rank := pageRank(ctx, network, nil)
	g := newGraph(network, linkFlows(network, rank, strength))
	for v, p := range rank {
		node := &g.nodes[v]
		node.flow = p
		node.send = p
		node.receive = 1 / float64(len(rank))
		if strength[v] > 0 {
			node.send = teleportation * p
		}
		// Unlike weight, this flow is not the same both ways along a link.
		node.exit = p - node.send
	}
	return g
}

// pageRank takes no share of the progress. If ctx ends, the trials report it.
func pageRank(ctx context.Context, network *data.Network, landing []float64) []float64 {
	makeRoom(network.Links.Len())
	return graphs.ViewOf(network).PageRank(progress.Part(ctx, 0, 0), landing, false)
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

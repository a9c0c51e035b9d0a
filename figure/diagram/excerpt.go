package diagram

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/random"
)

// The most that a network's diagram holds. A web page shows them all, and a picture fewer links.
const (
	maxNodes        = 20_000
	maxLinks        = 100_000
	maxPaintedLinks = 10_000
)

// Excerpt cuts the network down to what can be drawn, with
// a Note that says so. It also lists the nodes that it kept. Prepare does this too.
func (n Network) Excerpt() (part Network, kept []int) {
	kept = indices(len(n.Nodes))
	if len(kept) > maxNodes {
		n.Note = fmt.Sprintf("Showing a well-connected %d of the %d nodes.", maxNodes, len(kept))
		kept = n.graph().densePart()
		n = n.induced(kept)
	}
	if len(n.Links) > maxLinks {
		n.Note += fmt.Sprintf(" Each node's heaviest links are kept: %d of %d.", maxLinks, len(n.Links))
		n.Links = n.heaviest(maxLinks)
	}
	return n, kept
}

// densePart grows a set of maxNodes from the node with most links. It next takes
// the neighbour with the largest share of its links in the set, counting four
// more links against each so that hubs come before leaves. That keeps
// communities whole, where the nodes of highest degree alone would be a tangle.
func (g graph) densePart() []int {
	const steps = 256 // to which shares are rounded
	// waiting[k] lists the nodes whose share has reached k steps. At first all are at 0, with the hubs last.
	var waiting [steps][]int
	waiting[0] = indices(len(g))
	slices.SortStableFunc(waiting[0], func(a, b int) int { return len(g[a]) - len(g[b]) })
	taken := make([]bool, len(g))
	within := make([]int, len(g))
	var chosen []int
	for best := 0; len(chosen) < maxNodes; {
		for len(waiting[best]) == 0 {
			best--
		}
		last := len(waiting[best]) - 1
		v := waiting[best][last]
		waiting[best] = waiting[best][:last]
		if taken[v] {
			continue
		}
		taken[v] = true
		chosen = append(chosen, v)
		for _, u := range g[v] {
			within[u]++
			share := steps * within[u] / (len(g[u]) + 4)
			waiting[share] = append(waiting[share], u)
			best = max(best, share)
		}
	}
	slices.Sort(chosen)
	return chosen
}

// induced keeps the given nodes and the links among them.
func (n Network) induced(nodes []int) Network {
	part := n
	part.Nodes, part.Links = nil, nil
	number := make([]int, len(n.Nodes)) // from 1
	for _, v := range nodes {
		part.Nodes = append(part.Nodes, n.Nodes[v])
		number[v] = len(part.Nodes)
	}
	for _, l := range n.Links {
		if number[l.From] > 0 && number[l.To] > 0 {
			part.Links = append(part.Links, Link{number[l.From] - 1, number[l.To] - 1, l.Weight})
		}
	}
	return part
}

// heaviest chooses at most so many links. It takes every node's heaviest link, then every node's second,
// and so on, so that no node is cut off.
func (n Network) heaviest(most int) []Link {
	if len(n.Links) <= most {
		return n.Links
	}
	order := indices(len(n.Links))
	// Ties are broken at random, or the first nodes would become hubs.
	stream := random.New(1)
	random.Shuffle(&stream, order)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(n.Links[b].Weight, n.Links[a].Weight) })
	rank := make([]int, len(order))
	met := make([]int, len(n.Nodes)) // how many of each node's links have come so far
	for _, i := range order {
		l := n.Links[i]
		rank[i] = min(met[l.From], met[l.To])
		met[l.From]++
		met[l.To]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return rank[a] - rank[b] })
	return list.Map(order[:most], func(i int) Link { return n.Links[i] })
}

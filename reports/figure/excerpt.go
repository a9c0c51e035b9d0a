package figure

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/reweave/reweave/internal/random"
)

// The most that a drawing of a network shows.
const (
	maxNodes = 1000
	maxLinks = 5000
)

// Excerpt merges repeated links, and cuts the network down to what can be
// drawn, with a Note that says so. Render does this too.
func (n Network) Excerpt() Network {
	part := n
	if len(n.Nodes) > maxNodes {
		part = n.induced(n.core())
	}
	part.Links = part.merged()
	if len(n.Nodes) > maxNodes {
		part.Note = fmt.Sprintf("Showing a well-connected %d of the %d nodes.", maxNodes, len(n.Nodes))
	}
	if links := len(part.Links); links > maxLinks {
		part.Links = part.heaviest()
		part.Note += fmt.Sprintf(" Each node's heaviest links are drawn: %d of %d.", maxLinks, links)
	}
	return part
}

// core grows a set of maxNodes from the node with most links. It next takes
// the neighbour with the largest share of its links in the set, counting four
// more links against each so that hubs come before leaves. That keeps
// communities whole, where the nodes of highest degree alone would be a tangle.
func (n Network) core() (chosen []int) {
	near := n.neighbours()
	seeds := indices(len(near))
	slices.SortStableFunc(seeds, func(a, b int) int { return len(near[b]) - len(near[a]) })
	taken, within := make([]bool, len(near)), make([]int, len(near))
	var frontier []int
	for len(chosen) < maxNodes {
		if len(frontier) == 0 {
			for taken[seeds[0]] {
				seeds = seeds[1:]
			}
			frontier = append(frontier, seeds[0])
		}
		best := 0
		for k, v := range frontier {
			if u := frontier[best]; within[v]*(len(near[u])+4) > within[u]*(len(near[v])+4) {
				best = k
			}
		}
		v := frontier[best]
		frontier = slices.Delete(frontier, best, best+1)
		taken[v], chosen = true, append(chosen, v)
		for _, u := range near[v] {
			if within[u]++; within[u] == 1 && !taken[u] && len(frontier) < 20*maxNodes {
				frontier = append(frontier, u)
			}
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

func (n Network) merged() (links []Link) {
	seen := map[[2]int]int{}
	for _, l := range n.Links {
		if !n.Directed && l.From > l.To {
			l.From, l.To = l.To, l.From
		}
		if i, ok := seen[[2]int{l.From, l.To}]; ok {
			links[i].Weight += l.Weight
		} else {
			seen[[2]int{l.From, l.To}] = len(links)
			links = append(links, l)
		}
	}
	return links
}

// heaviest takes every node's heaviest link, then every node's second, and so
// on up to maxLinks, so that no node is cut off.
func (n Network) heaviest() []Link {
	order := indices(len(n.Links))
	// Ties are broken at random, or the first nodes would become hubs.
	stream := random.New(1)
	random.Shuffle(&stream, order)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(n.Links[b].Weight, n.Links[a].Weight) })
	rank, met := make([]int, len(order)), make([]int, len(n.Nodes))
	for _, i := range order {
		l := n.Links[i]
		rank[i] = min(met[l.From], met[l.To])
		met[l.From]++
		met[l.To]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return rank[a] - rank[b] })
	links := make([]Link, maxLinks)
	for k := range links {
		links[k] = n.Links[order[k]]
	}
	return links
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

package girvannewman

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// components is a partition that is split again and again.
type components struct {
	pairs data.Links // each linked pair once, with its share of all weight
	label []int32
	count int32

	// Modularity is a sum over the pairs of nodes that are together, each node with itself included.
	alone float64   // the terms of the nodes with themselves
	gains []float64 // the term of each linked pair, or 0 if that is negative
}

// newComponents starts with all nodes together.
func newComponents(network *data.Network, resolution float64) *components {
	n := network.Nodes.Len()
	shares := graphs.ViewOf(network)
	shares.Links.Weights = graphs.Shares(network.Links)
	c := &components{pairs: shares.Links, label: make([]int32, n), count: 1}
	if network.Directed {
		c.pairs = undirected(n, c.pairs)
	} else {
		resolution /= 4 // each strength counts whole links, of which half run each way
	}
	out, in := shares.Strengths(true, false), shares.Strengths(false, true)
	for v := range n {
		c.alone -= resolution * out[v] * in[v]
	}
	for e, u := range c.pairs.From {
		v := c.pairs.To[e]
		c.gains = append(c.gains, max(0, c.pairs.Weights[e]-resolution*(out[u]*in[v]+in[u]*out[v])))
	}
	return c
}

// undirected joins the links i → j and j → i, in the place of the first.
func undirected(n int, links data.Links) (pairs data.Links) {
	place := make([]int32, n*n) // counted from 1
	for e, u := range links.From {
		v := links.To[e]
		at := &place[int(min(u, v))*n+int(max(u, v))]
		if *at == 0 {
			pairs.Append(u, v, 0)
			*at = int32(pairs.Len())
		}
		pairs.Weights[*at-1] += links.Weights[e]
	}
	return pairs
}

// split makes a new component of some of the nodes of one.
func (c *components) split(nodes []int) {
	for _, v := range nodes {
		c.label[v] = c.count
	}
	c.count++
}

// ceiling bounds the modularity after any further splits. Of the pairs that are
// still together, it counts only those that add to it.
func (c *components) ceiling() float64 {
	ceiling := c.alone
	for e, u := range c.pairs.From {
		if c.label[u] == c.label[c.pairs.To[e]] {
			ceiling += c.gains[e]
		}
	}
	return ceiling
}

package score

import (
	"math/bits"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/vector"
)

// overlap prepares a tiling for the static indices. There K = 1, so a cascade
// has a single level, and its row of the table has a 1 for each node that it reaches.
//
// A cascade is large if it reaches most nodes. For a node that is in most large
// cascades, it is quicker to start from their sum and take away those that
// missed it. Such a node is inverted. So that a cascade can be taken away, it
// has a second row, of minus ones: cascade i has the rows 2i and 2i + 1.
func (g *tiling) overlap(c *data.Cascades) {
	const maxLarge = 1024 // keeps the rounding of a difference far below one cascade's share
	n := c.Nodes.Len()
	isLarge := make([]uint64, c.Len()/64+1) // a bit for each cascade
	g.members = resize(g.members, n*len(isLarge))
	clear(g.members)
	for i := range c.Len() {
		nodes, _ := c.Arrivals(i)
		words := g.members[i/64*n:][:n]
		bit := uint64(1) << (i % 64)
		for _, node := range nodes {
			words[node] |= bit
		}
		usual := int16(unreached)
		if 2*len(nodes) > n && len(g.large) < maxLarge {
			isLarge[i/64] |= bit
			g.large = append(g.large, uint16(2*i))
			usual = 0
		}
		g.fillColumn(i, usual)
		share := 1 / float32(len(nodes))
		g.weights = append(g.weights, share, share)
		g.first = append(g.first, int32(2*i+2))
		g.matrix = append(g.matrix, plusAndMinus...)
	}
	g.start = append(g.start[:0], 0)
	g.terms = g.terms[:0]
	for node := range n {
		g.overlapNode(node, isLarge)
	}
}

// overlapNode corrects the columns where a node is not as usual, and lists its terms.
func (g *tiling) overlapNode(node int, isLarge []uint64) {
	n := len(g.inverted)
	saved := 0 // terms, by inverting
	for w, large := range isLarge {
		in := g.members[w*n+node]
		saved += bits.OnesCount64(in) - bits.OnesCount64(in^large)
		for unusual := in ^ large; unusual != 0; unusual &= unusual - 1 {
			b := bits.TrailingZeros64(unusual)
			g.columns[(64*w+b)*g.width+node] = unreached * int16(large>>b&1)
		}
	}
	g.inverted[node] = saved > 0
	for w, assumed := range isLarge {
		if !g.inverted[node] {
			assumed = 0
		}
		for rest := g.members[w*n+node] ^ assumed; rest != 0; rest &= rest - 1 {
			b := bits.TrailingZeros64(rest)
			g.terms = append(g.terms, uint16(2*(64*w+b))+uint16(assumed>>b&1))
		}
	}
	g.start = append(g.start, int32(len(g.terms)))
}

// plusAndMinus is the matrix of every cascade.
var plusAndMinus = slices.Concat(
	slices.Repeat([]float32{1}, vector.Stride(2)),
	slices.Repeat([]float32{-1}, vector.Stride(2)),
)

package score

import (
	"math/bits"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/vector"
)

// overlap is weigh and place for K = 1, where a cascade is one row of ones.
//
// When most cascades reach most nodes, it is quicker to start from the sum of
// the large cascades and take away those that missed the node. So a cascade
// has a second row, of minus ones, for the nodes that are inverted in this way.
func (g *tiling) overlap(c *data.Cascades) {
	const maxLarge = 1024 // keeps the rounding of a difference far below one cascade's share
	n, m, words := c.Nodes.Len(), c.Len(), c.Len()/64+1
	g.members = resize(g.members, n*words)
	clear(g.members)
	isLarge := make([]uint64, words)
	for i := range m {
		nodes, _ := c.Arrivals(i)
		word, bit := g.members[i/64*n:][:n], uint64(1)<<(i%64)
		for _, node := range nodes {
			word[node] |= bit
		}
		share := 1 / float32(len(nodes))
		g.weights = append(g.weights, share, share)
		usual := int16(-1)
		if 2*len(nodes) > n && len(g.large) < maxLarge {
			isLarge[i/64] |= bit
			g.large, usual = append(g.large, uint16(2*i)), 0
		}
		g.column(i, usual)
		g.first, g.matrix = append(g.first, int32(2*i+2)), append(g.matrix, signs...)
	}

	g.start, g.terms = append(g.start[:0], 0), g.terms[:0]
	for node := range n {
		saved := 0
		for w, large := range isLarge {
			in := g.members[w*n+node]
			saved += bits.OnesCount64(in) - bits.OnesCount64(in^large)
			for unusual := in ^ large; unusual != 0; unusual &= unusual - 1 {
				b := bits.TrailingZeros64(unusual)
				g.columns[(64*w+b)*g.width+node] = -int16(large >> b & 1)
			}
		}
		g.inverted[node] = saved > 0
		for w, missed := range isLarge {
			if !g.inverted[node] {
				missed = 0
			}
			for rest := g.members[w*n+node] ^ missed; rest != 0; rest &= rest - 1 {
				b := bits.TrailingZeros64(rest)
				g.terms = append(g.terms, uint16(2*(64*w+b))+uint16(missed>>b&1))
			}
		}
		g.start = append(g.start, int32(len(g.terms)))
	}
}

// signs is the matrix of a cascade.
var signs = slices.Concat(slices.Repeat([]float32{1}, vector.Stride(2)), slices.Repeat([]float32{-1}, vector.Stride(2)))

package evaluate

import (
	"context"
	"math/bits"

	"github.com/reweave/reweave/data"
)

// Gini is the Gini coefficient of d_ij = c_i + c_j over the pairs that share a
// cascade, where c_i counts the cascades that reach i: the mean of |d − d′|
// over twice the mean of d. It is NaN if no pair shares a cascade.
func Gini(ctx context.Context, c *data.Cascades) (float64, error) {
	byNode := c.ByNode()
	members, pairsWith := make([]nodeSet, c.Len()), make([]int, 2*c.Len()+1)
	partners := make([]uint64, c.Nodes.Len()/64+1)
	var touched []int32
	for i := range int32(c.Nodes.Len()) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		// So far the sets hold only the nodes below i, so each pair is met once.
		touched = touched[:0]
		for _, cascade := range byNode.Neighbours(i) {
			for _, w := range members[cascade] {
				if partners[w.place] == 0 {
					touched = append(touched, w.place)
				}
				partners[w.place] |= w.bits
			}
			members[cascade].add(i)
		}
		withOwn := pairsWith[byNode.Degree(i):]
		for _, place := range touched {
			for ; partners[place] != 0; partners[place] &= partners[place] - 1 {
				withOwn[byNode.Degree(64*place+int32(bits.TrailingZeros64(partners[place])))]++
			}
		}
	}
	var pairs, sum, differences float64
	for d, count := range pairsWith {
		n, x := float64(count), float64(d)
		differences += float64(n * (float64(x*pairs) - sum))
		pairs, sum = pairs+n, sum+float64(n*x)
	}
	return differences / (pairs * sum), nil
}

// nodeSet is a bitset without its empty words.
type nodeSet []nodeWord

type nodeWord struct {
	place int32
	bits  uint64
}

// add takes a node above all those in the set.
func (s *nodeSet) add(node int32) {
	if len(*s) == 0 || (*s)[len(*s)-1].place != node/64 {
		*s = append(*s, nodeWord{place: node / 64})
	}
	(*s)[len(*s)-1].bits |= 1 << (node % 64)
}

package evaluate

import (
	"context"
	"math/bits"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

func measureCascades(env *stages.Env, _ Params, in inputs) (*data.Table, error) {
	count := float64(in.Cascades.Len())
	gini, err := Gini(env.Context, in.Cascades)
	return oneRow(gini, count, float64(len(in.Cascades.Node))/count), err
}

// Gini is the Gini coefficient of d_ij = c_i + c_j over the pairs that share a
// cascade, where c_i counts the cascades that reach i: the mean of |d − d′|
// over twice the mean of d. It is NaN if no pair shares a cascade.
func Gini(ctx context.Context, c *data.Cascades) (float64, error) {
	byNode := c.ByNode()
	members := make([]nodeSet, c.Len())
	pairsWith := make([]int, 2*c.Len()+1)          // the number of pairs with each d
	partners := make([]uint64, c.Nodes.Len()/64+1) // a bit for each node that shares a cascade with i
	var touched []int32                            // the words of partners that are not 0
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
		n := float64(count)
		x := float64(d)
		differences += float64(n * (float64(x*pairs) - sum))
		pairs += n
		sum += float64(n * x)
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

package chance

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
)

// company asks whether the same pairs share cascades more often than in copies. It ignores times.
func (t tester) company(all *data.Cascades) float64 {
	c := t.sample(all, func(cascade int) (int32, bool) {
		return all.Start[cascade], all.Start[cascade+1]-all.Start[cascade] > 1
	})
	if tooFew(c) {
		return math.NaN()
	}
	shared := t.newRecurrence(c, len(c.Node), c.Len(), func(size, _ int) float64 { return 1 / float64(size) })
	return t.excess(shared.of(c.Node, nil), 0, func(stream *random.Stream) float64 {
		return shared.of(otherCompany(c, stream), nil)
	})
}

// otherCompany draws a copy in which cascades of like size have traded nodes. So it keeps the
// sizes of the cascades, each node's activity, and whether a node favours large cascades.
func otherCompany(c *data.Cascades, stream *random.Stream) []int32 {
	const rounds = 6
	nodes := slices.Clone(c.Node)
	members := func(cascade int32) []int32 { return nodes[c.Start[cascade]:c.Start[cascade+1]] }
	marks := make([]bool, c.Nodes.Len())
	order := table.Range(0, c.Len())
	for range rounds {
		sortBy(order, func(cascade int32) float64 { return float64(len(members(cascade))) * (1 + stream.Float64()) })
		for k := 1; k < len(order); k += 2 {
			trade(members(order[k-1]), members(order[k]), marks, stream)
		}
	}
	return nodes
}

// trade deals out afresh the nodes that only one of two cascades has. It is a
// step of the Curveball algorithm. The marks are all false before and after.
func trade(a, b []int32, marks []bool, stream *random.Stream) {
	onlyA := moveUnsharedFirst(a, b, marks)
	onlyB := moveUnsharedFirst(b, a, marks)
	for k := range onlyA {
		if other := k + stream.IntN(onlyA+onlyB-k); other < onlyA {
			a[k], a[other] = a[other], a[k]
		} else {
			a[k], b[other-onlyA] = b[other-onlyA], a[k]
		}
	}
}

// moveUnsharedFirst moves the nodes that the other cascade lacks to the front, and counts them.
func moveUnsharedFirst(nodes, other []int32, marks []bool) (count int) {
	for _, node := range other {
		marks[node] = true
	}
	for k, node := range nodes {
		if !marks[node] {
			nodes[count], nodes[k] = node, nodes[count]
			count++
		}
	}
	for _, node := range other {
		marks[node] = false
	}
	return count
}

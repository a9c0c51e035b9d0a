package assemble

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
)

// Cascades reads the graph as a list of arrivals, in any order and with repeats: each link leads from a cascade to a
// node, and its weight is the time, or NaN if that is unknown. The result does not depend on their order, and has
// each node's earliest known arrival in each cascade.
func (g *Graph) Cascades() *data.Cascades {
	g.Require(data.KindCascades)
	keepsAllNodes := !g.MustFilter()
	g.filter([]string{"cascade", "node", "time"})
	list := g.Links
	if list.Len() == 0 {
		g.Failf("the file lists no arrivals")
	}
	if g.Err != nil {
		return nil
	}
	c := &data.Cascades{
		Nodes: ids.Sorted(*g.Second, list.To, keepsAllNodes),
		Names: ids.Sorted(g.Nodes, list.From, false).IDs,
		Start: []int32{0}, Node: list.To[:0], Time: list.Weights[:0],
	}
	listed := data.NewAdjacency(c.Len(), list, false)
	var arrivals []arrival
	place := make([]int, c.Nodes.Len()) // where each node was last put among the arrivals
	for i := range c.Len() {
		arrivals = arrivals[:0]
		for at := listed.Start[i]; at < listed.Start[i+1]; at++ {
			next := arrival{listed.To[at], listed.Weights[at] + 0} // adding 0 turns -0 into 0
			switch p := place[next.node]; {
			case p >= len(arrivals) || arrivals[p].node != next.node:
				place[next.node] = len(arrivals)
				arrivals = append(arrivals, next)
			case next.time < arrivals[p].time || math.IsNaN(arrivals[p].time):
				arrivals[p] = next
			}
		}
		slices.SortFunc(arrivals, func(x, y arrival) int { return cmp.Or(cmp.Compare(x.time, y.time), int(x.node-y.node)) })
		for _, a := range arrivals {
			c.Node = append(c.Node, a.node)
			c.Time = append(c.Time, a.time)
		}
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	g.Summary.Records = list.Len()
	g.Summary.Merged = list.Len() - len(c.Node)
	g.NoteCount("dropped %s after a node's earliest", g.Summary.Merged, "arrival")
	g.NoteCount("%s with no time", cell.HowMany(c.Time, math.IsNaN), "arrival")
	countSteps(g.Reading, c)
	return c
}

// An arrival says when a cascade reached a node.
type arrival struct {
	node int32
	time float64
}

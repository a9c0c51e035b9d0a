package views

import (
	"cmp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/internal/list"
)

// A graph is a network, a two-mode network or scores. Its nodes are numbered through all its sides.
type graph struct {
	whole    data.Graph
	sides    []data.Nodes
	links    data.Links
	offset   int // of the side where links end
	directed bool
}

func newGraph(value data.Value) graph {
	if v, ok := value.(*data.TwoMode); ok {
		return graph{whole: v, sides: []data.Nodes{v.First, v.Second}, links: v.Links, offset: v.First.Len()}
	}
	v := value.(data.OneMode).Network()
	return graph{whole: v, sides: []data.Nodes{v.Nodes}, links: v.Links, directed: v.Directed}
}

// communities names each node's community, matching nodes by id. A partition of one node set
// colours the side of a two-mode network that has more of its nodes, or else is closer in size.
func (g graph) communities(p *data.Partition) *data.Table {
	community := table.Select(p.Table(), "community")
	// find looks for the nodes of a side among some of the partition's, and counts those that it finds.
	find := func(side data.Nodes, from, to int) (*data.Table, int) {
		own := table.Range(from, to)
		rows := data.Nodes{IDs: p.Nodes.IDs[from:to]}.Find(side)
		return table.Pick(table.Pick(community, own), rows), len(list.Only(rows, func(row int32) bool { return row >= 0 }))
	}
	split := p.Nodes.Len() - p.Second
	first, inFirst := find(g.sides[0], 0, split)
	if len(g.sides) == 1 {
		return first
	}
	second, inSecond := find(g.sides[1], 0, split)
	switch {
	case p.Second > 0:
		second, _ = find(g.sides[1], split, p.Nodes.Len())
	case cmp.Or(inSecond-inFirst, first.Len()-second.Len()) > 0:
		first = table.Blank(first, first.Len())
	default:
		second = table.Blank(second, second.Len())
	}
	return table.Concat(first, second)
}

// attributes has a row for each node, with its attributes and its id.
func (g graph) attributes() *data.Table {
	return table.Concat(list.Map(g.sides, func(side data.Nodes) *data.Table {
		t := table.New(slices.Clip(side.Attributes)...)
		t.Add(data.Texts("id", side.IDs...))
		return t
	})...)
}

// diagram has all the nodes and links, but no colours or sizes yet.
func (g graph) diagram() diagram.Network {
	n := diagram.Network{Directed: g.directed, Links: make([]diagram.Link, g.links.Len())}
	for s, side := range g.sides {
		for i, id := range side.IDs {
			n.Nodes = append(n.Nodes, diagram.Node{ID: id, Name: side.Label(i), Second: s == 1})
		}
	}
	for e := range n.Links {
		from, to := int(g.links.From[e]), g.offset+int(g.links.To[e])
		n.Links[e] = diagram.Link{From: from, To: to, Weight: g.links.Weight(e)}
		n.Nodes[from].Out++
		n.Nodes[to].In++
	}
	return n
}

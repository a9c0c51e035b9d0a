package views

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/views/internal/list"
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
	switch v := value.(type) {
	case *data.TwoMode:
		return graph{whole: v, sides: []data.Nodes{v.First, v.Second}, links: v.Links, offset: v.First.Len()}
	case *data.Scores:
		return newGraph(v.Network())
	}
	v := value.(*data.Network)
	return graph{whole: v, sides: []data.Nodes{v.Nodes}, links: v.Links, directed: v.Directed}
}

// plantedGroups names the planted group of each node, if it has one.
func (g graph) plantedGroups() []string {
	var all []string
	for _, side := range g.sides {
		names := make([]string, side.Len())
		for i, group := range side.Groups {
			names[i] = strconv.Itoa(int(group))
		}
		all = append(all, names...)
	}
	return all
}

// communities names each node's community, matching nodes by id. A partition of one node set
// colours the side of a two-mode network that has more of its nodes, or else is closer in size.
func (g graph) communities(p *data.Partition) []string {
	community := p.Table().Column("community")
	named := func(side data.Nodes, from, to int) []string {
		names := make([]string, side.Len())
		for node, i := range (data.Nodes{IDs: p.Nodes.IDs[from:to]}).Find(side) {
			if i >= 0 {
				names[node] = community.Text(from + int(i))
			}
		}
		return names
	}
	split := p.Nodes.Len() - p.Second
	first := named(g.sides[0], 0, split)
	switch {
	case len(g.sides) == 1:
		return first
	case p.Second > 0:
		return append(first, named(g.sides[1], split, p.Nodes.Len())...)
	}
	second := named(g.sides[1], 0, split)
	if cmp.Or(countNamed(second)-countNamed(first), len(first)-len(second)) > 0 {
		clear(first)
	} else {
		clear(second)
	}
	return append(first, second...)
}

// countNamed counts the names that are not empty.
func countNamed(names []string) int {
	return len(list.Without(names, func(name string) bool { return name == "" }))
}

// ids lists the nodes' ids.
func (g graph) ids() *data.Column {
	var ids []string
	for _, side := range g.sides {
		ids = append(ids, side.IDs...)
	}
	return new(data.Texts("id", ids...))
}

// attributes has a row for each node, with its attributes and then its id.
func (g graph) attributes() *data.Table {
	var sides []*data.Table
	for _, side := range g.sides {
		t := new(data.Table)
		t.Add(side.Attributes...)
		t.Add(data.Texts("id", side.IDs...))
		sides = append(sides, t)
	}
	return table.Concat(sides...)
}

// picture keeps the top heaviest links, or all if top is 0.
func (g graph) picture(top int) diagram.Network {
	n := diagram.Network{Directed: g.directed, Links: make([]diagram.Link, g.links.Len())}
	for s, side := range g.sides {
		for i := range side.Len() {
			node := diagram.Node{ID: side.IDs[i], Name: side.Label(i), Second: s == 1}
			n.Nodes = append(n.Nodes, node)
		}
	}
	for e := range n.Links {
		n.Links[e] = diagram.Link{
			From:   int(g.links.From[e]),
			To:     g.offset + int(g.links.To[e]),
			Weight: g.links.Weight(e),
		}
		n.Nodes[n.Links[e].From].Out++
		n.Nodes[n.Links[e].To].In++
	}
	if top > 0 && top < len(n.Links) {
		slices.SortStableFunc(n.Links, func(a, b diagram.Link) int { return cmp.Compare(b.Weight, a.Weight) })
		n.Links = n.Links[:top]
	}
	return n
}

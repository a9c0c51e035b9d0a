package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/spell"
)

// A bipartition divides the nodes of a network into two sets. If no link stays within a set, the network is two-mode.
type bipartition struct {
	// attribute is the one that tells the sets apart, or nil if they are the sources and the targets of links.
	attribute *data.Column
	inSecond  []bool
	within    int // how many links stay within a set
}

// divide returns the bipartition that has these nodes in its second set.
func (g *Graph) divide(attribute *data.Column, inSecond []bool) bipartition {
	m := bipartition{attribute: attribute, inSecond: inSecond}
	for e, from := range g.Links.From {
		m.within += portable.OneIf(inSecond[from] == inSecond[g.Links.To[e]])
	}
	return m
}

// byEnds divides the nodes into the targets of links and the rest.
func (g *Graph) byEnds() bipartition {
	isTarget := make([]bool, g.Nodes.Len())
	for _, to := range g.Links.To {
		isTarget[to] = true
	}
	return g.divide(nil, isTarget)
}

// byAttribute divides the nodes by the attribute that networkx calls bipartite, and igraph type, if it has two values.
// The set with the later value is the second. If there is no such attribute, the result is empty.
func (g *Graph) byAttribute() bipartition {
	attribute := cmp.Or(attributeNamed(g.Nodes, "bipartite"), attributeNamed(g.Nodes, "type"), new(data.Column))
	texts := cell.Texts(attribute)
	values := slices.CompactFunc(slices.Sorted(slices.Values(texts)), strings.EqualFold)
	if len(values) != 2 {
		return bipartition{}
	}
	return g.divide(attribute, list.Map(texts, func(text string) bool { return strings.EqualFold(text, values[1]) }))
}

// isDeclared tells whether every link joins two sets that are marked by 0 and 1, or false and true, as programs do.
func (m bipartition) isDeclared() bool {
	isMark := func(text string) bool { return text != "" && cell.IsBit(text) }
	return m.attribute != nil && m.within == 0 && cell.All(cell.Texts(m.attribute), isMark)
}

// split divides one set of nodes into two: by an attribute if every link joins
// its two values, and otherwise into sources and targets. If neither will do, it asks.
func (g *Graph) split() {
	marked := g.byAttribute()
	m := marked
	if m.attribute == nil || m.within > 0 {
		m = g.byEnds()
	}
	if m.within > 0 {
		g.Fail(g.askAboutModes(marked))
		return
	}
	if m.isDeclared() { // so the attribute says no more than the two sets do
		g.Nodes.Attributes = table.Without(table.New(g.Nodes.Attributes...), m.attribute.Name).Columns
	}
	var sets [2][]int32
	place := make([]int32, g.Nodes.Len())
	for i, second := range m.inSecond {
		set := &sets[portable.OneIf(second)]
		place[i] = int32(len(*set))
		*set = append(*set, int32(i))
	}
	for e, from := range g.Links.From {
		to := g.Links.To[e]
		if m.inSecond[from] {
			from, to = to, from
		}
		g.Links.From[e], g.Links.To[e] = place[from], place[to]
	}
	g.Nodes, g.Second = g.Nodes.Pick(sets[0]), new(g.Nodes.Pick(sets[1]))
}

// askAboutModes is the question for a network that does not fall into two sets.
func (g *Graph) askAboutModes(marked bipartition) error {
	question := reading.Ask("this is not a two-mode network: some nodes are both sources and targets, " +
		"and no node attribute bipartite or type tells two sets apart")
	if marked.attribute != nil {
		name := marked.attribute.Name
		question.Problem = fmt.Sprintf("this is not a two-mode network: in %d of %s, both nodes have the same %q",
			marked.within, spell.Count(g.Links.Len(), "link"), name)
		question.If("only the links between the two sets count",
			reading.Options{Keep: "source_" + name + " != target_" + name})
	}
	return question.IfKind(data.KindNetwork, "", reading.Options{})
}

// attributeNamed returns an attribute by its name in any letter case, or nil.
func attributeNamed(nodes data.Nodes, name string) *data.Column {
	for _, c := range nodes.Attributes {
		if strings.EqualFold(c.Name, name) {
			return &c
		}
	}
	return nil
}

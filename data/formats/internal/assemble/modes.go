package assemble

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// twoValued finds the node attribute that may mark the two sets of a two-mode network:
// networkx calls it bipartite, and igraph type. It must have two values, and the set
// with the later one is the second. If there is no such attribute, inSecond is nil.
func (g *Graph) twoValued() (attribute int, inSecond []bool) {
	attribute = attributeNamed(g.Nodes, "bipartite")
	if attribute < 0 {
		attribute = attributeNamed(g.Nodes, "type")
	}
	if attribute < 0 {
		return -1, nil
	}
	modes := textsOf(&g.Nodes.Attributes[attribute])
	for i, mode := range modes {
		modes[i] = strings.ToLower(mode)
	}
	values := slices.Compact(slices.Sorted(slices.Values(modes)))
	if len(values) != 2 {
		return -1, nil
	}
	inSecond = make([]bool, len(modes))
	for i, mode := range modes {
		inSecond[i] = mode == values[1]
	}
	return attribute, inSecond
}

// linksWithin counts the links whose ends are in the same set.
func (g *Graph) linksWithin(inSecond []bool) int {
	n := 0
	for e, from := range g.Links.From {
		if inSecond[from] == inSecond[g.Links.To[e]] {
			n++
		}
	}
	return n
}

// modes is like twoValued, but every link must join the two sets.
func (g *Graph) modes() (attribute int, inSecond []bool) {
	attribute, inSecond = g.twoValued()
	if inSecond == nil || g.linksWithin(inSecond) > 0 {
		return -1, nil
	}
	return attribute, inSecond
}

// askAboutModes is the question for a network that does not fall into two sets. A node is both a source and a target.
func (g *Graph) askAboutModes(node int) error {
	question := reading.Ask("this is not a two-mode network: ")
	if attribute, inSecond := g.twoValued(); inSecond == nil {
		question.Problem += "node " + spell.Quote(g.Nodes.Label(node)) + " is both a source and a target, " +
			"and no node attribute bipartite or type tells two sets apart"
	} else {
		name := g.Nodes.Attributes[attribute].Name
		question.Problem += fmt.Sprintf("in %d of %s, both nodes have the same %s",
			g.linksWithin(inSecond), spell.Count(g.Links.Len(), "link"), spell.Quote(name))
		question.If("only the links between the two sets count", reading.Options{Keep: "source_" + name + " != target_" + name})
	}
	return question.IfKind(data.KindNetwork, "", reading.Options{})
}

// declaresModes tells whether the two sets are marked by 0 and 1, or by false and true, as programs mark them.
func (g *Graph) declaresModes() bool {
	attribute, inSecond := g.modes()
	if inSecond == nil {
		return false
	}
	mode := g.Nodes.Attributes[attribute].Text(0)
	return !cell.IsUnknown(mode) && cell.IsBit(mode)
}

// attributeNamed returns the position of an attribute, in any letter case, or -1.
func attributeNamed(nodes data.Nodes, name string) int {
	return slices.IndexFunc(nodes.Attributes, func(c data.Column) bool { return strings.EqualFold(c.Name, name) })
}

func textsOf(c *data.Column) []string {
	texts := make([]string, c.Len())
	for row := range texts {
		if !c.Missing(row) {
			texts[row] = c.Text(row)
		}
	}
	return texts
}

package assemble

import (
	"cmp"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/table"
)

// FilterLinks applies the option keep to the links, unless it was applied to a file's rows.
// The expression knows their source, target and weight, and any further columns that have a row for each link.
func (g *Graph) FilterLinks(further ...data.Column) {
	g.filter([]string{"source", "target", "weight"}, further...)
}

// filter takes the three names by which the expression calls the two ends and the weight.
// The attribute party of the end source is called source_party.
func (g *Graph) filter(names []string, further ...data.Column) {
	if !g.MustFilter() {
		return
	}
	weights := g.Links.Weights
	if weights == nil {
		weights = ones(g.Links.Len())
	}
	t := table.New(append(further, data.Numbers(names[2], weights...))...)
	for end, nodes := range []data.Nodes{g.Nodes, *cmp.Or(g.Second, &g.Nodes)} {
		if g.HasSerialIDs {
			nodes = ids.Named(nodes)
		}
		index := [][]int32{g.Links.From, g.Links.To}[end]
		t.Add(data.Column{Name: names[end], IsText: true, Texts: nodes.IDs, Index: index})
		for _, attribute := range nodes.Attributes {
			attribute.Name = names[end] + "_" + attribute.Name
			if strings.Contains(g.Keep, attribute.Name) { // or else its copy would be wasted
				t.Add(attribute.Pick(index))
			}
		}
	}
	kept := g.Filter(t.Len(), t.Names(), func(i int) data.Column { return t.Columns[i] })
	g.Retain(func(e int) bool { return kept[e] })
}

package assemble

import (
	"cmp"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
)

// Filter applies the option keep to the links, unless it was applied to a file's rows.
// The expression knows their source, target and weight, and any further columns that have a row for each link.
func (g *Graph) Filter(r *reading.Reading, further ...data.Column) error {
	return g.filter(r, []string{"source", "target", "weight"}, further...)
}

// filter calls the two ends and the weight by three names. An attribute of an end goes by both names, as source_party.
func (g *Graph) filter(r *reading.Reading, names []string, further ...data.Column) error {
	if !r.MustFilter() {
		return nil
	}
	weights := g.Links.Weights
	if weights == nil {
		weights = ones(g.Links.Len())
	}
	t := table.New(append(further, data.Numbers(names[2], weights...))...)
	for end, nodes := range []data.Nodes{g.Nodes, *cmp.Or(g.Second, &g.Nodes)} {
		if g.Serial {
			nodes = ids.Named(nodes)
		}
		index := [][]int32{g.Links.From, g.Links.To}[end]
		t.Add(data.Column{Name: names[end], IsText: true, Texts: nodes.IDs, Index: index})
		for _, attribute := range nodes.Attributes {
			attribute.Name = names[end] + "_" + attribute.Name
			if strings.Contains(r.Keep, attribute.Name) { // or else its copy would be wasted
				t.Add(attribute.Pick(index))
			}
		}
	}
	kept, err := r.Filter(t.Len(), t.Names(), func(i int) data.Column { return t.Columns[i] })
	if err == nil {
		g.Keep(func(e int) bool { return kept[e] })
	}
	return err
}

package assemble

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/spell"
)

// Partition groups the nodes that have the same class, and names each group by it.
// The last nodes, as many as second, are the second set of a two-mode network.
func Partition(nodes data.Nodes, second int, classes []string) *data.Partition {
	var distinct ids.Set
	p := data.NewPartition(nodes, list.Map(classes, distinct.Number))
	p.Second = second
	names := make([]string, distinct.Len())
	for i, community := range p.Community {
		if names[community] == "" {
			names[community] = strings.Clone(classes[i])
		}
	}
	if !slices.Equal(names, data.Numbered(len(names)).IDs) { // or else the numbers say it all
		p.Names = names
	}
	return p
}

// partition groups a graph's nodes by one of their attributes.
func (g *Graph) partition() data.Value {
	second := *cmp.Or(g.Second, new(data.Nodes))
	nodes := table.ConcatNodes(g.Nodes, second)
	attributes := table.New(nodes.Attributes...)
	name := cmp.Or(g.Community, "community")
	attribute := attributeNamed(nodes, name)
	if nodes.Attributes == nil {
		g.Failf("the nodes have no attribute %q", name)
	}
	if attribute == nil {
		g.Fail(reading.AskWhich("the nodes have no attribute "+spell.Quote(name)+", but these", "community",
			attributes.Names(), func(name string) reading.Options { return reading.Options{Community: name} }))
		return nil
	}
	classes := cell.Texts(attribute)
	if i := slices.Index(classes, ""); i >= 0 {
		g.Failf("node %s has no attribute %q", spell.Quote(nodes.Label(i)), name)
	}
	nodes.Attributes = table.Without(attributes, attribute.Name).Columns
	g.Summary.Records = nodes.Len()
	return Partition(nodes, second.Len(), classes)
}

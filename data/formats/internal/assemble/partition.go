package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/spell"
)

// Partition groups the nodes that have the same class, and names each group by it.
// So many of the last nodes are the second set of a two-mode network.
func Partition(nodes data.Nodes, second int, classes []string) *data.Partition {
	var distinct ids.Set
	labels := make([]int32, nodes.Len())
	for i, class := range classes {
		labels[i] = distinct.Number(class)
	}
	p := data.NewPartition(nodes, labels)
	p.Second = second
	names := make([]string, distinct.Len())
	own := distinct.Nodes().IDs
	for i, community := range p.Community {
		names[community] = own[labels[i]]
	}
	for community, name := range names {
		if name != strconv.Itoa(community) { // or else the numbers say it all
			p.Names = names
		}
	}
	return p
}

// partition groups a graph's nodes by one of their attributes.
func (g *Graph) partition(r *reading.Reading) (data.Value, error) {
	second := *cmp.Or(g.Second, new(data.Nodes))
	nodes := table.ConcatNodes(g.Nodes, second)
	attributes := table.New(nodes.Attributes...)
	name := cmp.Or(r.Community, "community")
	attribute := attributeNamed(nodes, name)
	switch {
	case nodes.Attributes == nil:
		return nil, fmt.Errorf("the nodes have no attribute %q", name)
	case attribute == nil:
		return nil, reading.AskWhich("the nodes have no attribute "+spell.Quote(name)+", but these", "community",
			attributes.Names(), func(name string) reading.Options { return reading.Options{Community: name} })
	}
	classes := cell.Texts(attribute)
	if i := slices.Index(classes, ""); i >= 0 {
		return nil, fmt.Errorf("node %s has no attribute %q", spell.Quote(nodes.Label(i)), name)
	}
	nodes.Attributes = table.Without(attributes, attribute.Name).Columns
	r.Summary.Records = nodes.Len()
	return Partition(nodes, second.Len(), classes), nil
}

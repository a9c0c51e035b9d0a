package assemble

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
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

// Partition groups a graph's nodes by one of their attributes.
func (g *Graph) Partition(r *reading.Reading) (data.Value, error) {
	if g.Second == nil && g.declaresModes() {
		if err := g.split(); err != nil {
			return nil, err
		}
	}
	sets := []data.Nodes{g.Nodes, {}}
	if g.Second != nil {
		sets[1] = *g.Second
	}
	if g.Serial {
		sets = []data.Nodes{ids.Named(sets[0]), ids.Named(sets[1])}
	}
	nodes := ids.Join(sets[0], sets[1])
	name := cmp.Or(r.Community, "community")
	attribute := attributeNamed(nodes, name)
	if attribute < 0 {
		problem := fmt.Sprintf("the nodes have no attribute %q", name)
		if nodes.Attributes == nil {
			return nil, errors.New(problem)
		}
		return nil, reading.AskWhich(problem+", but these", "community", table.New(nodes.Attributes...).Names(),
			func(name string) reading.Options { return reading.Options{Community: name} })
	}
	classes := textsOf(&nodes.Attributes[attribute])
	if i := slices.Index(classes, ""); i >= 0 {
		return nil, fmt.Errorf("node %s has no attribute %q", spell.Quote(nodes.Label(i)), name)
	}
	nodes.Attributes = slices.Delete(nodes.Attributes, attribute, attribute+1)
	r.Summary.Records = nodes.Len()
	return Partition(nodes, sets[1].Len(), classes), nil
}

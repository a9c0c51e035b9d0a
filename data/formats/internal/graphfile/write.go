package graphfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
)

// Graph is a value as graph formats hold it, with all its nodes in one list.
type Graph struct {
	nodes             data.Nodes
	links             data.Links
	first             int // where the second set starts, and so what to add to links.To
	twoMode, directed bool
	timed             bool // whether the links are the arrivals of cascades
	partition         *data.Partition
	// nodeDetails and linkDetails are further columns, with a row for each node or link.
	nodeDetails, linkDetails []data.Column
}

// Of returns a value as a graph. A partition has no links, and cascades become
// a two-mode network of nodes and cascades, whose links have a time. With
// details, links have their rate or p_value, and nodes their confidence.
func Of(v data.Value, details bool) (*Graph, error) {
	g := new(Graph)
	switch v := v.(type) {
	case *data.Network:
		*g = Graph{nodes: v.Nodes, links: v.Links, directed: v.Directed, linkDetails: detail(details, "p_value", v.PValues)}
	case *data.Scores:
		*g = Graph{nodes: v.Nodes, links: v.Listed(), directed: v.Directed, linkDetails: detail(details, "rate", v.Rates)}
	case *data.TwoMode:
		*g = Graph{nodes: table.ConcatNodes(v.First, v.Second), links: v.Links, first: v.First.Len(), twoMode: true}
	case *data.Cascades:
		*g = Graph{nodes: table.ConcatNodes(v.Nodes, data.Nodes{IDs: v.Names}), first: v.Nodes.Len(), twoMode: true}
		g.links = data.Links{From: v.Node, To: v.Table().Column("cascade").Index}
		g.linkDetails = []data.Column{data.Numbers("time", v.Time...)}
		g.timed = true
	case *data.Partition:
		g.nodes = v.Nodes
		if v.Second > 0 {
			g.first = v.Nodes.Len() - v.Second
			g.twoMode = true
		}
		return g, g.Divide(v, details)
	default:
		return nil, fmt.Errorf("a %s has no nodes and links; write it as CSV or Parquet", v.Kind())
	}
	return g, nil
}

// Divide gives the nodes their communities.
func (g *Graph) Divide(p *data.Partition, details bool) error {
	if !slices.Equal(p.Nodes.IDs, g.nodes.IDs) {
		return errors.New("the partition does not list the network's nodes")
	}
	g.partition = p
	g.nodeDetails = detail(details, "confidence", p.Confidence)
	return nil
}

func detail(wanted bool, name string, numbers []float64) []data.Column {
	if !wanted || numbers == nil {
		return nil
	}
	return []data.Column{data.Numbers(name, numbers...)}
}

// attributes lists some first columns, and then what the XML formats say of each node:
// its set, as igraph marks it, its community, its details and its attributes.
func (g *Graph) attributes(first ...data.Column) []data.Column {
	t := table.New(first...)
	if g.twoMode {
		t.Add(g.sets("type", data.Booleans))
	}
	if g.partition != nil {
		t.Add(g.communities())
	}
	t.Add(g.nodeDetails...)
	t.Add(g.nodes.Attributes...)
	return t.Columns
}

// sets has 0 for each node of the first set, and 1 for each of the second.
func (g *Graph) sets(name string, domain data.Domain) data.Column {
	numbers := append(make([]float64, g.first), slices.Repeat([]float64{1}, g.nodes.Len()-g.first)...)
	return data.Column{Name: name, Numbers: numbers, Domain: domain}
}

func (g *Graph) communities() data.Column {
	communities := *g.partition.Table().Column("community")
	if !communities.IsText {
		communities.Domain = data.Integers
	}
	return communities
}

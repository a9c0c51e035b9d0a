package command

import (
	"slices"

	"github.com/reweave/reweave/data"
)

// directed says whether the input of that kind has a direction.
func (in inputs) directed(kind data.Kind) bool {
	return kind == data.KindNetwork && in.Network != nil && in.Network.Directed || kind == data.KindScores && in.Scores != nil && in.Scores.Directed
}

// complete gives a result back the nodes that lists of links do not show.
func (in inputs) complete(result data.Value) data.Value {
	switch v := result.(type) {
	case *data.Scores:
		if nodes := in.nodes(); nodes.Len() > 0 {
			return v.Among(nodes)
		}
	case *data.Partition:
		if in.Network != nil && v.Second == 0 {
			return withLoners(in.Network, v)
		}
	}
	return result
}

// withLoners gives a community of its own to each node that has no link, and so was in no file.
func withLoners(network *data.Network, p *data.Partition) *data.Partition {
	known := p.Nodes.Find(network.Nodes)
	for _, node := range slices.Concat(network.Links.From, network.Links.To) {
		known[node] = 0
	}
	if !slices.Contains(known, -1) {
		return p
	}
	nodes, labels, next := p.Nodes, p.Community, int32(p.Len())
	for node, place := range known {
		if place < 0 {
			nodes, labels, next = nodes.With(network.Nodes.IDs[node]), append(labels, next), next+1
		}
	}
	return data.NewPartition(nodes, labels)
}

// nodes are those that the command was asked about, or none.
func (in inputs) nodes() data.Nodes {
	switch {
	case in.Cascades != nil:
		return in.Cascades.Nodes
	case in.Scores != nil:
		return in.Scores.Nodes
	case in.Network != nil:
		return in.Network.Nodes
	}
	return data.Nodes{}
}

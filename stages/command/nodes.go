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
		return among(in.nodes(), v)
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
			nodes, labels, next = appendNode(nodes, network.Nodes.IDs[node]), append(labels, next), next+1
		}
	}
	return data.NewPartition(nodes, labels)
}

func appendNode(nodes data.Nodes, id string) data.Nodes {
	if nodes.Labels != nil {
		nodes.Labels = append(nodes.Labels, "")
	}
	return data.Nodes{IDs: append(nodes.IDs, id), Labels: nodes.Labels}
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

// among gives scores all the nodes that were asked about, in their order, and
// then any others. A file names only the nodes of its pairs, and a method that
// was measured on those alone would gain by leaving the hard ones out.
func among(nodes data.Nodes, scores *data.Scores) *data.Scores {
	if nodes.Len() == 0 {
		return scores
	}
	number, all := nodes.Find(scores.Nodes), nodes
	all.IDs, all.Labels = slices.Clip(all.IDs), slices.Clip(all.Labels)
	for i, id := range scores.Nodes.IDs {
		if number[i] < 0 {
			number[i] = int32(all.Len())
			all = appendNode(all, id)
		}
	}
	if !slices.ContainsFunc(number, func(n int32) bool { return int(n) < nodes.Len() }) && len(number) > 0 {
		return scores // they are about other nodes altogether
	}
	pairs := scores.Listed()
	for e := range pairs.Len() {
		pairs.From[e], pairs.To[e] = number[pairs.From[e]], number[pairs.To[e]]
	}
	return &data.Scores{Nodes: all, Pairs: pairs, Directed: scores.Directed}
}

package command

import (
	"slices"

	"github.com/reweave/reweave/data"
)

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
		if number[i] >= 0 {
			continue
		}
		number[i], all.IDs, all.Groups = int32(all.Len()), append(all.IDs, id), nil
		if all.Labels != nil {
			all.Labels = append(all.Labels, "")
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

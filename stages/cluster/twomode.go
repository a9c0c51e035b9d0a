package cluster

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
)

// FindTwoMode finds the communities of a projection of a two-mode network, as
// [Find] does, and carries them over to the other node set, as Result.BothSets.
//
// Each other node joins the community to which it has the most weight, and of
// equals the largest. A node with no links, or one that the projection leaves
// out, is a community of its own.
func FindTwoMode(ctx context.Context, projection *data.Network, twoMode *data.TwoMode, p Params, seed uint64, threads int) (*Result, error) {
	both, err := positive(oneMode(twoMode))
	if err != nil {
		return nil, err
	}
	links := data.NewAdjacency(both.Nodes.Len(), both.Links, true)
	place, second, err := locate(projection, twoMode, links)
	if err != nil {
		return nil, err
	}
	result, err := find(ctx, projection, both, p, seed, threads)
	if err != nil {
		return nil, err
	}
	labels := make([]int32, both.Nodes.Len())
	for v := range labels {
		labels[v] = int32(len(place) + v)
	}
	for v, at := range place {
		labels[at] = result.Partition.Community[v]
	}
	if split := twoMode.First.Len(); second {
		follow(links, labels, 0, split)
	} else {
		follow(links, labels, split, len(labels))
	}
	result.BothSets = data.NewPartition(both.Nodes, labels)
	result.BothSets.Second = twoMode.Second.Len()
	return result, nil
}

// oneMode lists both node sets as one, with links directed from the first to
// the second. Its modularity is Barber's (2007).
func oneMode(twoMode *data.TwoMode) *data.Network {
	first, second := twoMode.First, twoMode.Second
	nodes := data.Nodes{IDs: slices.Concat(first.IDs, second.IDs)}
	if first.Labels != nil || second.Labels != nil {
		nodes.Labels = make([]string, nodes.Len())
		copy(nodes.Labels, first.Labels)
		copy(nodes.Labels[first.Len():], second.Labels)
	}
	if first.Groups != nil && second.Groups != nil {
		nodes.Groups = slices.Concat(first.Groups, second.Groups)
	}
	links := twoMode.Links
	links.To = shifted(slices.Clone(links.To), first.Len())
	return &data.Network{Nodes: nodes, Links: links, Directed: true}
}

func shifted(nodes []int32, by int) []int32 {
	for i := range nodes {
		nodes[i] += int32(by)
	}
	return nodes
}

// follow gives each node from first up to end the label that it has the most
// weight to, and the lowest of equals.
func follow(links *data.Adjacency, labels []int32, first, end int) {
	weights, pull := data.Links{Weights: links.Weights}, make([]float64, 2*len(labels))
	for v := first; v < end; v++ {
		neighbours := links.Neighbours(int32(v))
		for i, w := range neighbours {
			pull[labels[w]] += weights.Weight(int(links.Start[v]) + i)
		}
		most := 0.0
		for _, w := range neighbours {
			label := labels[w]
			if pull[label] > most || pull[label] == most && label < labels[v] {
				labels[v], most = label, pull[label]
			}
			pull[label] = 0
		}
	}
}

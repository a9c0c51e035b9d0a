package cluster

import (
	"errors"
	"slices"

	"github.com/reweave/reweave/data"
)

// Extend carries the communities of one node set of a two-mode network over to
// the other, and returns both sets, the first first.
//
// Each other node joins the community to which it has the most weight, and of
// equals the largest. A node with no link to a community, or one that the
// partition leaves out, is a community of its own.
//
// The partition belongs to the set that has exactly its ids or, failing that,
// includes them all. If both do, it belongs to the first.
func Extend(partition *data.Partition, twoMode *data.TwoMode) (*data.Partition, error) {
	second, err := isSecond(partition.Nodes, twoMode)
	if err != nil {
		return nil, err
	}
	return extend(partition, twoMode, second)
}

func isSecond(nodes data.Nodes, twoMode *data.TwoMode) (bool, error) {
	fit := func(set data.Nodes) int {
		switch {
		case slices.Equal(set.IDs, nodes.IDs):
			return 3
		case slices.Contains(set.Find(nodes), -1):
			return 0
		case set.Len() == nodes.Len():
			return 2
		}
		return 1
	}
	first, second := fit(twoMode.First), fit(twoMode.Second)
	if first == 0 && second == 0 {
		return false, errors.New("the network is no projection of two_mode: neither node set has all of its nodes")
	}
	return second > first, nil
}

func extend(partition *data.Partition, twoMode *data.TwoMode, second bool) (*data.Partition, error) {
	links, err := positive(twoMode.Links, twoMode.First, twoMode.Second)
	if err != nil {
		return nil, err
	}
	split := twoMode.First.Len()
	labels := make([]int32, split+twoMode.Second.Len())
	projected, known, other := twoMode.First, labels[:split], labels[split:]
	if second {
		projected, known, other = twoMode.Second, other, known
	} else {
		links = links.Reversed()
	}
	communities := int32(partition.Len())
	for v := range labels {
		labels[v] = communities + int32(v)
	}
	for v, at := range projected.Find(partition.Nodes) {
		known[at] = partition.Community[v]
	}

	adjacency := data.NewAdjacency(len(other), links, false)
	weights := data.Links{Weights: adjacency.Weights}
	pull := make([]float64, int(communities)+len(labels))
	for v := range other {
		neighbours := adjacency.Neighbours(int32(v))
		for i, w := range neighbours {
			pull[known[w]] += weights.Weight(int(adjacency.Start[v]) + i)
		}
		most := 0.0
		for _, w := range neighbours {
			c := known[w]
			if pull[c] > most || pull[c] == most && c < other[v] {
				other[v], most = c, pull[c]
			}
			pull[c] = 0
		}
	}
	both := data.NewPartition(join(twoMode.First, twoMode.Second), labels)
	both.Second = twoMode.Second.Len()
	return both, nil
}

// join lists two node sets as one.
func join(first, second data.Nodes) data.Nodes {
	both := data.Nodes{IDs: slices.Concat(first.IDs, second.IDs)}
	if first.Labels != nil || second.Labels != nil {
		both.Labels = make([]string, both.Len())
		copy(both.Labels, first.Labels)
		copy(both.Labels[first.Len():], second.Labels)
	}
	if first.Groups != nil && second.Groups != nil {
		both.Groups = slices.Concat(first.Groups, second.Groups)
	}
	return both
}

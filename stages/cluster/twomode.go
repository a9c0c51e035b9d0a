package cluster

import (
	"cmp"
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// FindTwoMode finds the communities of a two-mode network. Result.BothSets lists
// both node sets. Result.Partition lists the nodes of the projection or, if that
// is nil, the first set. Params.Groups is the number of communities in Result.Partition.
//
// Auto divides the two-mode network itself, which says more than any projection,
// and so does any algorithm if the projection is nil. Otherwise the algorithm
// divides the projection, and each node of the other set joins the community to
// which it has the most weight, and of equals the largest. A node with no links,
// or one that the projection leaves out, is then a community of its own.
func FindTwoMode(
	ctx context.Context, projection *data.Network, twoMode *data.TwoMode, p Params, seed uint64, threads int,
) (*Result, error) {
	return findTwoMode(ctx, projection, twoMode, stageParams{Params: p}, seed, threads)
}

// findTwoMode also heeds p.Both, with which the groups are counted and the modularity is measured in both sets.
func findTwoMode(
	ctx context.Context, projection *data.Network, twoMode *data.TwoMode, p stageParams, seed uint64, threads int,
) (*Result, error) {
	if projection == nil {
		return findInBothSets(ctx, twoMode, twoMode.First, table.Range(0, twoMode.First.Len()), p, seed, threads)
	}
	both, err := positive(oneMode(twoMode))
	if err != nil {
		return nil, err
	}
	links := data.NewAdjacency(both.Nodes.Len(), both.Links, true)
	place, second, err := locate(projection, twoMode, links)
	if err != nil {
		return nil, err
	}
	if cmp.Or(p.Algorithm, Auto) == Auto {
		return findInBothSets(ctx, twoMode, projection.Nodes, place, p, seed, threads)
	}

	result, err := Find(ctx, projection, p.Params, seed, threads)
	if err != nil {
		return nil, err
	}
	labels := table.Range(len(place), len(place)+both.Nodes.Len())
	for v, at := range place {
		labels[at] = result.Partition.Community[v]
	}
	if second {
		follow(links, labels, 0, twoMode.First.Len())
	} else {
		follow(links, labels, twoMode.First.Len(), len(labels))
	}
	result.BothSets = data.NewPartition(both.Nodes, labels)
	result.BothSets.Second = twoMode.Second.Len()
	if p.Both && p.Algorithm != Infomap {
		result.Quality = graphs.Modularity(both, result.BothSets.Community, p.Resolution)
	}
	return result, nil
}

// findInBothSets divides a two-mode network itself, and lists some nodes, which are at these places among both sets.
func findInBothSets(
	ctx context.Context, twoMode *data.TwoMode, listed data.Nodes, at []int32, p stageParams, seed uint64, threads int,
) (*Result, error) {
	first, second := twoMode.First, twoMode.Second
	// The search is random, so it takes the sets in the order of their ids. Then it
	// does not matter which of them came first.
	swapped := slices.Compare(first.IDs, second.IDs) > 0
	network := oneMode(twoMode)
	nodes := network.Nodes
	place := table.Range(0, nodes.Len())
	if swapped {
		network = oneMode(twoMode.Transposed())
		place = slices.Concat(table.Range(second.Len(), second.Len()+first.Len()), table.Range(0, second.Len()))
	}
	network.Directed = p.Algorithm != Infomap // a walker must be able to come back
	counted := graphs.Pick(place, at)
	if p.Both {
		counted = nil
	}
	result, err := find(ctx, network, counted, p.Params, seed, threads)
	if err != nil {
		return nil, err
	}
	result.BothSets = restrict(result.Partition, nodes, place)
	result.BothSets.Second = second.Len()
	result.Partition = restrict(result.BothSets, listed, at)
	return result, nil
}

// restrict gives the partition of some nodes, which are at these places in a larger one.
func restrict(whole *data.Partition, nodes data.Nodes, place []int32) *data.Partition {
	part := data.NewPartition(nodes, graphs.Pick(whole.Community, place))
	part.Confidence = graphs.Pick(whole.Confidence, place)
	return part
}

// oneMode lists both node sets as one, with links directed from the first to
// the second. Its modularity is Barber's (2007).
func oneMode(twoMode *data.TwoMode) *data.Network {
	g := graphs.ViewOf(twoMode)
	return &data.Network{Nodes: g.Nodes(), Links: g.Flat(), Directed: true}
}

// follow gives each node from first up to end the label that it has the most
// weight to, and the lowest of equals.
func follow(links *data.Adjacency, labels []int32, first, end int) {
	weights := data.Links{Weights: links.Weights}
	pull := make([]float64, 2*len(labels))
	for v := first; v < end; v++ {
		neighbours := links.Neighbours(int32(v))
		for i, w := range neighbours {
			pull[labels[w]] += weights.Weight(int(links.Start[v]) + i)
		}
		most := 0.0
		for _, w := range neighbours {
			label := labels[w]
			if pull[label] > most || pull[label] == most && label < labels[v] {
				labels[v] = label
				most = pull[label]
			}
			pull[label] = 0
		}
	}
}

package cluster

import (
	"errors"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// locate tells which set of a two-mode network was projected, and where each
// node of the projection is among both sets, whose links are given.
//
// The sets may share ids, so the whole list decides: the same list is the best
// fit, then one that includes it. If both sets fit as well, the links decide.
func locate(
	projection *data.Network, twoMode *data.TwoMode, links *data.Adjacency,
) (place []int32, second bool, err error) {
	inFirst, firstFit := fit(projection.Nodes, twoMode.First)
	inSecond, secondFit := fit(projection.Nodes, twoMode.Second)
	inSecond = graphs.Shifted(inSecond, twoMode.First.Len())
	switch {
	case firstFit == 0 && secondFit == 0:
		return nil, false, errors.New("the network is no projection of two_mode: neither node set has all its nodes")
	case firstFit == secondFit:
		second = slices.Compare(support(projection, inSecond, links), support(projection, inFirst, links)) > 0
	default:
		second = secondFit > firstFit
	}
	if second {
		return inSecond, true, nil
	}
	return inFirst, false, nil
}

// fit finds nodes in a set, and rates that 2 for the same list, 1 for a part of
// it or another order, and otherwise 0.
func fit(nodes, set data.Nodes) (place []int32, rating int) {
	place = set.Find(nodes)
	switch {
	case slices.Equal(set.IDs, nodes.IDs):
		return place, 2
	case slices.Contains(place, -1):
		return place, 0
	}
	return place, 1
}

// support rates how well nodes in these places explain a sample of the
// projection's links: first by the links whose ends share a neighbour, then by
// how closely the weights follow the numbers of shared neighbours.
func support(projection *data.Network, place []int32, links *data.Adjacency) []float64 {
	var explained, product, squares float64
	seenFrom := make([]int, links.Len())
	for e := 0; e < projection.Links.Len(); e += 1 + projection.Links.Len()/2000 {
		for _, w := range links.Neighbours(place[projection.Links.From[e]]) {
			seenFrom[w] = e + 1
		}
		shared := 0.0
		for _, w := range links.Neighbours(place[projection.Links.To[e]]) {
			if seenFrom[w] == e+1 {
				shared++
			}
		}
		explained += min(shared, 1)
		product += shared * projection.Links.Weight(e)
		squares += shared * shared
	}
	return []float64{explained, product / math.Sqrt(max(squares, 1))}
}

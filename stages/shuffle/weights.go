package shuffle

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// tiny stands in for a strength of 0, as a divisor.
const tiny = 1e-300

// dealWeights gives the weights of a network to the links of its copy, which matters most where a
// network is too dense for its links to move. It deals them at random. Then each link in turn meets
// another, and the two trade weights if that brings the nodes nearer to their strengths s, by Σ (s′ − s)²/s.
//
// In a directed or two-mode network, a weight stays among the links of its source, whose strength is then exact.
func dealWeights(ctx context.Context, whole graphs.View, copied data.Links, stream *random.Stream) []float64 {
	const sweeps = 20
	weights := slices.Clone(whole.Links.Weights)
	if len(weights) == 0 || slices.Min(weights) == slices.Max(weights) {
		return weights
	}
	pool, pools := copied.From, whole.From.Len() // links trade within a pool
	bothEnds := !whole.Directed && !whole.TwoMode
	if bothEnds {
		pool, pools = make([]int32, len(weights)), 1
	}
	members := table.Members(pool, pools)
	for e := range int32(len(weights)) { // Fisher and Yates's shuffle, within each pool
		rest := members.To[e:members.Start[pool[members.To[e]]+1]]
		a, b := rest[0], rest[stream.IntN(len(rest))]
		weights[a], weights[b] = weights[b], weights[a]
	}

	dealt := whole
	dealt.Links = data.Links{From: copied.From, To: copied.To, Weights: weights}
	links := dealt.Flat()
	wanted, strength := whole.Strengths(false, true), dealt.Strengths(false, true)
	// shift adds weight to a link's ends, and gives the change in the sum of squares.
	shift := func(e int32, weight float64) (change float64) {
		ends := []int32{links.To[e], links.From[e]}
		if !bothEnds {
			ends = ends[:1]
		}
		for _, v := range ends {
			change += weight / (math.Abs(wanted[v]) + tiny) * (2*(strength[v]-wanted[v]) + weight)
			strength[v] += weight
		}
		return change
	}
	for sweep := 0; sweep < max(sweeps, fewestTurns/len(weights)) && ctx.Err() == nil; sweep++ {
		// One random offset pairs off all the links, so that memory is read in order.
		offset := stream.IntN(len(weights))
		for place, e := range members.To {
			others := members.Neighbours(pool[e])
			f := others[(place+offset)%len(others)]
			gap := weights[f] - weights[e]
			if shift(e, gap)+shift(f, -gap) < 0 {
				weights[e], weights[f] = weights[f], weights[e]
			} else {
				shift(e, -gap)
				shift(f, gap)
			}
		}
	}
	return weights
}

// movedShare is the share of a copy's links that the network does not have, or has with another weight.
func movedShare(whole, copied graphs.View) float64 {
	before := data.NewAdjacency(whole.Len(), whole.Flat(), !whole.Directed)
	after := data.NewAdjacency(whole.Len(), copied.Flat(), !whole.Directed)
	place := make([]int32, whole.Len()) // in before, of the latest link to each node, counted from 1
	moved := 0
	for i := range int32(whole.Len()) {
		for e := before.Start[i]; e < before.Start[i+1]; e++ {
			place[before.To[e]] = e + 1
		}
		for e := after.Start[i]; e < after.Start[i+1]; e++ {
			old := place[after.To[e]] - 1
			if old < before.Start[i] || before.Weights != nil && before.Weights[old] != after.Weights[e] {
				moved++
			}
		}
	}
	return float64(moved) / float64(max(len(after.To), 1))
}

// strengthChange is Σ |s′ − s| as a share of Σ |s|.
func strengthChange(whole, copied graphs.View) float64 {
	after := copied.Strengths(true, true)
	change, total := 0.0, tiny
	for v, s := range whole.Strengths(true, true) {
		change += math.Abs(after[v] - s)
		total += math.Abs(s)
	}
	return change / total
}

package diagram

import (
	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/random"
)

// matchDistances minimises the stress Σ (|xᵢ − xⱼ| − dᵢⱼ)² / dᵢⱼ², where dᵢⱼ counts hops. It mends one
// pair at a time, with shrinking steps (Zheng, Pawar and Goodman, "Graph drawing by stochastic
// gradient descent", 2019). To keep the time linear, j runs over a few random nodes, the pivots.
func (g graph) matchDistances(stream *random.Stream) []vg.Point {
	const mostPivots = 30
	type pair struct{ node, pivot, hops int32 }
	var pairs []pair
	var longest vg.Length // the most hops in any pair
	pivots := indices(len(g))
	random.Shuffle(stream, pivots)
	for _, pivot := range pivots[:min(len(pivots), mostPivots)] {
		hops := make([]int, len(g))
		for _, v := range g.search(pivot, hops)[1:] {
			pairs = append(pairs, pair{int32(v), int32(pivot), int32(hops[v] - 1)})
			longest = max(longest, vg.Length(hops[v]-1))
		}
	}
	random.Shuffle(stream, pairs)

	positions := make([]vg.Point, len(g))
	for i := range positions {
		positions[i] = canvas.Pt(vg.Length(stream.Float64()), vg.Length(stream.Float64()))
	}
	// Small graphs can afford to cool slowly, and it shows in them most.
	cooling := vg.Length(0.5)
	if len(g) <= 100 {
		cooling = 0.95
	}
	for step := longest * longest; step > 0.02; step *= cooling {
		for _, p := range pairs {
			at, pivot := positions[p.node], positions[p.pivot]
			d := vg.Length(p.hops)
			r := canvas.Distance(at, pivot) + 1e-9
			positions[p.node] = canvas.Between(at, pivot, min(step/(d*d), 1)*(r-d)/r)
		}
	}
	return positions
}

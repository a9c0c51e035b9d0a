package diagram

import (
	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/random"
)

// applyForces makes linked nodes neighbours in the plane. With q = 1 / (1 + r²) for two nodes
// at distance r, each link has the energy −log q, and each pair of nodes has one in proportion to q.
//
// A long link thus pulls less than a short one, so the few links between communities stretch
// while the many within them hold. Each pull along a link is followed by pushes away from a few
// random nodes, which stand in for all. This is negative sampling, as in LargeVis
// (Tang, Liu, Zhang and Mei, 2016), and takes time linear in the links.
func (g graph) applyForces(positions []vg.Point, stream *random.Stream) {
	const (
		pushes        = 3 // for each pull
		fullRepulsion = 8
		pulls         = 15_000_000 // in all, which gives large graphs fewer rounds
	)
	var links [][2]int32
	for v, neighbours := range g {
		for _, u := range neighbours {
			links = append(links, [2]int32{int32(v), int32(u)})
		}
	}
	random.Shuffle(stream, links)
	// From a small start, with weak repulsion, communities gather before they are pushed apart.
	normalise(positions)
	for i := range positions {
		positions[i] = positions[i].Scale(0.016)
	}
	rounds := min(max(pulls/len(links), 60), 500)
	for round := range rounds {
		done := vg.Length(round) / vg.Length(rounds)
		step := 1 - done
		repulsion := fullRepulsion * min(0.1+2*done, 1)
		for _, link := range links {
			at, other := positions[link[0]], positions[link[1]]
			d := other.Sub(at)
			pull := d.Scale(0.5 * step / (1 + d.Dot(d)))
			at = at.Add(pull)
			positions[link[1]] = other.Sub(pull)
			var push vg.Point
			for range pushes {
				d := at.Sub(positions[stream.IntN(len(positions))])
				q := 1 / (1 + d.Dot(d))
				push = push.Add(d.Scale(q * q))
			}
			positions[link[0]] = at.Add(push.Scale(step * repulsion))
		}
	}
}

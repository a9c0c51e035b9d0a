package planted

import (
	"cmp"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// Closure is the habit of friends of a friend to meet. It leaves triangles, and a
// few triangles can pass for a small group. So partitions are compared by a model
// in which the ties arrive in a random order. A share τ of them joins the ends of
// a path of two earlier ties, and the rest follow the planted partition.

// A closingTie closes a path of two earlier ties.
type closingTie struct {
	from, to int32
	outcome  // whose ratio is that of closure to chance
}

// closureSample is about how many ties are examined, which bounds the time that triangles take.
const closureSample = 1 << 12

// arrival is the time, from 0 to 1, at which the tie between two nodes is taken to arrive.
func arrival(v, w int32) float64 {
	return float64(random.Split(uint64(min(v, w)), uint64(max(v, w)))>>11+1) / (1 << 53)
}

// findClosingTies lists the closing ties among a sample of the ties, each counting for those that it stands for.
func (g *graph) findClosingTies() {
	stride := 1 + len(g.ends)/2/closureSample
	near := make([]float64, g.nodes()) // the draws of each node's tie to v
	seen := 0
	for v := range int32(g.nodes()) {
		ends := g.endsOf(v)
		for _, e := range ends {
			near[e.node] = e.draws()
		}
		for _, e := range ends {
			// A tie is examined from the node that has more ties, so a hub's list is read once.
			if cmp.Or(len(g.endsOf(e.node))-len(ends), int(e.node-v)) > 0 {
				continue
			}
			if seen++; seen%stride != 0 {
				continue
			}
			if rate := g.closureRate(v, e.node, near); rate > 0 {
				sampled := outcome{count: float64(stride) * e.draws(), ratio: rate / g.expected(v, e.node)}
				g.closing = append(g.closing, closingTie{v, e.node, sampled})
			}
		}
		for _, e := range ends {
			near[e.node] = 0
		}
	}
}

// closureRate is how many draws closure would give nodes v and w if it made them all.
// It picks an end of an earlier tie, and then another earlier tie of the node there.
func (g *graph) closureRate(v, w int32, near []float64) (rate float64) {
	now := arrival(v, w)
	for _, e := range g.endsOf(w) {
		if middle := e.node; near[middle] > 0 && arrival(v, middle) < now && arrival(middle, w) < now {
			d := g.degrees[middle]
			rate += near[middle] * e.draws() / (d.out + d.in - min(near[middle], e.draws()))
		}
	}
	return rate / (now * now) // only that share of the paths has arrived
}

// closureGain fits τ, and gives what closure adds to L.
func (s *state) closureGain() float64 {
	outcomes := make([]outcome, len(s.closing))
	others := s.total
	for i, c := range s.closing {
		outcomes[i] = outcome{c.count, c.ratio / s.affinity(c.from, c.to)}
		others -= c.count
	}
	others = max(others, 0) // a sample can overshoot
	closure := likeliestShare(outcomes, others)
	gain := others * portable.Log(1-closure)
	for _, o := range outcomes {
		gain += o.count * portable.Log(1+closure*(o.ratio-1))
	}
	return max(gain, 0)
}

// affinity is how many times as likely as chance the planted model makes a tie.
func (s *state) affinity(v, w int32) float64 {
	if s.label[v] != s.label[w] {
		return 1 - s.cohesion
	}
	return (1 - s.cohesion) * (1 + s.scale*s.groups[s.label[v]].tightness())
}

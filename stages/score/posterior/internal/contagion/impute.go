package contagion

import (
	"cmp"
	"context"
	"math"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// impute draws the unknown times afresh, given the network. It takes Metropolis–Hastings
// steps, which mostly propose a time just before or after a neighbour's.
func (s *Sampler) impute(ctx context.Context) error {
	if s.untimed == 0 {
		return nil
	}
	net := s.network()
	err := s.eachCascade(ctx, func(w *worker, cascade, _ int, stream *random.Stream) {
		for _, node := range s.Node[s.Start[cascade]:s.FirstTimed(cascade)] {
			m := move{
				Sampler:  s,
				w:        w,
				node:     node,
				parents:  w.reached(net, inwards, node),
				children: w.reached(net, outwards, node),
				degree:   net[outwards].Degree(node),
			}
			m.run(stream)
		}
	})
	return cmp.Or(err, s.sumExposures(ctx))
}

// A move changes the time of one arrival.
type move struct {
	*Sampler
	w                 *worker
	node              int32
	parents, children []int32 // its neighbours in the cascade, whether they came earlier or later
	degree            int     // counts the children that the cascade missed too
}

// run takes the arrival out of its children's odds, draws its time, and puts it back.
func (m *move) run(stream *random.Stream) {
	const proposals = 2
	a := m.w.arrivalOf[m.node]
	for _, node := range m.children {
		child := m.w.arrivalOf[node]
		odds, _ := m.link.at(child.tick - a.tick)
		child.odds = child.without(odds)
	}
	var weight float64
	*a, weight = m.weigh(a.tick)
	for range proposals {
		tick := m.propose(stream)
		if tick == a.tick || tick < -m.headStart || tick > m.horizon {
			continue
		}
		other, otherWeight := m.weigh(tick)
		if stream.Float64() < portable.Exp(otherWeight-weight) {
			*a, weight = other, otherWeight
		}
	}
	m.w.tickOf[m.node] = a.tick
	for _, node := range m.children {
		child := m.w.arrivalOf[node]
		odds, _ := m.link.at(child.tick - a.tick)
		child.odds = either(child.odds, odds)
	}
}

// propose picks evenly among: early enough to be the source, any time, after each parent, and before each child.
func (m *move) propose(stream *random.Stream) int32 {
	k := stream.IntN(len(m.parents)+len(m.children)+2) - 2
	switch {
	case k == -2:
		return -int32(stream.IntN(int(m.headStart) + 1))
	case k == -1:
		return m.ages.draw(stream)
	case k < len(m.parents):
		return m.w.tickOf[m.parents[k]] + m.link.draw(stream)
	default:
		return m.w.tickOf[m.children[k-len(m.parents)]] - m.link.draw(stream)
	}
}

// weigh gives the arrival at a tick, and the log of its likelihood over its
// chance of being proposed, up to a constant.
func (m *move) weigh(tick int32) (arrival, float64) {
	a := arrival{tick: tick, outside: m.outsideWithoutBaseline(m.node, tick, len(m.w.nodes))}
	loss := m.setOdds(m.w, &a, m.parents)
	loss += float64(m.degree-len(m.children)) * float64(a.exposure)
	proposed := m.ages.density(tick)
	if tick <= 0 {
		proposed = 1 / float64(m.headStart+1)
	}
	for _, node := range m.parents {
		proposed += m.link.density(tick - m.w.tickOf[node])
	}
	gain := a.odds
	for _, node := range m.children {
		child := m.w.arrivalOf[node]
		odds, waited := m.link.at(child.tick - tick)
		gain *= 1 + odds + odds/child.odds
		loss += waited
		if gain > huge {
			gain /= huge
			loss -= logHuge
		}
		proposed += m.link.density(child.tick - tick)
	}
	return a, math.Log(gain/proposed) - loss
}

// Package contagion samples the networks that could have carried some cascades,
// under a model in which all links are equally strong.
//
// Once a node is reached, each of its links may strike at each later tick, with
// a hazard h(Δ) that depends on the delay. So may a cause outside the network.
// A node arrives when the first cause strikes, so its likelihood is
//
//	(Π 1/(1 − h) − 1) × Π (1 − h)
//
// where the first product is over the causes at the tick of its arrival, and
// the second over all causes and ticks up to and including that one. A node
// that never arrives has only the second, up to the horizon. With h(1) = β and
// no other hazard this is the independent cascade model, and with short ticks
// it is a survival model in continuous time.
//
// A Gibbs sampler draws the links and any unknown times, while stochastic EM
// learns the hazards and a prior on degrees. Start reading at [Sampler] and its
// schedule, in schedule.go.
package contagion

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

// An Estimate is the average of the networks and models that the sampler visited.
type Estimate struct {
	// Pairs are the candidates that have any chance, weighted by their probability of a link.
	Pairs data.Links
	// Rates has, for each of them, the number of arrivals that it is expected to
	// cause in a cascade that reaches its source.
	Rates []float64
	// Beta is the probability that a link passes a cascade on.
	Beta float64
	// Delay is the median time that it takes, in the unit of the input.
	Delay float64
	// Outside is the share of arrivals, sources aside, put down to causes other than links.
	Outside float64
}

// estimate fills in the pairs and their rates, from the sums of some sweeps.
//
// A rate is the probability of the link times its yield: the arrivals that it
// would be credited with, over the cascades that reach its source. The yield is
// shrunk towards the mean of all links, which counts as two arrivals.
func (s *Sampler) estimate(ctx context.Context, e *Estimate, sweeps float64) error {
	const confidence = 2
	var credits [len(s.blocks)][]float64
	err := s.each(ctx, len(s.blocks), func(w *worker, b int, _ *random.Stream) {
		for k := range s.blocks[b] {
			if c := &s.blocks[b][k]; c.sum > 0 {
				credits[b] = append(credits[b], s.caused(c, w.shared(c.from, c.to)))
			}
		}
	})
	if err != nil {
		return err
	}
	e.Pairs = s.pairs(0, func(c *candidate) float64 { return min(c.sum/sweeps, 1) })
	e.Rates = slices.Concat(credits[:]...)
	chances := func(k int) float64 {
		if s.directed {
			return float64(s.activity(e.Pairs.From[k]))
		}
		return float64(s.activity(e.Pairs.From[k]) + s.activity(e.Pairs.To[k]))
	}
	var allCredits, allChances float64
	for k, p := range e.Pairs.Weights {
		allCredits += p * e.Rates[k]
		allChances += p * chances(k)
	}
	for k, p := range e.Pairs.Weights {
		e.Rates[k] = p * (e.Rates[k] + confidence) / (chances(k) + confidence*allChances/allCredits)
	}
	return nil
}

// caused is the number of arrivals that a pair is credited with, or would be if it were linked.
func (s *Sampler) caused(c *candidate, shared [][2]int32) (credit float64) {
	for _, match := range shared {
		child, delay := s.later(match)
		odds, _ := s.link.at(delay)
		a := *child
		if !c.linked {
			a.odds = either(a.odds, odds)
		}
		credit += a.credit(odds)
	}
	return credit
}

package contagion

import (
	"context"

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

// estimatePairs fills in the pairs and their rates.
//
// A rate is the probability of the link, times the arrivals that it would cause, over its
// trials: the cascades that reach its source. That ratio is shrunk towards its mean over all links.
func (s *Sampler) estimatePairs(ctx context.Context, e *Estimate) error {
	const priorArrivals = 2 // the weight of the mean
	const negligible = 1e-3 // a pair that is less likely than this is not worth a count of its own
	err := s.eachBlock(ctx, func(w *worker, block []candidate, _ *random.Stream) {
		for k := range block {
			if c := &block[k]; c.mean > negligible {
				c.caused = float32(s.caused(c, w.shared(c.from, c.to)))
			}
		}
	})
	trials := func(c *candidate) float64 { return s.activity(c.from) + s.bothWays*s.activity(c.to) }
	var allCaused, allTrials float64
	for c := range s.candidates {
		allCaused += c.mean * float64(c.caused)
		allTrials += c.mean * trials(c)
	}
	for c := range s.candidates {
		if c.mean > 0 {
			e.Pairs.Append(c.from, c.to, min(c.mean, 1))
			ratio := float64(c.caused+priorArrivals) / (trials(c) + priorArrivals*allTrials/allCaused)
			e.Rates = append(e.Rates, c.mean*ratio)
		}
	}
	return err
}

// caused is the expected number of arrivals that a pair causes, or would cause if it were linked.
func (s *Sampler) caused(c *candidate, shared []match) (arrivals float64) {
	for _, m := range shared {
		child, delay := s.later(m)
		odds, _ := s.link.at(delay)
		a := *child
		if !c.linked {
			a.odds = either(a.odds, odds)
		}
		arrivals += a.responsibility(odds)
	}
	return arrivals
}

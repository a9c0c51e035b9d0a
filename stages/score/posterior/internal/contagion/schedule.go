package contagion

import (
	"cmp"
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
)

// A budget says how hard to look. Small inputs get more of everything: it
// costs little, and their posterior is broad.
type budget struct {
	parents int // candidate parents for each node
	burnIn  int // the most sweeps after each choice of candidates
	samples int // sweeps that are averaged
	window  int // earlier arrivals tried as the parent of one, so that a huge cascade does not cost its size squared
	stride  int // the links' hazard is fitted to one arrival in this many
	rivals  int // pairs to which the links of one node may move in a swap
}

// fewestSamples is enough sweeps to average if the posterior is sharp.
const fewestSamples = 8

func budgetFor(arrivals, nodes int) budget {
	within := func(total, least, most int) int { return max(least, min(total/arrivals, most)) }
	return budget{
		parents: within(5e6, 12, min(2e5/nodes, 200)),
		burnIn:  within(2e5, 3, 12),
		samples: within(6e5, fewestSamples, 300),
		window:  2048,
		stride:  1 + arrivals/5e4,
		rivals:  within(3e5, 6, 30),
	}
}

// BurnIn shows the sampler some cascades, which are those that it was made for or the first few of them.
// It then chooses candidates, and learns the model until the number of links is steady.
func (s *Sampler) BurnIn(ctx context.Context, c *data.Cascades) error {
	const momentum, fewestSweeps, steady = 0.8, 4, 0.01
	if err := s.observe(ctx, c); err != nil || s.settled() {
		return err
	}
	err := s.chooseCandidates(ctx)
	for err == nil && s.sweeps < s.budget.burnIn {
		before := s.prior.total
		err = cmp.Or(s.step(ctx), s.learn(ctx, momentum))
		progress.Report(ctx, float64(s.sweeps)/float64(s.budget.burnIn))
		if s.settled() || s.sweeps >= fewestSweeps && math.Abs(s.prior.total/before-1) < steady {
			break
		}
	}
	return err
}

// observe turns to other cascades. It keeps the links, the model and the unknown times that it has drawn.
func (s *Sampler) observe(ctx context.Context, c *data.Cascades) error {
	last := s.timeline
	s.timeline = newTimeline(c, s.clock)
	s.baseline = newBaseline(s.timeline)
	for row := range int32(min(len(last.index), len(s.index))) {
		s.at(row).tick = last.at(row).tick
	}
	for w := range s.workers {
		s.workers[w] = newWorker(s.timeline)
	}
	for k := range s.arrivals {
		// Until they are worked out, these odds make outside causes responsible for their usual share.
		s.arrivals[k].outside = float32(s.outside * 1e-6)
		s.arrivals[k].odds = 1e-6
	}
	s.prior.fitUrns(s.timeline)
	// The new cascades' unknown times start at 0, and take a few draws to become plausible.
	return cmp.Or(s.refresh(ctx, s.network()), s.impute(ctx), s.impute(ctx), s.impute(ctx))
}

// step makes every kind of move that is due in the next sweep.
func (s *Sampler) step(ctx context.Context) error {
	const swapEvery, listEvery = 4, 16
	err := cmp.Or(s.sweep(ctx), s.impute(ctx))
	s.sweeps++
	if s.sweeps%listEvery == swapEvery {
		s.listRivals()
	}
	if s.sweeps%swapEvery == 0 {
		s.swap(ctx)
	}
	return err
}

// settled says whether links explain nearly every arrival, and hardly any is in
// doubt. More work would then change little.
func (s *Sampler) settled() bool { return s.outside <= 0.002 && s.Doubt() < 0.01 }

// Doubt is the number of pairs that the likeliest network is expected to get wrong, for each link.
func (s *Sampler) Doubt() float64 {
	var links, wrong float64
	for c := range s.candidates {
		links += c.chance
		wrong += c.doubt()
	}
	return wrong / links
}

// Outside is the share of arrivals, sources aside, that is now put down to causes other than links.
func (s *Sampler) Outside() float64 { return s.outside }

// Average runs the chain on. It averages the conditional probability of each link rather than its state.
// That is called Rao-Blackwellisation: it is less noisy, and ranks even the pairs that are never linked.
func (s *Sampler) Average(ctx context.Context) (*Estimate, error) {
	const learnEvery = 8
	sweeps := s.budget.samples
	if s.settled() {
		sweeps = fewestSamples
	}
	e := new(Estimate)
	n := float64(sweeps)
	for k := range sweeps {
		err := s.step(ctx)
		if k%learnEvery == learnEvery/2 {
			err = cmp.Or(err, s.learn(ctx, 0))
		}
		if err != nil {
			return nil, err
		}
		for c := range s.candidates {
			c.mean += c.chance / n
		}
		e.Beta += s.link.chance() / n
		e.Delay += float64(s.link.median()) * s.unit / n
		e.Outside += s.outside / n
		progress.Report(ctx, float64(k+1)/n)
	}
	return e, s.estimatePairs(ctx, e)
}

// Likely lists the pairs whose probability of a link, given the others as they now are, is over 1%.
func (s *Sampler) Likely() data.Links {
	return s.pairs(func(c *candidate) bool { return c.chance > 0.01 })
}

// Hazard is the odds that a link transmits at one time, if its source was reached
// at another. If either time is unknown, it is their mean over a usual delay.
func (s *Sampler) Hazard(start, end float64) float64 {
	if math.IsNaN(start) || math.IsNaN(end) {
		return s.link.total / (2 * s.age)
	}
	odds, _ := s.link.at(s.ticks(start, end))
	return odds
}

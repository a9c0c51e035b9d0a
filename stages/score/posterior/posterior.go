// Package posterior infers the network behind cascades, as a probability for
// each link.
//
// Once a node is reached, each of its links may strike at each later tick, with
// a hazard h(Δ) that depends on the delay. So may a cause outside the network.
// A node arrives when the first cause strikes, so its likelihood is
//
//	(Π 1/(1 − h) − 1) × Π (1 − h)
//
// where the first product is over the causes at the tick of its arrival, and
// the second over all causes and ticks up to and including that one. A node
// that never arrives has only the second, up to the horizon. With h(1) = β and no other hazard this
// is the independent cascade model, and with short ticks it is a survival model
// in continuous time.
//
// A Gibbs sampler draws the links and any unknown times, while stochastic EM
// learns the hazards and a prior on degrees. See docs/bayes.md.
package posterior

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
)

// Options are the choices that the data cannot make.
type Options struct {
	Directed bool // whether a link carries cascades one way only
	Seed     uint64
	Threads  int // does not change the result
}

// Result is the posterior, and what was learned on the way.
type Result struct {
	// Scores lists the candidate pairs and their probabilities, best first.
	Scores *data.Scores
	// Links is the expected number of links that carry cascades. The scores add
	// up to more if Outside is large, since they then allow for silent links.
	Links float64
	// Beta is the probability that a link passes a cascade on.
	Beta float64
	// Delay is the median time that it takes, in the unit of the input.
	Delay float64
	// Outside is the share of arrivals, sources aside, put down to causes other than links.
	Outside float64
}

// String says in one line what was learned.
func (r *Result) String() string {
	if r.Scores.Pairs.Len() == 0 {
		return "no evidence of any link: no node is reached after another"
	}
	return fmt.Sprintf("about %.0f links, β = %.2g, median delay %.3g, %.0f%% of arrivals from outside the network",
		r.Links, r.Beta, r.Delay, 100*r.Outside)
}

// Infer gives the probability of a link for the most plausible pairs.
//
// A pair is listed only if one of its nodes is, or may be, reached after the
// other in some cascade. The only error is that of the context.
func Infer(ctx context.Context, cascades *data.Cascades, o Options) (*Result, error) {
	result := &Result{Scores: &data.Scores{Nodes: cascades.Nodes, Directed: o.Directed}}
	if len(cascades.Node) == 0 {
		return result, ctx.Err()
	}
	s := newSampler(newTimeline(cascades), o)
	e := effortFor(len(cascades.Node))
	if err := s.burnIn(ctx, e); err != nil {
		return nil, err
	}
	if err := s.average(ctx, e, result); err != nil {
		return nil, err
	}
	return result, nil
}

// An effort says how hard to look. Small inputs get more of everything: it
// costs little, and their posterior is broad.
type effort struct {
	quota      int // candidate parents for each node
	burnIn     int // sweeps after each choice of candidates
	samples    int // sweeps that are averaged
	few        int // the most links that a node may have for one to be moved
	learnEvery int // sweeps for each step of EM, during burn-in
}

func effortFor(arrivals int) effort {
	within := func(budget, least, most int) int { return max(least, min(budget/arrivals, most)) }
	return effort{
		quota:      within(1e7, 12, 200),
		burnIn:     within(4e5, 12, 48),
		samples:    within(1e6, 16, 400),
		few:        within(2e4, 3, 20),
		learnEvery: 3 - within(1e5, 1, 2),
	}
}

// run makes some sweeps, and calls observe after each.
func (s *sampler) run(ctx context.Context, e effort, sweeps, learnEvery int, observe func()) error {
	const swapEvery = 8
	for k := range sweeps {
		err := cmp.Or(s.sweep(ctx, k), s.retime(ctx))
		observe()
		if (k+1)%learnEvery == 0 {
			err = cmp.Or(err, s.learn(ctx))
		}
		if k%swapEvery == swapEvery/2 {
			err = cmp.Or(err, s.swap(ctx, e.few))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *sampler) burnIn(ctx context.Context, e effort) error {
	const rounds = 3
	if err := cmp.Or(s.refresh(ctx, s.network()), s.retime(ctx), s.retime(ctx), s.retime(ctx)); err != nil {
		return err
	}
	for range rounds {
		if err := cmp.Or(s.nominate(ctx, e.quota), s.run(ctx, e, e.burnIn, e.learnEvery, func() {})); err != nil {
			return err
		}
	}
	return nil
}

// average fills in the result. It averages each link's conditional probability
// rather than its state, which is less noisy and ranks even the unlikely pairs.
func (s *sampler) average(ctx context.Context, e effort, r *Result) error {
	n := float64(e.samples)
	observe := func() {
		for c := range s.candidates {
			c.mean += c.chance
		}
		r.Beta += s.link.chance()
		r.Delay += float64(s.link.median()) * s.unit
		r.Outside += s.outsideShare()
	}
	if err := s.run(ctx, e, e.samples, 4*e.learnEvery, observe); err != nil {
		return err
	}
	r.Beta, r.Delay, r.Outside = r.Beta/n, r.Delay/n, r.Outside/n

	var ranked []*candidate
	for c := range s.candidates {
		c.mean /= n
		r.Links += c.mean
		if c.mean += (1 - c.mean) * s.silent(c); c.mean > 0 {
			ranked = append(ranked, c)
		}
	}
	slices.SortFunc(ranked, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.mean, a.mean), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	pairs := &r.Scores.Pairs
	for _, c := range ranked {
		pairs.From, pairs.To, pairs.Weights = append(pairs.From, c.from), append(pairs.To, c.to), append(pairs.Weights, c.mean)
	}
	return nil
}

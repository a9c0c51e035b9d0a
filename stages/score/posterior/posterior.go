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

// The largest input that [Infer] takes.
const (
	MaxArrivals = 20_000_000
	MaxNodes    = 1_000_000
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
// other in some cascade. Input past [MaxArrivals] or [MaxNodes] is refused.
func Infer(ctx context.Context, cascades *data.Cascades, o Options) (*Result, error) {
	switch arrivals, nodes := len(cascades.Node), cascades.Nodes.Len(); {
	case arrivals > MaxArrivals || nodes > MaxNodes:
		return nil, fmt.Errorf("bayes takes at most %d arrivals and %d nodes, and these cascades have %d and %d; use fewer of them, or an index such as tjac",
			MaxArrivals, MaxNodes, arrivals, nodes)
	case arrivals == 0:
		return &Result{Scores: &data.Scores{Nodes: cascades.Nodes, Directed: o.Directed}}, ctx.Err()
	}
	return newSampler(newTimeline(cascades), o).infer(ctx)
}

func (s *sampler) infer(ctx context.Context) (*Result, error) {
	result := &Result{Scores: &data.Scores{Nodes: s.Nodes, Directed: s.directed}}
	if err := cmp.Or(s.burnIn(ctx), s.average(ctx, result), s.hedge(ctx)); err != nil {
		return nil, err
	}
	result.Scores.Pairs = s.ranking()
	return result, nil
}

// ranking lists the candidates that have any chance, best first.
func (s *sampler) ranking() (pairs data.Links) {
	var ranked []*candidate
	for c := range s.candidates {
		if c.mean > 0 {
			ranked = append(ranked, c)
		}
	}
	slices.SortFunc(ranked, func(a, b *candidate) int {
		if a.mean != b.mean {
			return cmp.Compare(b.mean, a.mean)
		}
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	for _, c := range ranked {
		pairs.From, pairs.To, pairs.Weights = append(pairs.From, c.from), append(pairs.To, c.to), append(pairs.Weights, c.mean)
	}
	return pairs
}

// Package posterior infers the network behind cascades, as a probability and a
// rate for each link.
//
// It weighs three accounts of the cascades:
//
//   - No network. Nodes arrive by themselves, and the cascades are like shuffled copies (chance.go).
//   - Even links, which are few and equally strong. A sampler gives their posterior (internal/contagion).
//   - Uneven links, which are many and mostly weak. A regression gives their rates (internal/forecast).
//
// The latest cascades are held out at first, to choose between the two kinds of
// link (trial.go). Start reading at [Infer], and see docs/bayes.md.
package posterior

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/score/posterior/internal/contagion"
	"github.com/reweave/reweave/stages/score/posterior/internal/forecast"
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

// Infer gives the probability of a link, and its rate, for the most plausible
// pairs. Input past [MaxArrivals] or [MaxNodes] is refused.
func Infer(ctx context.Context, cascades *data.Cascades, o Options) (*Result, error) {
	arrivals, nodes := len(cascades.Node), cascades.Nodes.Len()
	if arrivals > MaxArrivals || nodes > MaxNodes {
		return nil, fmt.Errorf("bayes takes at most %d arrivals and %d nodes, and these cascades have %d and %d; "+
			"use fewer of them, or an index such as tjac", MaxArrivals, MaxNodes, arrivals, nodes)
	}
	r := &Result{Scores: &data.Scores{Nodes: cascades.Nodes, Directed: o.Directed, Rates: []float64{}}}
	if arrivals == 0 {
		return r, ctx.Err()
	}
	times, wild := withoutWildTimes(cascades)
	r.Wild = wild
	r.steps = cascades.Steps
	c := chronological(cascades, times, random.Split(o.Seed, 0))

	sampler := contagion.NewSampler(c, o.Directed, random.Split(o.Seed, 1), o.Threads)
	first := firstHeldOut(c)
	err := cmp.Or(sampler.Observe(ctx, forecast.Head(c, first)), sampler.BurnIn(progress.Part(ctx, 0, 0.45), 2))
	if err != nil {
		return nil, err
	}
	t, err := newTrial(progress.Part(ctx, 0.45, 0.5), c, first, sampler, o)
	if err != nil {
		return nil, err
	}
	belief, err := r.believe(ctx, c, t, o)
	if err != nil {
		return nil, err
	}
	if t.favoursUneven() {
		err = r.findUneven(progress.Part(ctx, 0.5, 1), c, t.uneven.share, o)
	} else {
		err = r.findEven(progress.Part(ctx, 0.5, 1), c, sampler)
	}
	if err != nil {
		return nil, err
	}
	r.conclude(belief, o.Seed)
	return r, nil
}

// believe gives the probability that there is any network. Against shuffled copies, an excess of z
// standard deviations has a likelihood ratio of up to exp(z²/2), and it must outweigh odds of 1,000 to 1.
func (r *Result) believe(ctx context.Context, c *data.Cascades, t trial, o Options) (float64, error) {
	const oddsAgainst = 1000
	if t.showsNetwork() {
		r.Checked = true
		return 1, nil
	}
	excess, err := excessOverChance(ctx, c, random.Split(o.Seed, 2), o.Threads)
	if err != nil || math.IsNaN(excess) {
		return 1, err
	}
	r.Checked = true
	z := max(excess, 0)
	return 1 / (1 + oddsAgainst*portable.Exp(-z*z/2)), nil
}

// findEven shows the sampler all the cascades, and takes its posterior.
func (r *Result) findEven(ctx context.Context, c *data.Cascades, sampler *contagion.Sampler) error {
	sampler.TrustOutside()
	if err := cmp.Or(sampler.Observe(ctx, c), sampler.BurnIn(progress.Part(ctx, 0, 0.4), 1)); err != nil {
		return err
	}
	e, err := sampler.Average(progress.Part(ctx, 0.4, 1))
	if err != nil {
		return err
	}
	r.Scores.Pairs = e.Pairs
	r.Scores.Rates = e.Rates
	r.Beta = e.Beta
	r.Delay = e.Delay
	r.Outside = e.Outside
	return nil
}

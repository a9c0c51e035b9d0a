// Package posterior infers the links behind cascades, and says whether the cascades show any.
//
// [Diagnose] says what the cascades show, whatever method then ranks the pairs (internal/chance).
// [Infer] ranks them, by one of two methods:
//
//   - [Bayes] assumes spreading over links of equal strength. A sampler gives their posterior (internal/contagion).
//   - [Forecast] assumes no mechanism. Lagged counts say who tends to come after whom (internal/forecast).
//
// [Auto] takes Bayes, unless its links are poor and Forecast predicts clearly better. See docs/bayes.md.
package posterior

import (
	"cmp"
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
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

// The methods of [Infer].
const (
	Auto     = "auto"
	Bayes    = "bayes"
	Forecast = "forecast"
)

// [Auto] takes Bayes at once if its links explain nearly all the arrivals, or if it is nearly sure of them.
// The second holds for spreading beside habits, where a forecast would predict better by taking the habits for links.
const (
	mostOutside = 0.1
	mostDoubt   = 0.1
)

// Options are the choices that the data cannot make.
type Options struct {
	Method   string // Auto (if empty), Bayes or Forecast
	Directed bool   // whether a link carries cascades one way only
	Seed     uint64
	Threads  int // does not change the result
}

// Infer scores the most plausible pairs. Input past [MaxArrivals] or [MaxNodes] is refused.
func Infer(ctx context.Context, cascades *data.Cascades, o Options) (*Result, error) {
	o.Method = cmp.Or(o.Method, Auto)
	arrivals, nodes := len(cascades.Node), cascades.Nodes.Len()
	switch {
	case o.Method != Auto && o.Method != Bayes && o.Method != Forecast:
		return nil, fmt.Errorf("the method %q is not auto, bayes or forecast", o.Method)
	case arrivals > MaxArrivals || nodes > MaxNodes:
		return nil, fmt.Errorf("%s takes at most %d arrivals and %d nodes, and these cascades have %d and %d; "+
			"use fewer of them, or an index such as tjac", o.Method, MaxArrivals, MaxNodes, arrivals, nodes)
	}
	diagnosis, err := Diagnose(ctx, cascades, o.Threads)
	r := &Result{
		Scores:    &data.Scores{Nodes: cascades.Nodes, Directed: o.Directed},
		Diagnosis: diagnosis,
		Method:    Bayes,
		steps:     cascades.Steps,
	}
	if err != nil || arrivals == 0 {
		return r, err
	}
	times, wild := withoutWildTimes(cascades)
	r.Wild = wild
	v := forecast.NewValidation(chronological(cascades, times, random.Split(o.Seed, 0)))
	if err := r.find(ctx, v, o); err != nil {
		return nil, err
	}
	r.conclude(o.Seed)
	return r, nil
}

// find runs the method. The sampler sees the held-out cascades last, so that Auto can first judge it by them.
func (r *Result) find(ctx context.Context, v forecast.Validation, o Options) error {
	var sampler *contagion.Sampler
	if o.Method != Forecast {
		sampler = contagion.NewSampler(v.Cascades, o.Directed, random.Split(o.Seed, 1), o.Threads)
		if err := cmp.Or(sampler.Observe(ctx, v.Earlier), sampler.BurnIn(progress.Part(ctx, 0, 0.45), 2)); err != nil {
			return err
		}
		if o.Method == Bayes || sampler.Outside() <= mostOutside || sampler.Doubt() <= mostDoubt {
			return r.findPosterior(progress.Part(ctx, 0.5, 1), v.Cascades, sampler)
		}
	}
	model, ranks, err := forecast.Tune(progress.Part(ctx, 0.45, 0.5), v, o.Threads)
	switch {
	case err != nil:
		return err
	case o.Method == Forecast || lead(ranks, ranksByLinks(v, sampler, o.Directed)) > r.margin():
		return r.findForecast(progress.Part(ctx, 0.5, 1), v.Cascades, model, o)
	}
	return r.findPosterior(progress.Part(ctx, 0.5, 1), v.Cascades, sampler)
}

// ranksByLinks gives the reciprocal ranks of the held-out arrivals, under the sampler's links and delays.
func ranksByLinks(v forecast.Validation, s *contagion.Sampler, directed bool) []float64 {
	return v.ReciprocalRanks(s.Likely(), directed, func(from, to int32) float64 {
		return s.Hazard(v.Time[from], v.Time[to])
	})
}

// lead is the number of standard errors by which one model's reciprocal ranks exceed another's on average.
func lead(ours, theirs []float64) float64 {
	floats.Sub(ours, theirs)
	mean, deviation := stat.MeanStdDev(ours, nil)
	return mean / stat.StdErr(deviation, float64(len(ours)))
}

// margin is the lead that the forecast needs. It is larger if the timing speaks for the model of Bayes.
func (r *Result) margin() float64 {
	if r.Diagnosis.Answer == Spreading {
		return 3
	}
	return 2
}

// findPosterior shows the sampler all the cascades, and takes its posterior.
func (r *Result) findPosterior(ctx context.Context, c *data.Cascades, sampler *contagion.Sampler) error {
	sampler.TrustOutside()
	if err := cmp.Or(sampler.Observe(ctx, c), sampler.BurnIn(progress.Part(ctx, 0, 0.4), 1)); err != nil {
		return err
	}
	e, err := sampler.Average(progress.Part(ctx, 0.4, 1))
	if err != nil {
		return err
	}
	r.Scores.Pairs = e.Pairs
	r.Links = floats.Sum(e.Pairs.Weights)
	r.Outside = e.Outside
	if r.Diagnosis.Answer.allowsSpreading() {
		r.Scores.Rates = e.Rates
		r.Beta = e.Beta
		r.Delay = e.Delay
	}
	return nil
}

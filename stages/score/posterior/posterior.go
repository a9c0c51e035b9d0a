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

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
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
	var times []float64
	times, r.Wild = withoutWildTimes(cascades)
	stream := random.New(o.Seed)
	v := forecast.NewValidation(chronological(cascades, times, &stream))
	err = r.find(ctx, v, o)
	r.conclude(&stream)
	return r, err
}

// find runs the method. The sampler sees the held-out cascades last, so that Auto can first judge it by them.
func (r *Result) find(ctx context.Context, v forecast.Validation, o Options) error {
	secondHalf := progress.Part(ctx, 0.5, 1)
	var sampler *contagion.Sampler
	if o.Method != Forecast {
		sampler = contagion.NewSampler(v.Cascades, o.Directed, random.Split(o.Seed, 1), o.Threads)
		err := cmp.Or(
			sampler.BurnIn(progress.Part(ctx, 0, 0.15), warmUp(v.Earlier)),
			sampler.BurnIn(progress.Part(ctx, 0.15, 0.45), v.Earlier),
		)
		if err != nil {
			return err
		}
		// If the cascades show only chance, there is nothing to forecast.
		if o.Method == Bayes || r.Diagnosis.Answer == Chance ||
			sampler.Outside() <= mostOutside || sampler.Doubt() <= mostDoubt {
			return r.findPosterior(secondHalf, v.Cascades, sampler)
		}
	}
	model, ranks, err := forecast.Tune(progress.Part(ctx, 0.45, 0.5), v, o.Threads)
	switch {
	case err != nil:
		return err
	case o.Method == Forecast || r.leadsClearly(ranks, ranksByLinks(v, sampler, o.Directed)):
		return r.findForecast(secondHalf, v.Cascades, model, o)
	}
	return r.findPosterior(secondHalf, v.Cascades, sampler)
}

// warmUp gives the cascades of the first burn-in, which only has to get the model roughly
// right. A quarter of them will do, provided that they reach each node 64 times on average.
func warmUp(c *data.Cascades) *data.Cascades {
	enough := 64 * c.Nodes.Len() * c.Len() / len(c.Node)
	return forecast.Head(c, min(1+max(c.Len()/4, enough), c.Len()))
}

// ranksByLinks gives the reciprocal ranks of the held-out arrivals, under the sampler's links and delays.
func ranksByLinks(v forecast.Validation, s *contagion.Sampler, directed bool) []float64 {
	return v.ReciprocalRanks(s.Likely(), directed, func(from, to int32) float64 {
		return s.Hazard(v.Time[from], v.Time[to])
	})
}

// leadsClearly says whether the forecast's reciprocal ranks exceed those of the links by two standard
// errors on average. It asks for three if the timing fits spreading, since that speaks for the links.
func (r *Result) leadsClearly(byForecast, byLinks []float64) bool {
	margin := 2.0
	if r.Diagnosis.Answer == Spreading {
		margin = 3
	}
	floats.Sub(byForecast, byLinks)
	return table.Mean(byForecast) > margin*table.StandardError(byForecast)
}

// findPosterior shows the sampler all the cascades, and takes its posterior.
func (r *Result) findPosterior(ctx context.Context, c *data.Cascades, sampler *contagion.Sampler) error {
	sampler.EndAnnealing()
	if err := sampler.BurnIn(progress.Part(ctx, 0, 0.5), c); err != nil {
		return err
	}
	e, err := sampler.Average(progress.Part(ctx, 0.5, 1))
	if err != nil {
		return err
	}
	r.Scores.Pairs = e.Pairs
	r.Outside = e.Outside
	if r.Diagnosis.Answer == Chance {
		floats.Scale(r.Diagnosis.belief, e.Pairs.Weights)
	} else {
		r.Links = floats.Sum(e.Pairs.Weights)
	}
	// A mechanism makes sense only if the tests found spreading, or could not look for it.
	if r.Diagnosis.Answer == Spreading || r.Diagnosis.Answer == Untested {
		r.Scores.Rates = e.Rates
		r.Beta = e.Beta
		r.Delay = e.Delay
	}
	return nil
}

// findForecast takes the forecast's rates, and scales them to account for all the arrivals but the first of
// each cascade. A pair's score is the number of those that it accounts for.
func (r *Result) findForecast(ctx context.Context, c *data.Cascades, model forecast.Model, o Options) error {
	rates, err := model.Rates(ctx, c, o.Threads)
	activity := c.ByNode().Degree
	pairs := &r.Scores.Pairs
	listed := map[graphs.Pair]int{} // where each undirected pair is in pairs
	for k, from := range rates.From {
		to, arrivals := rates.To[k], rates.Weights[k]*float64(activity(from))
		if !o.Directed {
			if at, ok := listed[graphs.Unordered(from, to)]; ok {
				pairs.Weights[at] += arrivals
				continue
			}
			listed[graphs.Unordered(from, to)] = pairs.Len()
		}
		pairs.Append(from, to, arrivals)
	}
	floats.Scale(float64(len(c.Node)-c.Len())/floats.Sum(pairs.Weights), pairs.Weights)
	for k, arrivals := range pairs.Weights {
		trials := activity(pairs.From[k]) + portable.OneIf(!o.Directed)*activity(pairs.To[k])
		r.Scores.Rates = append(r.Scores.Rates, arrivals/float64(trials))
	}
	r.Method = Forecast
	return err
}

package project

import (
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
)

// exchange is φ or ψ: a rate as a function of the degree.
type exchange func(k float64) float64

func constant(float64) float64          { return 1 }
func inverse(k float64) float64         { return 1 / k }
func inverseOfOthers(k float64) float64 { return 1 / (k - 1) }

// at checks the rate at one degree, for the parameter of that name. A rate too small to multiply safely counts as 0.
func (f exchange) at(name string, k int) (float64, error) {
	rate := f(float64(k))
	switch {
	case !(rate >= 0 && rate <= maxFactor):
		return 0, stages.Blame(name, "gives %g at k = %d, but a rate must lie between 0 and %g", rate, k, maxFactor)
	case rate < minFactor*minFactor:
		return 0, nil
	}
	return rate, nil
}

// tabulate gives the rate at each degree that occurs, from lowest up, and 0 at the others.
func (f exchange) tabulate(name string, a *data.Adjacency, lowest int) (rates []float64, err error) {
	counts := countDegrees(a)
	rates = make([]float64, len(counts))
	for k := lowest; k < len(rates) && err == nil; k++ {
		if counts[k] > 0 {
			rates[k], err = f.at(name, k)
		}
	}
	return rates, err
}

// override gives the rate that a user wrote as an expression of k, such as 1/log(k), or else f itself.
func (f exchange) override(name, source string) (exchange, error) {
	if source == "" {
		return f, nil
	}
	degree := func(k float64) *data.Table { return table.New(data.Numbers("k", k)) }
	expression, err := table.Parse(source)
	if err == nil {
		_, err = expression.Derive(degree(2), "rate")
	}
	if err != nil {
		return nil, stages.Blame(name, "needs an expression of the degree k, such as 1/sqrt(k): %w", err)
	}
	f = func(k float64) float64 {
		rate, err := expression.Derive(degree(k), "rate")
		if err != nil || rate.IsText || rate.Domain == data.Booleans {
			return math.NaN()
		}
		return rate.Numbers[0]
	}
	// Which degrees occur is not known yet, so refuse only what looks wrong at all of them.
	_, atSmall := f.at(name, 2)
	if _, atLarge := f.at(name, 100); atLarge != nil {
		return f, atSmall
	}
	return f, nil
}

package project

import (
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
)

// exchange is φ or ψ: a rate as a function of the degree.
type exchange func(k float64) (float64, error)

func constant(float64) (float64, error)          { return 1, nil }
func inverse(k float64) (float64, error)         { return 1 / k, nil }
func inverseOfOthers(k float64) (float64, error) { return 1 / (k - 1), nil }

// at checks the rate at one degree. A rate too small to multiply safely counts as 0.
func (f exchange) at(k int) (float64, error) {
	rate, err := f(float64(k))
	switch {
	case err != nil:
		return 0, err
	case !(rate >= 0 && rate <= maxFactor):
		return 0, fmt.Errorf("gives %g at k = %d, but a rate must lie between 0 and %g", rate, k, maxFactor)
	case rate < minFactor*minFactor:
		return 0, nil
	}
	return rate, nil
}

// tabulate gives the rate at each degree that occurs, from lowest up, and 0 at the others.
func (f exchange) tabulate(a *data.Adjacency, lowest int) ([]float64, error) {
	occurs := make([]bool, maxDegree(a)+1)
	for i := range int32(a.Len()) {
		occurs[a.Degree(i)] = true
	}
	rates := make([]float64, len(occurs))
	for k := lowest; k < len(rates); k++ {
		if !occurs[k] {
			continue
		}
		rate, err := f.at(k)
		if err != nil {
			return nil, err
		}
		rates[k] = rate
	}
	return rates, nil
}

// parseExchange reads an expression of k, such as 1/log(k).
func parseExchange(source string) (exchange, error) {
	expression, err := table.Parse(source)
	if err == nil {
		err = table.Require(table.New(data.Numbers("k")), expression.Columns...)
	}
	if err != nil {
		return nil, fmt.Errorf("needs an expression of the degree k, such as 1/sqrt(k): %w", err)
	}
	f := exchange(func(k float64) (float64, error) {
		rate, err := expression.Derive(table.New(data.Numbers("k", k)), "rate")
		switch {
		case err != nil:
			return 0, fmt.Errorf("fails at k = %g: %w", k, err)
		case rate.IsText || rate.Domain == data.Booleans:
			return 0, fmt.Errorf("gives no number at k = %g", k)
		}
		return rate.Numbers[0], nil
	})
	// Which degrees occur is not known yet, so refuse only what looks wrong at all of them.
	_, atSmall := f.at(2)
	_, atLarge := f.at(100)
	if atSmall != nil && atLarge != nil {
		return nil, atSmall
	}
	return f, nil
}

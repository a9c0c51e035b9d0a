package project

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/stages/internal/discrete"
)

// nullModel adds to a sum the number of events that two nodes from the degree classes a and b share by chance.
type nullModel func(a, b int, sum *convolution)

// hypergeometric lets each node keep its degree and pick its events uniformly
// (Tumminello, Miccichè, Lillo, Piilo and Mantegna, 2011).
func hypergeometric(degree []int, events int) nullModel {
	return func(a, b int, sum *convolution) { sum.add(discrete.Hypergeometric(degree[a], degree[b], events)) }
}

// stochasticDegrees is the stochastic degree sequence model (Neal, 2014), with
// the probabilities of the bipartite configuration model (Saracco et al., 2017).
// Node i joins event l independently, with p_il = x_i y_l/(1 + x_i y_l), where x
// and y make every expected degree the observed one. Their count is then Poisson-binomial
// in the p_il p_jl. It is summed exactly, a binomial for each class of events,
// as the normal approximation fails in the far tail where corrected tests fall.
func stochasticDegrees(ctx context.Context, nodes, events degreeClasses) nullModel {
	x, y := fitConfiguration(ctx, nodes, events)
	return func(a, b int, sum *convolution) {
		for l, n := range events.size {
			u, v := float64(x[a]*y[l]), float64(x[b]*y[l])
			sum.add(discrete.Binomial(n, u*(v/(1+u+v)))) // the odds of both nodes joining
		}
	}
}

// fitConfiguration finds x and y by turns. Where the degrees force some links,
// their odds grow without end, so the rounds are limited too.
func fitConfiguration(ctx context.Context, nodes, events degreeClasses) (x, y []float64) {
	const (
		tolerance = 1e-11
		rounds    = 5000
	)
	x = slices.Repeat([]float64{1}, len(nodes.degree))
	y = slices.Repeat([]float64{1}, len(events.degree))
	for range rounds {
		changeOfX := refit(x, nodes, y, events)
		changeOfY := refit(y, events, x, nodes)
		if max(changeOfX, changeOfY) < tolerance || ctx.Err() != nil {
			break
		}
	}
	return x, y
}

// refit scales each x by the observed odds of a link over the expected odds.
// It returns the largest relative change.
func refit(x []float64, own degreeClasses, y []float64, other degreeClasses) float64 {
	const certain = 1e100
	change := 0.0
	for a, degree := range own.degree {
		if degree == other.nodes {
			x[a] = certain
			continue
		}
		var present, absent float64
		for l, size := range other.size {
			odds := float64(x[a] * y[l])
			missing := float64(size) / (1 + odds)
			present += float64(missing * odds)
			absent += missing
		}
		factor := float64(degree) * absent / (float64(other.nodes-degree) * present)
		step := math.Abs(factor - 1)
		if step < 0.1 { // near the answer, over-relaxing to the power 1.75 speeds up the slowest cases
			root := math.Sqrt(factor)
			factor *= root * math.Sqrt(root)
		}
		x[a] = min(max(x[a]*factor, 1/certain), certain)
		change = max(change, step)
	}
	return change
}

// convolution is the distribution of a sum of independent counts.
type convolution struct {
	mass, next []float64 // by value; the last entry takes every value from there up
	low, high  int       // only mass[low:high] counts
	terms      []float64
}

// leastPValue stands for all smaller p-values, which may lack the negligible terms that were left out.
const leastPValue = 1e-20

// tails gives P(X ≥ k) for each k up to most, where X is a model's count for
// the classes a and b. The next call reuses the result's memory.
func (c *convolution) tails(model nullModel, a, b, most int) []float64 {
	c.mass = append(c.mass[:0], make([]float64, most+1)...)
	c.next = append(c.next[:0], c.mass...)
	c.mass[0] = 1
	c.low, c.high = 0, 1
	model(a, b, c)
	tail := 0.0
	for k := most; k >= 0; k-- {
		if k >= c.low && k < c.high {
			tail += c.mass[k]
		}
		c.mass[k] = min(tail, 1)
	}
	return c.mass
}

// add adds a count to the sum.
func (c *convolution) add(law discrete.Law) {
	terms, first, total := law.Terms(c.terms)
	c.terms = terms
	last := len(c.mass) - 1
	low := min(c.low+first, last)
	high := min(c.high+first+len(c.terms)-1, last+1)
	clear(c.next[low:high])
	old := c.mass[c.low:c.high]
	beyond := 0.0 // the part of the old mass that a term pushes to the last entry or past it
	scale := 1 / total
	for t, term := range c.terms {
		at := c.low + first + t
		p := term * scale
		for len(old) > 0 && at+len(old) > last {
			beyond += old[len(old)-1]
			old = old[:len(old)-1]
		}
		if beyond > 0 {
			c.next[last] += float64(p * beyond)
		}
		next := c.next[min(at, last):][:len(old)]
		for k, mass := range old {
			next[k] += float64(p * mass)
		}
	}
	for high-low > 1 && c.next[low] < discrete.Negligible {
		low++
	}
	for high-low > 1 && c.next[high-1] < discrete.Negligible {
		high--
	}
	c.mass, c.next = c.next, c.mass
	c.low, c.high = low, high
}

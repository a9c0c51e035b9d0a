package verdict

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/list"
)

// A Quantity is the greatest of the true means of some samples, or the least.
// Most often there is one sample, and the quantity is simply its mean.
type Quantity struct {
	Samples []Sample
	Least   bool
}

// Greatest is the greatest of the means of some samples.
func Greatest(samples ...Sample) Quantity { return Quantity{Samples: samples} }

// Zero is exactly 0. Comparing a quantity with it tests that quantity alone.
var Zero = Greatest(Sample{Repeats: []float64{0}, Values: []float64{0}})

// Extreme is the first sample with the greatest mean, or the least.
func (q Quantity) Extreme() Sample { return q.Samples[q.extreme()] }

func (q Quantity) extreme() int {
	if q.Least {
		q = q.negated()
	}
	means := list.Map(q.Samples, func(s Sample) float64 { return s.Estimate().Mean })
	return max(slices.Index(means, slices.MaxFunc(means, cmp.Compare)), 0) // to cmp, NaN is below any number
}

// negated is −q. The least of some means is the greatest of their negatives, with its sign changed.
func (q Quantity) negated() Quantity { return Greatest(list.Map(q.Samples, Sample.Negated)...) }

// contenders are the highest sample, and those whose true mean might still be above its own.
func (q Quantity) contenders() []Sample {
	highest := q.extreme()
	exceeds := inequality{strict: true, triesToShow: 1, triesToRefute: len(q.Samples)}
	var contenders []Sample
	for i, s := range q.Samples {
		if i == highest || exceeds.test(s, q.Samples[highest]).Verdict() != Differs {
			contenders = append(contenders, s)
		}
	}
	return contenders
}

// Between tests that a − b lies from low to high, either of which may be infinite.
func Between(a, b Quantity, low, high float64) Test {
	var ends []Test
	if !math.IsInf(low, 0) {
		ends = append(ends, inequality{bound: low}.compare(a, b))
	}
	if !math.IsInf(high, 0) {
		ends = append(ends, inequality{bound: -high}.compare(b, a))
	}
	return All(ends...)
}

// Above tests that a − b is more than a margin, so that a tie is no lead.
func Above(a, b Quantity, margin float64) Test {
	return inequality{bound: margin, strict: true}.compare(a, b)
}

// compare tests a − b. The greatest of a passes if some mean of a passes against every mean of b.
func (q inequality) compare(a, b Quantity) Test {
	if a.Least || b.Least {
		a, b = b.negated(), a.negated()
	}
	some, every := a.contenders(), b.contenders()
	q.triesToShow, q.triesToRefute = len(some), len(every)
	return Any(list.Map(some, func(x Sample) Test {
		return All(list.Map(every, func(y Sample) Test { return q.test(x, y) })...)
	})...)
}

// A Fall is a step from one point of a curve to a later one.
type Fall struct{ From, To int }

// NeverFalls tests that no point of a curve lies below an earlier one by more than a tolerance,
// and gives the greatest fall. It compares each point with the one before, and with the highest before.
func NeverFalls(curve []Sample, tolerance float64) (Test, Fall) {
	q := inequality{bound: -tolerance, triesToShow: 1, triesToRefute: len(curve) * (len(curve) - 1) / 2}
	var steps []Test
	greatest, leastSlack := Fall{0, 1}, math.Inf(1)
	highest := 0
	for to := 1; to < len(curve); to++ {
		for _, from := range []int{highest, to - 1} {
			step := q.test(curve[to], curve[from])
			steps = append(steps, step)
			if step.Slack < leastSlack {
				greatest, leastSlack = Fall{from, to}, step.Slack
			}
		}
		if cmp.Less(curve[highest].Estimate().Mean, curve[to].Estimate().Mean) {
			highest = to
		}
	}
	return All(steps...), greatest
}

package verdict

import (
	"cmp"
	"math"
	"slices"
)

// A Quantity is the greatest of the true means of some samples, or the least.
// Most often there is one sample, and the quantity is simply its mean.
type Quantity struct {
	Samples []Sample
	Least   bool
}

// Of is the mean of one sample.
func Of(s Sample) Quantity { return Quantity{Samples: []Sample{s}} }

// Zero is the quantity with which a test compares another that has no rival.
var Zero = Of(Sample{Repeats: []float64{0}, Values: []float64{0}})

// Extreme is the position of the first sample with the greatest mean, or the least.
func (q Quantity) Extreme() int {
	best := 0
	bestScore := math.NaN() // to cmp.Less, it is below any number
	for i, s := range q.Samples {
		score := s.Estimate().Mean
		if q.Least {
			score = -score
		}
		if cmp.Less(bestScore, score) {
			best, bestScore = i, score
		}
	}
	return best
}

// contenders are the samples that might have the extreme mean, since none is clearly beyond them.
func (q Quantity) contenders() []Sample {
	extreme := q.Extreme()
	best := q.Samples[extreme]
	contenders := []Sample{best}
	for i, s := range q.Samples {
		ahead := exceeds(s, best, 0)
		if q.Least {
			ahead = exceeds(best, s, 0)
		}
		ahead.chancesToRefute = len(q.Samples)
		if i != extreme && ahead.verdictWith(1) != Differs {
			contenders = append(contenders, s)
		}
	}
	return contenders
}

// Between tests that a − b lies from low to high, either of which may be infinite.
func Between(a, b Quantity, low, high float64) Test {
	var ends []Test
	if !math.IsInf(low, 0) {
		ends = append(ends, compare(a, b, low, reaches))
	}
	if !math.IsInf(high, 0) {
		ends = append(ends, compare(b, a, -high, reaches))
	}
	return All(ends...)
}

// Above tests that a − b is more than a margin, so that a tie is no lead.
func Above(a, b Quantity, margin float64) Test { return compare(a, b, margin, exceeds) }

// compare tests a − b against a bound. The greatest of a passes if some mean of a passes
// against every mean of b. The least of a does if every mean of a passes against some mean of b.
func compare(a, b Quantity, bound float64, passes func(x, y Sample, bound float64) *inequality) Test {
	least := a.Least || b.Least
	some, every := a.contenders(), b.contenders()
	if least {
		some, every = every, some
	}
	var ways []Test
	for _, one := range some {
		var conditions []Test
		for _, other := range every {
			x, y := one, other
			if least {
				x, y = other, one
			}
			q := passes(x, y, bound)
			q.chancesToShow = len(some)
			q.chancesToRefute = len(every)
			conditions = append(conditions, Test{inequality: q})
		}
		ways = append(ways, All(conditions...))
	}
	return Any(ways...)
}

// reaches is x − y ≥ bound.
func reaches(x, y Sample, bound float64) *inequality {
	q := &inequality{room: x.Minus(y), partial: x.Partial || y.Partial, chancesToShow: 1, chancesToRefute: 1}
	q.room.Mean += rounding(x, y) - bound
	return q
}

// exceeds is x − y > bound.
func exceeds(x, y Sample, bound float64) *inequality {
	q := reaches(x, y, bound)
	q.room.Mean -= float64(2 * rounding(x, y))
	return q
}

// rounding keeps the last bits of a sum from deciding a verdict. It is never 0, so that it also decides ties.
func rounding(samples ...Sample) float64 {
	size := 0.0
	for _, s := range samples {
		if len(s.Values) > 0 {
			size = max(size, math.Abs(s.Values[0]))
		}
	}
	return float64(1e-12*min(size, 1e300)) + 1e-300
}

// A Fall is a step from one point of a curve to a later one.
type Fall struct{ From, To int }

// NeverFalls tests that no point of a curve lies below an earlier one by more than a tolerance,
// and gives the greatest fall. It compares each point with the one before, and with the highest before.
func NeverFalls(curve []Sample, tolerance float64) (Test, Fall) {
	var steps []Test
	var falls []Fall
	highest := 0
	for to := 1; to < len(curve); to++ {
		for _, from := range slices.Compact([]int{highest, to - 1}) {
			q := reaches(curve[to], curve[from], -tolerance)
			q.chancesToRefute = len(curve) * (len(curve) - 1) / 2
			steps = append(steps, Test{inequality: q})
			falls = append(falls, Fall{from, to})
		}
		if cmp.Less(curve[highest].Estimate().Mean, curve[to].Estimate().Mean) {
			highest = to
		}
	}
	test := All(steps...)
	room := test.Room()
	greatest := slices.IndexFunc(steps, func(step Test) bool { return step.Room() == room })
	return test, falls[max(greatest, 0)]
}

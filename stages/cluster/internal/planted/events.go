package planted

import (
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// eventWeight gives the weight of one event, if the weights count events such as
// visits, in any unit. They are taken to if all are whole multiples of the lightest.
func eventWeight(ties []tie) (unit float64, ok bool) {
	const rounding = 0.002
	lightest := ties[0].weight
	for _, t := range ties {
		lightest = min(lightest, t.weight)
	}
	return float64(lightest), !slices.ContainsFunc(ties, func(t tie) bool {
		multiple := float64(t.weight / lightest)
		return math.Abs(multiple-math.Round(multiple)) > rounding*multiple
	})
}

// ordinaryFactor is how many times heavier or lighter than chance expects a tie may be without standing out.
const ordinaryFactor = 3

// certaintyOfEvents is 1 for a tie with about as many events as chance expects, or more, and falls
// towards 0 for one with far fewer. Two hubs that meet only once are avoiding each other, so their
// tie must not count as fully as chance would have it. One event is added, since small counts are noisy.
func certaintyOfEvents(m margins, unit float64, t tie) float64 {
	return min(1, ordinaryFactor*(t.strength()+unit)/m.expected(t.from, t.to))
}

// countByWeight raises the counts of ties whose weight is a sum of many events.
//
// The dispersion φ = Σ(weight − μ)²/Σ weight, where μ is the weight that chance expects,
// is the weight of one independent event, and at least the unit. A tie counts for
// (min(weight, 3μ)/φ)^⅔. The minimum keeps one heavy tie in a sparse network
// from passing for many, and the power allows for noise that grows faster than μ.
func countByWeight(m margins, unit float64, ties []tie) {
	dispersion := 0.0
	for _, t := range ties {
		residual := t.strength() - m.expected(t.from, t.to)
		dispersion += residual * residual / m.total
	}
	for e, t := range ties {
		weight := t.strength()
		a, b := m.degrees[t.from], m.degrees[t.to]
		// A tie must not vouch for itself, so only the other ties of one of its nodes count.
		others := 1 - weight/max(a.out+a.in, b.out+b.in)
		if events := min(weight, ordinaryFactor*others*m.between(a, b)) / max(dispersion, unit); events > 1 {
			ties[e].count = inUnits(math.Cbrt(events * events))
		}
	}
}

// excessEvents gives the log of a tie's number of events, less its mean in a
// random table with the same margins. A tie has at least one event, so that mean
// is no sum of activities, and the busiest nodes would otherwise pass for a group.
func excessEvents(m margins, unit float64, t tie) float64 {
	// These are the moments of a Poisson number that is not 0.
	rate := max(m.expected(t.from, t.to)/unit, 1e-6)
	mean := rate / (1 - portable.Exp(-rate))
	variance := mean * (1 + rate - mean)
	return math.Log(t.strength()/unit/mean) + variance/(2*mean*mean)
}

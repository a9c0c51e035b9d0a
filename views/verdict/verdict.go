// Package verdict decides what repeated measurements say of a claim.
//
// Noise never helps a claim. A [Test] names the values of a mean that would
// make the claim true. It is reproduced if the mean's 90% Student interval lies
// wholly among them, differs if the mean is outside by more than three standard
// errors, and is otherwise inconclusive. For a range, the first rule is the two
// one-sided tests of Schuirmann (J. Pharmacokinet. Biopharm. 15, 657, 1987).
//
// Start at [Test]. The functions that make one are in compare.go.
package verdict

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// The verdicts on a claim.
const (
	Reproduced   = "reproduced"
	Differs      = "differs"
	Inconclusive = "inconclusive"
	NotChecked   = "not-checked"
)

const (
	oneSidedRisk   = 0.05 // beyond each end of a 90% interval
	refutingErrors = 3    // standard errors
)

// A Test is a statement about true means, which samples may bear out or refute.
type Test struct {
	// Slack is how far the means are from failing the test, in their own units and
	// without regard to noise. It is negative if they fail, and NaN if there are none.
	Slack float64

	repeats int // the most that any of its means has
	// verdictWith is the verdict that the same means and spreads would get from so many times the repeats.
	verdictWith func(times float64) string
}

// Verdict is [Reproduced], [Differs] or [Inconclusive].
func (t Test) Verdict() string { return t.verdictWith(1) }

// All holds if every one of the tests does.
func All(tests ...Test) Test { return join(tests, Differs, Reproduced, -1) }

// Any holds if one of the tests does.
func Any(tests ...Test) Test { return join(tests, Reproduced, Differs, 1) }

// join makes one test of several. It has the decisive verdict if any of them does, and the other only if they all do.
// Its slack is the greatest of theirs if sign is 1, and the least if sign is −1.
func join(tests []Test, decisive, other string, sign float64) Test {
	joined := Test{Slack: math.NaN()}
	for _, t := range tests {
		if cmp.Less(sign*joined.Slack, sign*t.Slack) { // to cmp, NaN is below any number
			joined.Slack = t.Slack
		}
		joined.repeats = max(joined.repeats, t.repeats)
	}
	joined.verdictWith = func(times float64) string {
		verdict := other
		for _, t := range tests {
			switch t.verdictWith(times) {
			case decisive:
				return decisive
			case Inconclusive:
				verdict = Inconclusive
			}
		}
		return verdict
	}
	return joined
}

// An inequality says that one true mean, less another, is at least a bound.
//
// Where a claim picks the best or the worst of m comparisons, noise has m chances to
// decide it. The risk that each comparison may take is then divided by m (Bonferroni's rule).
type inequality struct {
	bound                      float64
	strict                     bool // the difference must be more than the bound
	triesToShow, triesToRefute int  // m, for each of the two verdicts
}

// test applies Student's one-sided test to t = slack / error, with N − 1 degrees of freedom. With k
// times the repeats, t grows by √k. A mean without an error decides by its sign alone.
func (q inequality) test(x, y Sample) Test {
	difference := x.Minus(y)
	rounding := max(x.rounding(), y.rounding())
	if q.strict {
		rounding = -rounding
	}
	slack := difference.Mean - q.bound + rounding
	return Test{slack, difference.N, func(times float64) string {
		if x.Partial || y.Partial || math.IsNaN(slack) {
			return Inconclusive
		}
		pValue, refutingRisk := 0.0, oneSidedRisk
		if difference.Error > 0 {
			student := distuv.StudentsT{Sigma: 1, Nu: float64(times*float64(difference.N)) - 1}
			pValue = student.Survival(math.Abs(slack) / difference.Error * math.Sqrt(times))
			// With two repeats, three standard errors fall short of the 90% interval, which then takes their place.
			refutingRisk = min(student.Survival(refutingErrors), oneSidedRisk)
		}
		switch {
		case slack >= 0 && pValue <= oneSidedRisk/float64(q.triesToShow):
			return Reproduced
		case slack < 0 && pValue < refutingRisk/float64(q.triesToRefute):
			return Differs
		}
		return Inconclusive
	}}
}

// rounding is a margin that keeps the last bits of a sum from deciding a verdict. It is never 0,
// so that an exact tie passes "at least" and fails "more than".
func (s Sample) rounding() float64 {
	if len(s.Values) == 0 {
		return 1e-300
	}
	return float64(1e-12*min(math.Abs(s.Values[0]), 1e300)) + 1e-300
}

// RepeatsNeeded is about how many repeats in all would settle an inconclusive test, if its
// means and spreads stayed as they are. It is 0 if ten thousand times as many would not.
func (t Test) RepeatsNeeded() int {
	for times := 1.1; times < 1e4; times *= 1.1 {
		if t.verdictWith(times) != Inconclusive {
			repeats := times * float64(t.repeats)
			unit := math.Pow10(max(int(math.Log10(repeats))-1, 0)) // two significant digits
			return int(math.Ceil(repeats/unit) * unit)
		}
	}
	return 0
}

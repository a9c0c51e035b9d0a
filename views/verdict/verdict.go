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

// A Test is an inequality on one mean, or else a list of tests of which all, or any, must hold.
type Test struct {
	inequality *inequality
	parts      []Test
	any        bool
}

// An inequality holds if the true mean of room is at least 0.
//
// Where a claim picks the best or the worst of m comparisons, noise has m chances to
// decide it. The risk that each comparison may take is then divided by m (Bonferroni's rule).
type inequality struct {
	room            Estimate
	partial         bool // the estimate lacks some results, and so decides nothing
	chancesToShow   int
	chancesToRefute int
}

// All holds if every one of the tests does.
func All(tests ...Test) Test { return Test{parts: tests} }

// Any holds if one of the tests does.
func Any(tests ...Test) Test { return Test{parts: tests, any: true} }

// Verdict is [Reproduced], [Differs] or [Inconclusive].
func (t Test) Verdict() string { return t.verdictWith(1) }

// verdictWith is the verdict that the same means and spreads would get from so many times the repeats.
func (t Test) verdictWith(times float64) string {
	if t.inequality != nil {
		return t.inequality.verdictWith(times)
	}
	decisive, otherwise := Differs, Reproduced
	if t.any {
		decisive, otherwise = Reproduced, Differs
	}
	for _, part := range t.parts {
		switch part.verdictWith(times) {
		case decisive:
			return decisive
		case Inconclusive:
			otherwise = Inconclusive
		}
	}
	return otherwise
}

// verdictWith applies Student's one-sided test to t = mean / error, with N − 1 degrees of freedom. With k
// times the repeats, t grows by √k. A mean without an error decides by its sign alone.
func (q *inequality) verdictWith(times float64) string {
	room := q.room
	holds := room.Mean >= 0
	switch {
	case q.partial || math.IsNaN(room.Mean):
		return Inconclusive
	case orZero(room.Error) == 0 && holds:
		return Reproduced
	case orZero(room.Error) == 0:
		return Differs
	}
	student := distuv.StudentsT{Sigma: 1, Nu: float64(times*float64(room.N)) - 1}
	chance := student.Survival(math.Abs(room.Mean) / room.Error * math.Sqrt(times))
	// With two repeats, three standard errors fall short of the 90% interval, which then takes their place.
	refutingRisk := min(student.Survival(refutingErrors), oneSidedRisk)
	switch {
	case holds && chance <= oneSidedRisk/float64(q.chancesToShow):
		return Reproduced
	case !holds && chance < refutingRisk/float64(q.chancesToRefute):
		return Differs
	}
	return Inconclusive
}

// Room is how far the means are from failing the test, in their own units and
// without regard to noise. It is negative if they fail, and NaN if there are none.
func (t Test) Room() float64 {
	if t.inequality != nil {
		return t.inequality.room.Mean
	}
	room := math.NaN()
	for _, part := range t.parts {
		own := part.Room()
		if math.IsNaN(room) || t.any && own > room || !t.any && own < room {
			room = own
		}
	}
	return room
}

// RepeatsNeeded is about how many repeats in all would settle an inconclusive test, if its
// means and spreads stayed as they are. It is 0 if ten thousand times as many would not.
func (t Test) RepeatsNeeded() int {
	for times := 1.1; times < 1e4; times *= 1.1 {
		if t.verdictWith(times) != Inconclusive {
			repeats := times * float64(t.repeats())
			unit := math.Pow10(max(int(math.Log10(repeats))-1, 0)) // two significant digits
			return int(math.Ceil(repeats/unit) * unit)
		}
	}
	return 0
}

// repeats is the most that any of the test's means has.
func (t Test) repeats() int {
	if t.inequality != nil {
		return t.inequality.room.N
	}
	most := 0
	for _, part := range t.parts {
		most = max(most, part.repeats())
	}
	return most
}

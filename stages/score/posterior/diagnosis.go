package posterior

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/stages/score/posterior/internal/chance"
)

// An Answer says what some cascades show.
type Answer string

// The three answers, and the case in which there is none.
const (
	Chance      Answer = "chance"      // nothing, once each node's activity and habits are allowed for
	Association Answer = "association" // pairs share cascades, but their timing shows no spreading
	Spreading   Answer = "spreading"   // the timing fits spreading, or a shared cause
	Untested    Answer = "untested"    // there are too few arrivals to compare with chance
)

// A Diagnosis is an answer with its evidence.
type Diagnosis struct {
	Answer Answer
	// Company and Timing are the standard deviations by which the cascades exceed shuffled copies, in how regularly
	// pairs share cascades and keep time with each other. Either is NaN if there are too few arrivals for its test.
	Company, Timing float64
	// Finding gives the answer in words, Reason says why, and Advice says what to do next.
	Finding, Reason, Advice string

	belief float64 // if the answer is Chance, the probability that there is something to find after all
}

// Diagnose compares cascades with shuffled copies. It depends on no method and
// no seed, and the cascades remember it, so that asking again costs nothing.
func Diagnose(ctx context.Context, c *data.Cascades, threads int) (Diagnosis, error) {
	type key struct{}
	known := data.Derive(&c.Memo, key{}, func() *atomic.Pointer[Diagnosis] { return new(atomic.Pointer[Diagnosis]) })
	if d := known.Load(); d != nil {
		return *d, nil
	}
	e, err := chance.Test(ctx, c, threads)
	if err != nil {
		return Diagnosis{}, err
	}
	d := interpret(e, slices.ContainsFunc(c.Time, func(time float64) bool { return !math.IsNaN(time) }))
	known.Store(&d)
	return d, nil
}

// interpret turns evidence into an answer.
func interpret(e chance.Evidence, hasTimes bool) Diagnosis {
	d := Diagnosis{Company: e.Company, Timing: e.Timing}
	z := e.Strongest()
	timing, remedy := "their timing shows no spreading", "More cascades or finer times"
	switch {
	case !hasTimes:
		timing, remedy = "there are no times to show spreading", "The times of the arrivals"
	case math.IsNaN(e.Timing):
		timing = "too few cascades reach three nodes at more than one time to show spreading"
		remedy = "Longer cascades or finer times"
	}
	switch {
	case e.Timing > chance.Significant:
		d.Answer = Spreading
		d.Finding = "The timing fits spreading, though a cause that some nodes share would look alike."
		d.Reason = "The same pairs keep time with each other more than each node's habits explain."
		d.Advice = "Check the best links against what else their nodes have in common, such as a place or a source."
	case z > chance.Significant:
		d.Answer = Association
		d.Finding = "These pairs go together, but " + timing + "."
		d.Reason = "They meet more regularly than their activity explains, which similar tastes would do too."
		d.Advice = "Read the pairs as associations. " + remedy + " could show whether anything spreads."
	case math.IsNaN(e.Company):
		d.Answer = Untested
		d.Finding = "There are too few arrivals to tell links from chance."
		d.Reason = "Fewer than 20 arrivals repeat a node, in cascades that reach two nodes or more."
		d.Advice = "Read any pairs as guesses that assume spreading, and collect more cascades among the same nodes."
	default:
		d.Answer = Chance
		// An excess z has a likelihood ratio of up to exp(z²/2), and the odds are even where it becomes significant.
		d.belief = 1 / (1 + portable.Exp((chance.Significant*chance.Significant-z*z)/2))
		d.Finding = "Nothing beyond chance, once each node's activity and habits are allowed for."
		d.Reason = "Pairs share no more cascades than in shuffled copies, and " + timing + "."
		d.Advice = "Draw no network from these cascades. " + remedy + " could still show a weak one."
	}
	return d
}

package claims

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
	"github.com/reweave/reweave/views/words"
)

// A curve is a measure along one axis, in order. If a claim names no such axis, it has one point.
type curve struct {
	points   []point
	measured int // how many of them have a number
	tidy.Caveats
}

// A point is the sample of a measure at one level of a curve's axis.
type point = verdict.Sample

// add appends a point, unless it has no number and the notebook has chosen to leave out such results.
func (c *curve) add(e tidy.Evidence) {
	c.Caveats = c.Plus(e.Caveats)
	c.measured += min(len(e.Values), 1)
	if len(e.Values) > 0 || e.Partial {
		c.points = append(c.points, e.Sample)
	}
}

// curves reads a measure along over for each combination of some keys. The table has a row for each, with its keys.
func (c *Claim) curves(run *tidy.Run, selected tidy.Rows, keys []string, over, measure string) ([]curve, *data.Table) {
	g := selected.Cases(list.AddNew(keys, over)...)
	points := table.With(g.Keys(), g.Why()) // any column will do, since a table without columns has no rows
	groups := table.GroupBy(points, keys...)
	curves := make([]curve, groups.Len())
	for i, e := range g.Evidence(measure, c.DropNaN) {
		if over != "" {
			e.At = table.At(points.Column(over), i)
			e.Place = " at " + run.Level(over, e.At)
		}
		curves[groups.Of[i]].add(e)
	}
	for _, own := range curves {
		if !slices.ContainsFunc(own.points, func(p point) bool { return p.At.IsText() }) {
			slices.SortStableFunc(own.points, func(a, b point) int { return cmp.Compare(a.At.Number, b.At.Number) })
		}
	}
	return curves, table.Pick(points, groups.FirstRows())
}

// take reduces a curve to one quantity, as the claim's key of that name says.
func (c *Claim) take(own curve) verdict.Quantity {
	least := strings.HasSuffix(c.Take, "min")
	if c.takesPosition() {
		return verdict.Greatest(own.positions(least))
	}
	return verdict.Quantity{Samples: own.points, Least: least}
}

// positions samples where along the curve each repeat has its extreme, so that the place has a standard error too.
func (c curve) positions(least bool) verdict.Sample {
	var sample verdict.Sample
	highest, at := map[float64]float64{}, map[float64]float64{}
	for _, p := range c.negatedIf(least) {
		sample.Partial = sample.Partial || p.Partial
		for i, repeat := range p.Repeats {
			if old, seen := highest[repeat]; !seen || p.Values[i] > old {
				highest[repeat], at[repeat] = p.Values[i], p.At.Number
			}
		}
	}
	for _, repeat := range slices.Sorted(maps.Keys(at)) {
		sample.Add(repeat, at[repeat])
	}
	return sample
}

// negatedIf gives the points of a curve, with their signs changed if asked. That turns a test of a fall or
// a minimum into one of a rise or a maximum.
func (c curve) negatedIf(negate bool) []point {
	if negate {
		return list.Map(c.points, point.Negated)
	}
	return c.points
}

// peak holds if some point within reach of a position is higher than every point that is not.
func (c curve) peak(position, reach float64) finding {
	isNear := func(p point) bool { return math.Abs(p.At.Number-position) <= reach+1e-12*math.Abs(position) }
	onGrid := slices.ContainsFunc(c.points, isNear)
	if !onGrid {
		// The points on either side can still show that the peak lies elsewhere.
		next := len(list.Only(c.points, func(p point) bool { return p.At.Number < position }))
		before, after := c.points[max(next-1, 0)], c.points[min(next, len(c.points)-1)]
		isNear = func(p point) bool { return p.At == before.At || p.At == after.At }
	}
	near, far := verdict.Greatest(list.Only(c.points, isNear)...), verdict.Greatest(list.Without(c.points, isNear)...)
	if len(far.Samples) == 0 {
		return finding{problem: "No point of the curve lies far enough from that place to show a peak."}
	}
	test, highest := verdict.Above(near, far, 0), verdict.Greatest(c.points...).Extreme()
	at := verdict.Estimate{Mean: highest.At.Number, Error: math.NaN()}
	switch {
	case !onGrid && test.Verdict() != verdict.Differs:
		return finding{problem: "No point of the curve lies within the tolerance of that place."}
	case isNear(highest):
		return found(test, at, "peaked with %v, and away from the place claimed reached at most %v", highest, far.Extreme())
	}
	return found(test, at, "peaked with %v, and near the place claimed reached only %v", highest, near.Extreme())
}

// trend judges the shape of the curve. Each point may be off by within, so two may differ by twice that.
func (c curve) trend(shape string, within, margin float64) finding {
	end := len(c.points) - 1
	first, last := c.points[0], c.points[end]
	upright := c.negatedIf(shape == "falling" || shape == "dipped")
	steady, setback := verdict.NeverFalls(upright, 2*within)
	switch shape {
	case "peaked", "dipped":
		if end < 2 {
			return finding{problem: "A curve needs three points to turn."}
		}
		test := verdict.Above(verdict.Greatest(upright[1:end]...), verdict.Greatest(upright[0], upright[end]), margin)
		turn := verdict.Quantity{Samples: c.points[1:end], Least: shape == "dipped"}.Extreme()
		return found(test, turn.Estimate(), "went from %v through %v to %v", first, turn, last)
	case "flat":
		neverRises, _ := verdict.NeverFalls(c.negatedIf(true), 2*within)
		low, high := verdict.Quantity{Samples: c.points, Least: true}.Extreme(), verdict.Greatest(c.points...).Extreme()
		return found(verdict.All(steady, neverRises), high.Minus(low), "ranged from %v to %v", low, high)
	}
	rises := verdict.Above(verdict.Greatest(upright[end]), verdict.Greatest(upright[0]), margin)
	f := found(verdict.All(rises, steady), last.Minus(first), "%s", change(first, last))
	if from, to := setback.From, setback.To; steady.Verdict() != verdict.Reproduced && to-from < end {
		// A step that goes the right way is no evidence against the claim.
		rightWay := upright[to].Minus(upright[from]).Mean >= 0
		f.text += ", but " + words.If(rightWay, "noise could hide a turn where it ") + change(c.points[from], c.points[to])
	}
	return f
}

// change says how a curve goes from one point to another, as in "rose from 1 at x = 1 to 3 at x = 2".
func change(from, to point) string {
	verbs := []string{"fell", "went", "rose"}
	return fmt.Sprintf("%s from %v to %v", verbs[1+cmp.Compare(to.Estimate().Mean, from.Estimate().Mean)], from, to)
}

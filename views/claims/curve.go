package claims

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/internal/list"
	"github.com/reweave/reweave/views/tidy"
	"github.com/reweave/reweave/views/verdict"
)

// A curve is a measure along one axis, in order. If a claim names no such axis, it has one point.
type curve struct {
	points []point
	tidy.Caveats
}

// A point is the sample of a measure at one level of a curve's axis.
type point struct {
	at    table.Level
	place string // as in " at β = 0.1"
	verdict.Sample
}

func (p point) String() string { return cmp.Or(p.Estimate().String(), "no number") + p.place }

// curves reads a measure along over for each combination of some keys. The table has a row for each, with its keys.
func (c *Claim) curves(
	ctx context.Context, run *tidy.Run, s *tidy.Selection, keys []string, over, measure string,
) ([]curve, *data.Table, error) {
	selected, err := run.Read(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	g := selected.Cases(list.AddNew(slices.Clone(keys), over)...)
	points := g.Keys()
	points.Add(g.Why()) // so that it has rows without keys
	groups := table.GroupBy(points, keys...)
	curves := make([]curve, groups.Len())
	for i, e := range g.Evidence(measure, c.DropNaN) {
		own := &curves[groups.Of[i]]
		own.Caveats = own.Plus(e.Caveats)
		p := point{Sample: e.Sample}
		if over != "" {
			p.at = table.At(points.Column(over), i)
			p.place = " at " + run.Labels.Level(over, p.at)
		}
		// Points without a number, which the notebook has chosen to leave out, are no part of the curve.
		if len(p.Values) > 0 || p.Partial {
			own.points = append(own.points, p)
		}
	}
	for _, own := range curves {
		if !slices.ContainsFunc(own.points, func(p point) bool { return math.IsNaN(p.at.Number) }) {
			slices.SortStableFunc(own.points, func(a, b point) int { return cmp.Compare(a.at.Number, b.at.Number) })
		}
	}
	return curves, table.Pick(points, groups.FirstRows()), nil
}

// measured counts the points that have a number.
func (c curve) measured() int {
	return len(list.Without(c.points, func(p point) bool { return len(p.Values) == 0 }))
}

// extreme is the greatest of some points, or the least.
func extreme(points []point, least bool) (verdict.Quantity, point) {
	q := verdict.Quantity{Least: least}
	for _, p := range points {
		q.Samples = append(q.Samples, p.Sample)
	}
	return q, points[q.Extreme()]
}

// take reduces the curve to one quantity, as a claim's key of that name says, and gives the point that shows it.
func (c curve) take(what string) (verdict.Quantity, point) {
	if what == "argmax" || what == "argmin" {
		positions := c.positions(what == "argmin")
		return verdict.Of(positions), point{Sample: positions}
	}
	return extreme(c.points, what == "min")
}

// positions says where each repeat has its extreme, which gives a position a standard error.
func (c curve) positions(least bool) verdict.Sample {
	type record struct{ value, at float64 }
	var sample verdict.Sample
	best := map[float64]record{}
	for _, p := range c.points {
		sample.Partial = sample.Partial || p.Partial
		for i, value := range p.Values {
			if least {
				value = -value
			}
			old, seen := best[p.Repeats[i]]
			if !seen || value > old.value {
				best[p.Repeats[i]] = record{value, p.at.Number}
			}
		}
	}
	sample.Repeats = slices.Sorted(maps.Keys(best))
	for _, repeat := range sample.Repeats {
		sample.Values = append(sample.Values, best[repeat].at)
	}
	return sample
}

// peak holds if some point within reach of a position is higher than every point that is not.
func (c curve) peak(position, reach float64) finding {
	_, highest := extreme(c.points, false)
	f := finding{text: "peaked with " + highest.String()}
	f.measured = verdict.Estimate{Mean: highest.at.Number, Error: math.NaN()}
	isNear := func(p point) bool { return math.Abs(p.at.Number-position) <= reach+1e-12*math.Abs(position) }
	onGrid := slices.ContainsFunc(c.points, isNear)
	if !onGrid {
		// The points on either side can still show that the peak lies elsewhere.
		next, _ := slices.BinarySearchFunc(c.points, position, func(p point, x float64) int {
			return cmp.Compare(p.at.Number, x)
		})
		sides := c.points[max(next-1, 0):min(next+1, len(c.points))]
		isNear = func(p point) bool { return p.at == sides[0].at || p.at == sides[len(sides)-1].at }
	}
	far := list.Without(c.points, isNear)
	if len(far) == 0 {
		return finding{problem: "No point of the curve lies far enough from that place to show a peak."}
	}
	inside, nearest := extreme(list.Without(c.points, func(p point) bool { return !isNear(p) }), false)
	outside, other := extreme(far, false)
	f.test = verdict.Above(inside, outside, 0)
	if !onGrid && f.test.Verdict() != verdict.Differs {
		return finding{problem: "No point of the curve lies within the tolerance of that place."}
	}
	if other.at == highest.at {
		f.text += ", and near the place claimed reached only " + nearest.String()
	} else {
		f.text += ", and away from the place claimed reached at most " + other.String()
	}
	return f
}

// trend judges the shape of the curve. Each point may be off by within, so two may differ by twice that.
func (c curve) trend(shape string, within, margin float64) finding {
	switch shape {
	case "peaked", "dipped":
		return c.turn(shape == "dipped", margin)
	case "flat":
		neverFalls, _ := verdict.NeverFalls(c.samples(false), 2*within)
		neverRises, _ := verdict.NeverFalls(c.samples(true), 2*within)
		_, low := extreme(c.points, true)
		_, high := extreme(c.points, false)
		return finding{
			test:     verdict.All(neverFalls, neverRises),
			measured: high.Minus(low.Sample),
			text:     "ranged from " + low.String() + " to " + high.String(),
		}
	}
	rising := c.samples(shape == "falling")
	end := len(rising) - 1
	steady, setback := verdict.NeverFalls(rising, 2*within)
	f := finding{
		test:     verdict.All(verdict.Above(verdict.Of(rising[end]), verdict.Of(rising[0]), margin), steady),
		measured: c.points[end].Minus(c.points[0].Sample),
		text:     change(c.points[0], c.points[end]),
	}
	if steady.Verdict() != verdict.Reproduced && setback != (verdict.Fall{From: 0, To: end}) {
		step := change(c.points[setback.From], c.points[setback.To])
		if rising[setback.To].Minus(rising[setback.From]).Mean < 0 {
			f.text += ", but " + step
		} else { // the step goes the right way, so it is no evidence against the claim
			f.text += ", but noise could hide a turn where it " + step
		}
	}
	return f
}

// change says how a curve goes from one point to another, as in "rose from 1 at x = 1 to 3 at x = 2".
func change(from, to point) string {
	verbs := []string{"fell", "went", "rose"}
	return verbs[1+cmp.Compare(to.Estimate().Mean, from.Estimate().Mean)] + " from " + from.String() + " to " + to.String()
}

// samples lists the points' samples, as they are or upside down.
func (c curve) samples(negated bool) []verdict.Sample {
	samples := make([]verdict.Sample, len(c.points))
	for i, p := range c.points {
		samples[i] = p.Sample
		if negated {
			samples[i] = p.Negated()
		}
	}
	return samples
}

// turn holds if some inner point is above both ends by more than a margin or, for a dip, below them.
func (c curve) turn(dips bool, margin float64) finding {
	end := len(c.points) - 1
	if end < 2 {
		return finding{problem: "A curve needs three points to turn."}
	}
	upright := c.samples(dips)
	inner := verdict.Quantity{Samples: upright[1:end]}
	ends := verdict.Quantity{Samples: []verdict.Sample{upright[0], upright[end]}}
	best := c.points[1+inner.Extreme()]
	return finding{
		test:     verdict.Above(inner, ends, margin),
		measured: best.Estimate(),
		text:     "went from " + c.points[0].String() + " through " + best.String() + " to " + c.points[end].String(),
	}
}

package reports

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports/rows"
)

// A curve is a measure along one axis, in order, at the places where it has a value.
type curve struct {
	key    []pipelines.Level
	over   string
	points []point
	lacks  error
	mixed  bool // some point averages several rows of a result
	label  labels
}

type point struct {
	at     pipelines.Level
	sample rows.Sample
	rows.Estimate
}

func (c curve) place(p point) string {
	return when(c.over != "", " at "+c.label.point([]string{c.over}, []pipelines.Level{p.at}))
}

func (c curve) show(p point) string { return estimate(p.Estimate) + c.place(p) }

// extreme is the first point with the greatest mean, or the least if sign is −1.
func (c curve) extreme(sign float64) point {
	return slices.MaxFunc(c.points, func(a, b point) int { return cmp.Compare(sign*a.Mean, sign*b.Mean) })
}

// lead is the slack of a being above b, or below it if sign is −1.
func lead(a, b point, sign, margin float64) float64 {
	difference := a.sample.Minus(b.sample)
	difference.Mean *= sign
	return beyond(difference, margin, a.Mean)
}

// take reduces the curve to one sample, and says where that was found.
func (c curve) take(what string) (rows.Sample, string) {
	sign := 1.0
	if what == "min" || what == "argmin" {
		sign = -1
	}
	switch what {
	case "max", "min":
		best := c.extreme(sign)
		return best.sample, c.place(best)
	case "argmax", "argmin":
		return c.positions(sign), ""
	}
	return c.points[0].sample, ""
}

// positions says where each repeat has its extreme, which gives a position a standard error.
func (c curve) positions(sign float64) (sample rows.Sample) {
	type record struct{ value, at float64 }
	best := map[int]record{}
	for _, p := range c.points {
		for _, d := range p.sample {
			if old, ok := best[d.Repeat]; !ok || sign*d.Value > old.value {
				best[d.Repeat] = record{sign * d.Value, p.at.Number}
			}
		}
	}
	for _, repeat := range slices.Sorted(maps.Keys(best)) {
		sample = append(sample, rows.Draw{Repeat: repeat, Value: best[repeat].at})
	}
	return sample
}

// peak holds if a point that noise cannot tell from the highest lies within
// reach of the position, and each end of the curve that does not is clearly lower.
func (c curve) peak(position, reach float64) finding {
	best := c.extreme(1)
	f := finding{slack: math.Inf(-1), measured: rows.Estimate{Mean: best.at.Number, Error: math.NaN()}, text: "highest, " + c.show(best)}
	room := func(p point) float64 { return reach + rounding(position) - math.Abs(p.at.Number-position) }
	top := without(c.points, func(p point) bool { return lead(best, p, 1, 0) >= 0 })
	for _, p := range top {
		f.slack = max(f.slack, room(p))
	}
	for _, end := range []point{c.points[0], c.points[len(c.points)-1]} {
		if room(end) < 0 && lead(best, end, 1, 0) < 0 {
			f.slack = min(f.slack, room(end))
		}
	}
	if len(top) > 1 {
		f.text += ", and within noise of that from " + minus(top[0].at.Text) + " to " + minus(top[len(top)-1].at.Text)
	}
	return f
}

// trend judges the shape of the curve. Each point has a band of within plus
// three standard errors. Flat holds if a level line passes through every band.
// Rising holds if a line that never falls does, and the last point is clearly
// above the first. Peaked holds if the highest point is clearly above both ends.
func (c curve) trend(shape string, within, margin float64) finding {
	first, last, sign := c.points[0], c.points[len(c.points)-1], 1.0
	if shape == "falling" || shape == "dipped" {
		sign = -1
	}
	switch shape {
	case "flat":
		low, high := c.extreme(-1), c.extreme(1)
		up, _, _ := c.setback(-1, within)
		down, _, _ := c.setback(1, within)
		return finding{slack: min(up, down), measured: high.sample.Minus(low.sample), text: "between " + c.show(low) + " and " + c.show(high)}
	case "peaked", "dipped":
		best := c.extreme(sign)
		return finding{
			slack: min(lead(best, first, sign, margin), lead(best, last, sign, margin)), measured: best.Estimate,
			text: c.show(best) + ", with ends of " + estimate(first.Estimate) + " and " + estimate(last.Estimate),
		}
	}
	slack, from, to := c.setback(sign, within)
	f := finding{
		slack: min(slack, lead(last, first, sign, margin)), measured: last.sample.Minus(first.sample),
		text: "from " + c.show(first) + " to " + c.show(last),
	}
	if slack < 0 && (from.at.Text != first.at.Text || to.at.Text != last.at.Text) {
		f.text += ", but from " + c.show(from) + " to " + c.show(to)
	}
	return f
}

// setback finds the two points whose bands come nearest to proving a fall, or
// a rise if sign is −1. The slack is negative if they do prove it.
func (c curve) setback(sign, within float64) (slack float64, from, to point) {
	band := func(p point) float64 { return within + p.Noise() + rounding(p.Mean) }
	foot := func(p point) float64 { return sign*p.Mean - band(p) }
	slack, highest := math.Inf(1), c.points[0]
	for _, p := range c.points[1:] {
		if gap := sign*p.Mean + band(p) - foot(highest); gap < slack {
			slack, from, to = gap, highest, p
		}
		if foot(p) > foot(highest) {
			highest = p
		}
	}
	return slack, from, to
}

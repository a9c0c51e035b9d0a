package formats

import (
	"errors"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// A grid is coarse if the median wait between successive times in a cascade,
// and the whole span of the data, are at most so many steps. Neither depends on the unit.
const (
	coarseWait = 10
	coarseSpan = 100_000
)

// countSteps turns times that lie on a coarse regular grid into whole steps.
func (r *reader) countSteps(c *data.Cascades) error {
	forced := r.Steps != nil && *r.Steps
	first, step := 0.0, 0.0
	if r.Steps == nil || forced {
		first, step = findGrid(c, forced)
	}
	switch {
	case step == 0 && forced:
		return errors.New("the times lie on no regular grid, so they cannot be `steps`")
	case step == 0:
		r.summary.notef("times are real numbers")
		return nil
	case step == 1 && first == math.Trunc(first):
		first = 0
	}
	for i, t := range c.Time {
		c.Time[i] = math.Round((t - first) / step)
	}
	c.Steps = true
	r.summary.notef("times are steps of %.6g", step)
	return nil
}

// findGrid returns the first time and the largest step that reaches all the others, or a step of 0.
func findGrid(c *data.Cascades, evenIfFine bool) (first, step float64) {
	first, last := math.Inf(1), math.Inf(-1)
	for _, t := range c.Time {
		if !math.IsNaN(t) {
			first, last = min(first, t), max(last, t)
		}
	}
	if first >= last {
		return 0, 1
	}
	span, noise := last-first, 1e-15*max(-first, last)
	waits := waitsAbove(c, noise)
	if len(waits) == 0 {
		waits = []float64{span}
	}
	shortest, divisions := slices.Min(waits), coarseWait
	if evenIfFine {
		divisions = 1000
	}
	for k := 1; k <= divisions; k++ {
		steps := math.Round(span / shortest * float64(k))
		step = span / steps
		long := howMany(waits, func(wait float64) bool { return wait > (coarseWait+0.5)*step })
		if math.IsInf(steps, 0) || math.IsNaN(step) || !evenIfFine && (steps > coarseSpan || 2*long > len(waits)) {
			break
		}
		// The tolerance admits thirds written with six decimals.
		offGrid := func(t float64) bool { x := (t - first) / step; return math.Abs(x-math.Round(x)) > 1e-4 }
		if !slices.ContainsFunc(c.Time, offGrid) {
			return first, step
		}
	}
	return first, 0
}

// waitsAbove lists the gaps between successive arrivals of a cascade that are more than rounding noise.
func waitsAbove(c *data.Cascades, noise float64) []float64 {
	waits := make([]float64, 0, len(c.Time))
	for i := range c.Len() {
		_, times := c.Arrivals(i)
		for j := 1; j < len(times); j++ {
			if wait := times[j] - times[j-1]; wait > noise {
				waits = append(waits, wait)
			}
		}
	}
	return waits
}

package assemble

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/cell"
	"github.com/reweave/reweave/data/formats/internal/reading"
	"github.com/reweave/reweave/internal/spell"
)

// A grid is coarse if the median wait between successive times in a cascade,
// and the whole span of the data, are at most so many steps. Neither depends on the unit.
const (
	coarseWait = 10
	coarseSpan = 100_000
)

// countSteps turns times into whole steps if they lie on a coarse regular grid, as 0, 7, 14 and 28 do.
func countSteps(r *reading.Reading, c *data.Cascades) {
	forced := r.Steps != nil && *r.Steps
	var first, step float64
	if r.Steps == nil || forced {
		first, step = findGrid(c, forced)
	}
	switch {
	case step > 0:
		if step == 1 && first == math.Trunc(first) { // so the times are steps as they stand
			first = 0
		}
		for i, t := range c.Time {
			c.Time[i] = math.Round((t - first) / step)
		}
		c.Steps = true
		r.Notef("times are steps of %s", spellStep(step, r.TimeUnit))
	case forced:
		r.Failf("the times lie on no regular grid, so they cannot be `steps` (--steps)")
	case r.TimeUnit != "":
		r.Notef("times are in %ss", r.TimeUnit)
	default:
		r.Notef("times are real numbers")
	}
}

func spellStep(step float64, unit string) string {
	if unit == "second" && math.Mod(step, cell.SecondsPerDay) == 0 {
		return spell.Count(int(step/cell.SecondsPerDay), "day")
	}
	if unit != "" && step != 1 {
		unit += "s"
	}
	return strings.TrimSpace(fmt.Sprintf("%.6g %s", step, unit))
}

// findGrid returns the first time and the largest step that reaches all the
// others, or a step of 0. The step must divide the shortest wait, so it tries
// that wait, then a half of it, a third, and so on.
func findGrid(c *data.Cascades, evenIfFine bool) (first, step float64) {
	first = math.Inf(1)
	last := math.Inf(-1)
	for _, t := range c.Time {
		if !math.IsNaN(t) {
			first = min(first, t)
			last = max(last, t)
		}
	}
	if first >= last {
		return 0, 1
	}
	span := last - first
	waits, _ := c.Waits()
	rounding := 1e-15 * max(-first, last)
	waits = slices.DeleteFunc(waits, func(wait float64) bool { return wait <= rounding })
	if len(waits) == 0 {
		waits = []float64{span}
	}
	shortest := slices.Min(waits)
	divisions := coarseWait
	if evenIfFine {
		divisions = 1000
	}
	isLong := func(wait float64) bool { return wait > (coarseWait+0.5)*step }
	offGrid := func(t float64) bool {
		steps := (t - first) / step
		return math.Abs(steps-math.Round(steps)) > 1e-4 // which admits thirds written with six decimals
	}
	for k := 1; k <= divisions; k++ {
		steps := math.Round(span / shortest * float64(k))
		step = span / steps
		isFine := steps > coarseSpan || 2*cell.HowMany(waits, isLong) > len(waits)
		if math.IsInf(steps, 0) || math.IsNaN(step) || isFine && !evenIfFine {
			break
		}
		if !slices.ContainsFunc(c.Time, offGrid) {
			return first, step
		}
	}
	return first, 0
}

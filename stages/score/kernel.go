package score

import (
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/vector"
)

// The shapes of kernel.
const (
	inverseSquare = iota
	inverse
	signed
	oneStep
	constant
)

var kernelNames = []string{inverseSquare: "inverse-square", inverse: "inverse", signed: "signed", oneStep: "one-step"}

// kernel weighs one cascade's evidence for a link.
type kernel struct {
	shape   int
	forward bool // only a positive gap counts
}

// at is K for a gap from the source's arrival to the target's, measured in
// hops. A gap of less than a hop counts as one hop, so K never exceeds 1.
// A temporal K of an unknown gap is NaN.
func (k kernel) at(gap float64) float64 {
	hops := math.Abs(gap)
	if hops < 1 {
		hops = 1
	}
	switch {
	case k.shape == constant:
		return 1
	case gap == 0 || k.forward && gap < 0:
		return 0
	case k.shape == inverseSquare:
		return 1 / (hops * hops)
	case k.shape == inverse:
		return 1 / hops
	case k.shape == signed:
		return math.Copysign(1/hops, gap)
	case hops < 1+1e-9: // a gap of exactly one hop must survive a change of unit
		return 1
	case math.IsNaN(gap):
		return gap
	}
	return 0
}

// Hop is the time that one hop is taken to need: 1 for steps. For real times it
// is the median wait for a cascade's first hop or, if longer, the median wait
// between successive times. Both scale with the unit, so the scores do not.
func Hop(c *data.Cascades) float64 {
	type key struct{}
	if c.Steps {
		return 1
	}
	return data.Derive(&c.Memo, key{}, func() float64 {
		waits, firsts := c.Waits()
		if len(waits) == 0 {
			return 1
		}
		return max(vector.Median(firsts), vector.Median(waits))
	})
}

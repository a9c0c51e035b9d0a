package charts

import (
	"math/bits"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// An occupancy lists, for each x, the heights at which the series have points.
type occupancy map[vg.Length][]occupant

type occupant struct {
	series int
	y      vg.Length
}

// add passes over all but the first 64 series, so that a set of them fits in the bits of a number.
func (o occupancy) add(series int, points []vg.Point) {
	for _, at := range points {
		if series < 64 {
			o[at.X] = append(o[at.X], occupant{series, at.Y})
		}
	}
}

// near is the set of series that have a point within reach above or below a place.
func (o occupancy) near(at vg.Point, reach vg.Length) (set uint64) {
	for _, other := range o[at.X] {
		if at.Y-reach <= other.y && other.y <= at.Y+reach {
			set |= 1 << other.series
		}
	}
	return set
}

// A turn is the place of a series among those that it coincides with: how many are drawn before it, and
// how many after. The zero turn is that of a series on its own.
type turn struct{ before, after int }

// turn is that of a series on its way from one of its points to another, or at one. Curves coincide there
// if their lines overlap at both ends, which steep ones do from further above and below.
func (o occupancy) turn(series int, from, to vg.Point) turn {
	const steepest = 6
	steepness := canvas.Distance(from, to) / (to.X - from.X + 1e-9)
	reach := lineWidth * min(max(steepness, 1), steepest)
	shared := o.near(from, reach) & o.near(to, reach)
	return turn{bits.OnesCount64(shared & (1<<series - 1)), bits.OnesCount64(shared >> (series + 1))}
}

// dashes leave a gap for each earlier series, and are long enough for each later one to cover a stripe.
func (t turn) dashes() []vg.Length {
	const stripe = 6
	return []vg.Length{stripe * vg.Length(t.after+1), stripe * vg.Length(t.before)}
}

// marks says whether the series draws its nth marker. The last that does so lies on top, and that changes with n.
func (t turn) marks(n int) bool { return t.before <= n%(t.before+1+t.after) }

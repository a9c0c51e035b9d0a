package charts

import (
	"math/bits"

	"gonum.org/v1/plot/vg"
)

// A spot is a square of a grid over the panel, one typographic point wide.
type spot struct{ x, y int }

func spotAt(at vg.Point) spot { return spot{int(at.X), int(at.Y)} }

// An occupancy records which series have a point at each spot, as a bit for each of the first 64.
type occupancy map[spot]uint64

// add also marks the spots above and below each point, since a line is thicker than one spot.
func (o occupancy) add(series int, points []vg.Point) {
	for _, at := range points {
		for shift := -1; shift <= 1; shift++ {
			o[spot{int(at.X), int(at.Y) + shift}] |= 1 << series
		}
	}
}

// A turn is the place of a series among those that it coincides with: how many are drawn before it, and
// how many after. The zero turn is that of a series on its own.
type turn struct{ before, after int }

// turn is that of a series on its way from one of its points to another, or at one.
func (o occupancy) turn(series int, from, to vg.Point) turn {
	shared := o[spotAt(from)] & o[spotAt(to)]
	return turn{bits.OnesCount64(shared & (1<<series - 1)), bits.OnesCount64(shared >> (series + 1))}
}

// dashes leave a gap for each earlier series, and are long enough for each later one to cover a stripe.
func (t turn) dashes() []vg.Length {
	const stripe = 6
	return []vg.Length{stripe * vg.Length(t.after+1), stripe * vg.Length(t.before)}
}

// marks says whether the series draws its nth marker. The last that does so lies on top, and that changes with n.
func (t turn) marks(n int) bool { return t.before <= n%(t.before+1+t.after) }

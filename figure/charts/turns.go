package charts

import (
	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// mostInTurn is how many series can take turns. To compare more would take long.
const mostInTurn = 64

// A turn is the place of a series among those that it coincides with: how many are drawn before it, and
// how many after. The zero turn is that of a series on its own.
type turn struct{ before, after int }

// turn counts the series that coincide with a curve between two of its points, which may be the same.
// A series does so if its line touches the curve at both. Steep lines touch from further above and below.
func (c curve) turn(from, to vg.Point) (t turn) {
	const steepest = 6
	steepness := canvas.Distance(from, to) / (to.X - from.X + 1e-9)
	reach := lineWidth * min(max(steepness, 1), steepest)
	for other := range min(len(c.heights), mostInTurn) {
		passes := func(at vg.Point) bool {
			y, found := c.heights[other][at.X]
			return found && max(y-at.Y, at.Y-y) <= reach
		}
		switch {
		case !passes(from) || !passes(to):
		case other < c.series:
			t.before++
		case other > c.series:
			t.after++
		}
	}
	return t
}

// dashes make the stripes. The first series is drawn solid, and each later one covers all but one more stripe of it.
// So a series has a gap for each earlier one, and ink for itself and each later one.
func (t turn) dashes() []vg.Length {
	const stripe = 6
	return []vg.Length{stripe * vg.Length(t.after+1), stripe * vg.Length(t.before)}
}

// marks says whether the series draws its nth marker. Of three series, the first draws marker 0, two draw marker 1,
// and all draw marker 2. The last to draw lies on top, so each is seen in rotation.
func (t turn) marks(n int) bool { return t.before <= n%(t.before+1+t.after) }

package contagion

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// The hazard is constant within bins of the delay, two for each doubling: 1, (an empty bin), 2, 3, 4–5, 6–7, 8–11, ….
// Delays that are not positive fall in a last bin where nothing happens, which spares the inner loops a branch.
const (
	bins    = 64
	tooSoon = bins - 1
)

// binOf is the bin of a delay: its binary exponent and the digit after the leading 1.
func binOf(delay int32) int {
	bin := int64(math.Float64bits(float64(delay)))>>51 - 2*1023
	return int(bin|bin>>63) & tooSoon // all ones if negative; max would compile to a branch
}

// before is the longest delay that falls short of a bin.
func before(bin int) float64 { return math.Ceil(math.Float64frombits(uint64(bin+2*1023)<<51)) - 1 }

// A profile gives the hazard in each bin: the chance that a link transmits at one tick, if it has not done so before.
type profile [bins]float64

// width counts the delays in a bin, up to a horizon.
func width(bin int, horizon int32) float64 {
	return max(0, min(before(bin+1), float64(horizon))-before(bin))
}

// lomax is a profile with a long tail, named after that distribution. Its hazards add up to
// mass over all delays, and to mass/(1 + Δ/scale)² over those beyond Δ.
func lomax(mass, scale float64, horizon int32) (p profile) {
	beyond := func(delay float64) float64 { return mass / ((1 + delay/scale) * (1 + delay/scale)) }
	for b := range p {
		if w := width(b, horizon); w > 0 {
			p[b] = (beyond(before(b)) - beyond(before(b)+w)) / w
		}
	}
	return p
}

// A hazard is a profile in the forms that the likelihood needs.
type hazard struct {
	bin [bins]struct {
		longest      int32   // delay in the bin
		odds         float64 // of transmitting at one tick
		rate, offset float64 // the cumulative hazard is offset + rate × delay
	}
	total   float64 // the cumulative hazard at the horizon
	horizon int32
}

func newHazard(p profile, horizon int32) *hazard {
	const surest = 0.99 // so that one failure cannot rule a link out
	h := &hazard{horizon: horizon}
	for b, chance := range p[:tooSoon] {
		chance = min(chance, surest)
		bin := &h.bin[b]
		bin.longest = int32(min(before(b+1), 2*maxTicks))
		bin.odds = chance / (1 - chance)
		bin.rate = -math.Log1p(-chance)
		bin.offset = h.total - bin.rate*before(b)
		h.total += bin.rate * width(b, horizon)
	}
	return h
}

// at gives the odds of transmitting after a delay, and the cumulative
// hazard: minus the log of the chance of not transmitting up to and including it.
func (h *hazard) at(delay int32) (odds, cumulative float64) {
	bin := &h.bin[binOf(delay)]
	return bin.odds, bin.offset + bin.rate*float64(delay)
}

// chance is the probability of ever transmitting.
func (h *hazard) chance() float64 { return 1 - portable.Exp(-h.total) }

// reaching is the first delay at which the cumulative hazard reaches a level.
func (h *hazard) reaching(level float64) int32 {
	for b := binOf(h.horizon); b >= 0; b-- {
		if bin := &h.bin[b]; bin.rate > 0 && bin.offset+bin.rate*before(b) < level {
			return int32(max(1, min(math.Ceil((level-bin.offset)/bin.rate), float64(h.horizon))))
		}
	}
	return 1
}

// median is the median delay of the links that do transmit.
func (h *hazard) median() int32 { return h.reaching(-math.Log1p(-h.chance() / 2)) }

// draw picks a delay with the probability that density gives.
func (h *hazard) draw(stream *random.Stream) int32 { return h.reaching(stream.Float64() * h.total) }

// density is the hazard at a delay as a share of the total.
func (h *hazard) density(delay int32) float64 {
	if delay > h.horizon {
		return 0
	}
	return h.bin[binOf(delay)].rate / h.total
}

// A lifeTable records how long links waited, and how often they transmitted. It has a row for each bin of the delay.
type lifeTable [bins]struct {
	events float64 // transmissions
	ended  float64 // waits that ended in the bin, with or without one
	ticks  float64 // their total length
}

// add records some waits that ended after a delay, and the expected number of transmissions among them.
func (t *lifeTable) add(delay int32, waits, events float64) {
	row := &t[binOf(delay)]
	row.events += events
	row.ended += waits
	row.ticks += waits * float64(delay)
}

// fit multiplies a prior profile by the ratio of the events that were seen to those that it expects.
// Neighbouring bins are pooled until they hold enough events, so a little
// data sets only the profile's height, and much data its whole shape.
func (t *lifeTable) fit(prior profile, horizon int32) *hazard {
	const (
		enough      = 12
		priorEvents = 0.5 // the weight of the prior in each pool
	)
	var expected [bins]float64
	waiting := 0.0
	for b := tooSoon - 1; b >= 0; b-- {
		expected[b] = prior[b] * (waiting*width(b, horizon) + t[b].ticks - t[b].ended*before(b))
		waiting += t[b].ended
	}
	first := 0 // the first bin of the pool
	var seen, due float64
	for b := range tooSoon {
		seen += t[b].events
		due += expected[b]
		if seen >= enough || b == tooSoon-1 {
			floats.Scale((seen+priorEvents)/(due+priorEvents), prior[first:b+1])
			first, seen, due = b+1, 0, 0
		}
	}
	return newHazard(prior, horizon)
}

package contagion

import "gonum.org/v1/gonum/floats"

// Causes outside the network, such as the news, can bring a burst of arrivals. Links should not have to explain
// the burst, but only who came. So each cascade has a baseline hazard of its own, as in Cox's model. The cascade
// is cut into intervals of about twelve arrivals, and the baseline hazard in each is
//
//	its arrivals / Σ over its ticks of the susceptibility of the nodes that were still waiting
//
// A node's susceptibility says how readily it joins any cascade. This baseline would explain all the
// arrivals, so outside causes get only a share of it, which is learned for each interval.

// A baseline holds the baseline hazards of all the cascades.
type baseline struct {
	susceptibility []float64 // by node; they add up to 1
	baseOdds       []float32 // by row: the baseline hazard times the node's susceptibility
	intervalEnd    []int32   // by row: where the interval that begins there ends; 0 if none begins there
}

// leastOdds keeps every arrival possible.
const leastOdds = 1e-30

// intervalSize is the number of arrivals in an interval, unless ties or the end of the cascade change it.
const intervalSize = 12

// The baseline is estimated from the very arrivals that it explains, so it fits them better than any true cause
// would. At full strength it takes about a third of the arrivals from links that caused them all.
// So at first it is multiplied by this.
const firstDiscount = 0.6

// EndAnnealing gives the baseline its full strength, so far as outside causes have explained many
// arrivals in spite of the discount. Call it once, before the last burn-in.
func (s *Sampler) EndAnnealing() {
	const few, many = 0.03, 0.1
	s.discount = firstDiscount + (1-firstDiscount)*max(0, min((s.longOutside-few)/(many-few), 1))
}

// newBaseline estimates by turns the hazards and each node's susceptibility, which is
// its number of arrivals over the cumulative hazard that it met while it waited.
func newBaseline(t *timeline) baseline {
	const rounds = 3
	b := baseline{
		susceptibility: make([]float64, t.Nodes.Len()),
		baseOdds:       make([]float32, len(t.Node)),
		intervalEnd:    make([]int32, len(t.Node)),
	}
	for node := range b.susceptibility {
		b.susceptibility[node] = t.share(int32(node))
	}
	for round := 0; ; round++ {
		spared := make([]float64, t.Nodes.Len()) // by node: the hazard that came after its arrivals
		hazard := 0.0
		for cascade := range t.Len() {
			hazard += b.estimate(t, cascade, spared)
		}
		if round == rounds || hazard == 0 {
			return b
		}
		for node := range b.susceptibility {
			// A node that always comes first meets no hazard, so each is given that of one usual cascade more.
			met := hazard - spared[node] + hazard/float64(t.Len())
			b.susceptibility[node] = t.activity(int32(node)) / met
		}
		floats.Scale(1/floats.Sum(b.susceptibility), b.susceptibility)
	}
}

// estimate cuts one cascade into intervals and sets their baseline. It returns the Nelson–Aalen estimate of
// the cascade's cumulative hazard, and adds to spared the part of that which came after each arrival.
func (b *baseline) estimate(t *timeline, cascade int, spared []float64) (hazard float64) {
	first, end := t.FirstTimed(cascade), t.Start[cascade+1]
	waiting := 1.0
	row := first
	for ; row < end && t.at(row).tick == 0; row++ {
		waiting -= b.susceptibility[t.Node[row]]
	}
	for row < end {
		start, exposure := row, 0.0
		for ; row < end; row++ {
			// An interval never splits a tick, and the last one takes in a short remainder.
			gap := t.at(row).tick - t.at(row-1).tick
			if row-start >= intervalSize && gap > 0 && end-row >= intervalSize/2 {
				break
			}
			own := b.susceptibility[t.Node[row]]
			waiting = max(waiting, own) // against rounding
			exposure += waiting*float64(gap) - own/2
			hazard += 1 / waiting
			spared[t.Node[row]] -= hazard
			waiting -= own
		}
		b.intervalEnd[start] = row
		// The shorter an interval, the more its estimate owes to chance, so that of a short one is lowered.
		n := float64(row - start)
		rate := n / exposure * min(1, 1.5*n/(n+intervalSize/2))
		for r := start; r < row; r++ {
			b.baseOdds[r] = float32(b.susceptibility[t.Node[r]] * rate)
		}
	}
	for _, node := range t.Node[first:end] {
		spared[node] += hazard
	}
	return hazard
}

// setOutside sets the outside odds of a cascade's arrivals. The share of the baseline that one gets is the
// responsibility of outside causes for the others in its interval, shrunk towards their share of all arrivals.
func (s *Sampler) setOutside(cascade int) {
	row, end := s.Start[cascade], s.Start[cascade+1]
	size := int(end - row)
	for ; row < end && s.intervalEnd[row] == 0; row++ {
		a := s.at(row)
		a.outside = s.outsideWithoutBaseline(s.Node[row], a.tick, size)
	}
	for row < end {
		start, stop := row, s.intervalEnd[row]
		outside := 0.0
		for r := start; r < stop; r++ {
			outside += s.at(r).fromOutside()
		}
		for ; row < stop; row++ {
			a := s.at(row)
			share := (max(0, outside-a.fromOutside()) + s.outside) / float64(stop-start)
			odds := float64(s.baseOdds[row])*s.discount*share + s.usualOdds(s.Node[row], a.tick, size)*s.slack()
			a.outside = float32(max(odds, leastOdds))
		}
	}
}

// outsideWithoutBaseline gives the outside odds of an arrival that is in no interval. Up to
// the first known time it may be the cascade's source. After that, it is one that has no time.
func (s *Sampler) outsideWithoutBaseline(node, tick int32, size int) float32 {
	if tick <= 0 {
		return float32(s.share(node) / float64(s.headStart+1))
	}
	return float32(max(s.usualOdds(node, tick, size)*(s.outside+s.slack()), leastOdds))
}

// usualOdds are those of an arrival at some tick in a cascade of some size, if nothing else is known of it.
func (s *Sampler) usualOdds(node, tick int32, size int) float64 {
	return s.share(node) * float64(size-1) * s.ages.density(tick)
}

// slack is a further share of arrivals that may go unexplained where only some times are known. The
// others are drawn, and are often wrong at first. Without slack, false links would arise to explain them.
func (s *Sampler) slack() float64 { return s.untimed * (1 - s.untimed) * (1 - s.untimed) / 2 }

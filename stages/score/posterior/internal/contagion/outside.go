package contagion

// Causes outside the network follow each cascade's own course. A cascade is cut
// into runs of successive arrivals, and its pace in a run is the rate at which
// they came, for each tick and each unit of proneness among the nodes that were
// still waiting. That is the Nelson–Aalen estimate of the hazard. Outside causes
// take a share of the pace, which is learned for each run. So a burst of
// arrivals needs no links to explain it, and a link has only to explain who came.

// A course holds the runs of all cascades.
type course struct {
	prone []float64 // by node: how readily it joins any cascade; they add up to 1
	pace  []float32 // by row: the odds of that arrival if outside causes explained its whole run
	opens []bool    // by row: whether a run begins there
}

// leastOdds keeps every arrival possible.
const leastOdds = 1e-30

// runLength is the number of arrivals in a run, unless ties or the end of the cascade change it.
const runLength = 12

// The pace is measured on the arrivals that it explains, so it fits them better
// than any true cause would. Trusted in full, it takes about a third of the
// arrivals from links that caused them all. So it is trusted this much at first.
const leastTrust = 0.6

// TrustOutside raises the trust in the pace, so far as outside causes have
// claimed many arrivals in spite of the doubt. Call it once, when the chain has burnt in.
func (s *Sampler) TrustOutside() {
	const few, many = 0.03, 0.1
	s.trust = leastTrust + (1-leastTrust)*max(0, min((s.bursts-few)/(many-few), 1))
}

// newCourse alternates between the paces and each node's proneness, which is
// its number of arrivals over the hazard that it met while it waited.
func newCourse(t *timeline) course {
	const rounds = 3
	c := course{
		prone: make([]float64, t.Nodes.Len()),
		pace:  make([]float32, len(t.Node)),
		opens: make([]bool, len(t.Node)),
	}
	for node := range c.prone {
		c.prone[node] = t.share(int32(node))
	}
	for round := 0; ; round++ {
		spared := make([]float64, len(c.prone)) // by node: the hazard that came after its arrivals
		hazard := 0.0
		for cascade := range t.Len() {
			hazard += c.measure(t, cascade, spared)
		}
		if round == rounds || hazard == 0 {
			return c
		}
		total := 0.0
		for node := range c.prone {
			// One imagined cascade of the usual kind keeps a node that always comes first finite.
			met := hazard - spared[node] + hazard/float64(t.Len())
			c.prone[node] = float64(t.activity(int32(node))) / met
			total += c.prone[node]
		}
		for node := range c.prone {
			c.prone[node] /= total
		}
	}
}

// measure cuts one cascade into runs and sets their pace. It returns the
// cascade's cumulative hazard, and adds to spared the part of it that came after each arrival.
func (c *course) measure(t *timeline, cascade int, spared []float64) (hazard float64) {
	first, end := t.FirstTimed(cascade), t.Start[cascade+1]
	tick := func(row int32) int32 { return t.arrivals[t.place[row]].tick }
	waiting := 1.0
	row := first
	for ; row < end && tick(row) == 0; row++ {
		waiting -= c.prone[t.Node[row]]
	}
	for row < end {
		opening, exposure := row, 0.0
		// A run never splits a tick, and the last run takes in a short remainder.
		for ; row < end; row++ {
			if row-opening >= runLength && tick(row) > tick(row-1) && end-row >= runLength/2 {
				break
			}
			own := c.prone[t.Node[row]]
			waiting = max(waiting, own) // against rounding
			exposure += waiting*float64(tick(row)-tick(row-1)) - own/2
			hazard += 1 / waiting
			spared[t.Node[row]] -= hazard
			waiting -= own
		}
		c.opens[opening] = true
		// The shorter a run, the more its pace owes to chance.
		n := float64(row - opening)
		pace := n / exposure * min(1, 1.5*n/(n+runLength/2))
		for r := opening; r < row; r++ {
			c.pace[r] = float32(c.prone[t.Node[r]] * pace)
		}
	}
	for _, node := range t.Node[first:end] {
		spared[node] += hazard
	}
	return hazard
}

// shareOutside sets the outside odds of a cascade's timed arrivals. Each takes
// the share that outside causes have of the other arrivals in its run, shrunk
// towards their share of all arrivals.
func (s *Sampler) shareOutside(cascade int) {
	end := s.Start[cascade+1]
	size := int(end - s.Start[cascade])
	for row := s.FirstTimed(cascade); row < end; {
		if !s.opens[row] {
			row++
			continue
		}
		opening, credit := row, 0.0
		for ; row < end && (row == opening || !s.opens[row]); row++ {
			credit += s.arrivals[s.place[row]].fromOutside()
		}
		for r := opening; r < row; r++ {
			a := &s.arrivals[s.place[r]]
			others := max(0, credit-a.fromOutside())
			share := (others + s.outside) / float64(row-opening)
			odds := float64(s.pace[r])*s.trust*share + s.usualPace(s.Node[r], a.tick, size)*s.slack()
			a.outside = float32(max(odds, leastOdds))
		}
	}
}

// unplaced gives the outside odds of an arrival that is in no run. Up to the
// first known time it may be the source. After that, only an arrival with no
// time is in none, and it gets the usual pace of a cascade of that size.
func (s *Sampler) unplaced(node, tick int32, size int) float32 {
	if tick <= 0 {
		return float32(s.share(node) / float64(s.lead+1))
	}
	return float32(max(s.usualPace(node, tick, size)*(s.outside+s.slack()), leastOdds))
}

// usualPace is the odds of an arrival in a cascade of some size, if its course is of the usual kind.
func (s *Sampler) usualPace(node, tick int32, size int) float64 {
	return s.share(node) * float64(size-1) * s.ages.density(tick)
}

// slack is a further share of arrivals that may go unexplained where only some times are known. The
// others are drawn, and are often wrong at first. Without slack, false links arise to excuse them.
func (s *Sampler) slack() float64 {
	unknown := float64(s.untimed) / float64(len(s.arrivals))
	return unknown * (1 - unknown) * (1 - unknown) / 2
}

package planted

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// A measurement is what one partition shows of the evidence for groups.
type measurement struct {
	likelihood float64 // L, less the price of the fitted parameters
	prior      float64 // the log prior of the partition
	// freedom, r, is the nodes' uncertainty when each knows the groups of all the
	// others, as a share of their uncertainty when they know only the sizes.
	freedom float64
}

// evidence estimates the log of the odds for groups against none. That sums the
// posterior over all the partitions that are like the measured one, and they are
// many if the nodes are free. So it is L + (1 − r)(1 − κr) × the log prior.
//
// κ = 0 gives the lower bound that varies one node at a time. κ = ½ is exact for
// a faint signal, and is near mean-field theory at the threshold of detection.
func (m measurement) evidence(kappa float64) float64 {
	return m.likelihood + (1-m.freedom)*(1-kappa*m.freedom)*m.prior
}

// noise is about how far the scores of equally good partitions differ, since each node adds a little.
func (g *graph) noise() float64 { return math.Sqrt(float64(g.nodes())) }

// The values of κ. The verdict on whether there are groups must be fair. The
// score, which chooses among partitions, is generous: a group too many does the
// consensus little harm, whereas one too few makes it both wrong and sure.
const (
	fair     = 0.5
	generous = 1
)

func (c *chain) measure() measurement {
	// λ and α cost ½ ln m each, as in Schwarz's criterion. The first few ties are free.
	price := math.Log(max(float64(len(c.ends)/2)/4, 1))
	m := measurement{
		likelihood: c.total*math.Log(1-c.cohesion) + c.weightEvidence - price,
		prior:      c.logPriorOfNumber(len(c.groups)),
	}
	var given, unaided float64
	for _, g := range c.groups {
		m.likelihood += g.term
		m.prior += c.logPriorOfSize(g.size)
		unaided += g.size * math.Log(float64(c.nodes())/g.size)
	}
	for v := range int32(c.nodes()) {
		if c.resting[v] == 0 {
			given += c.surprisal(v, -1)
		}
	}
	m.freedom = min(given/unaided, 1)
	return m
}

// measureAt measures a given partition.
func (g *graph) measureAt(label []int32) measurement {
	c := newChain(context.Background(), g, bounds{}, 0)
	c.label = slices.Clone(label)
	c.recount()
	return c.measure()
}

// logPriorOfSize is a group's term of the Dirichlet prior.
func (s *state) logPriorOfSize(size float64) float64 {
	return portable.LogGamma(size + s.concentration)
}

// logPriorOfNumber is the rest of that prior, for b groups. Any of the b! ways to label them will do.
func (s *state) logPriorOfNumber(groups int) float64 {
	b, alpha := float64(groups), s.concentration
	return portable.LogGamma(b+1) - b*portable.LogGamma(alpha) +
		portable.LogGamma(b*alpha) - portable.LogGamma(b*alpha+float64(s.nodes()))
}

// surprisal is −ln of the probability that node v would choose its own group over
// its rivals, given the groups of all other nodes. The rivals are the given group
// or, if that is negative, all to which v has ties.
func (s *state) surprisal(v, rival int32) float64 {
	// A node that is far out of place is about to move, and is no sign of entropy.
	const mostLead, eSquared = 2, 7.38905609893065

	s.countTies(v)
	node, home := s.alone(v), s.label[v]
	rest := s.without(v, &node)
	own := s.joiningGain(&node, &rest, s.neighbours.sums[home])
	rivals := s.neighbours.groups
	if rival >= 0 {
		rivals = []int32{rival}
	}
	odds := 0.0
	for _, g := range rivals {
		if g != home && rest.size > 0 {
			lead := s.joiningGain(&node, &s.groups[g], s.neighbours.sums[g]) - own
			odds += s.priorWeight(&s.groups[g]) * eSquared * portable.Decay(max(mostLead-lead, 0))
		}
	}
	s.neighbours.clear()
	return portable.Log(1 + odds/s.priorWeight(&rest))
}

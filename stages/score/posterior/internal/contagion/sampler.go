package contagion

import (
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// A candidate is a pair that the sampler may link. All other pairs score 0.
type candidate struct {
	from, to  int32
	linked    bool
	contested bool    // whether a swap ever moved a likely link to or from it
	period    uint8   // it is drawn in the sweeps that are multiples of this
	closure   float32 // the weight of the triangles that a link would close
	asRival   float32 // how likely it is to take the place of another link; see draw
	caused    float32 // the arrivals that it would cause; only set at the end
	chance    float64 // the probability of a link, given all the others, when it was last drawn
	mean      float64 // of chance, over the sweeps that are averaged
}

// doubt is the probability of the less likely state.
func (c *candidate) doubt() float64 { return min(c.chance, 1-c.chance) }

// setPeriod sets how soon a pair is drawn again: the surer it is, the later. That must
// not depend on whether it is linked, or one of the two states would be held for longer.
// Likely pairs are few, and are drawn often in case another link has made them needless.
func (c *candidate) setPeriod(sweep int) {
	longest := 64
	switch {
	case c.contested:
		longest = 1
	case c.chance > 0.5:
		longest = 2
	}
	period := 1
	for period < longest && sweep&period == 0 && c.doubt()*float64(period*period) < 0.005 {
		period *= 2
	}
	c.period = uint8(period)
}

// Nodes are dealt into this many groups, and candidates into a block for each two groups.
const groups = 16

func (c *candidate) block() int32 {
	a, b := c.from%groups, c.to%groups
	return min(a, b)*groups + max(a, b)
}

// A Sampler is a Markov chain over networks and unknown times.
// Call [Sampler.BurnIn] once or more, and then [Sampler.Average].
type Sampler struct {
	*timeline
	baseline
	model
	directed  bool
	bothWays  float64 // 0 if directed and otherwise 1, so that inner loops need no branch
	blocks    [groups * groups][]candidate
	budget    budget
	sweeps    int       // since the candidates were chosen
	swaps     [][]slot  // by node: the pairs among which its links may move
	exposures []float64 // by node: the sum over its arrivals
	stream    random.Stream
	workers   []*worker
}

// NewSampler returns a chain with no links, whose clock and budget suit some
// cascades. They must have an arrival. The number of threads does not change the result.
func NewSampler(c *data.Cascades, directed bool, seed uint64, threads int) *Sampler {
	t := newTimeline(c, newClock(c))
	return &Sampler{
		timeline:  t,
		model:     newModel(t, directed),
		directed:  directed,
		bothWays:  float64(portable.OneIf(!directed)),
		budget:    budgetFor(len(c.Node), c.Nodes.Len()),
		exposures: make([]float64, c.Nodes.Len()),
		stream:    random.New(seed),
		workers:   make([]*worker, max(1, min(threads, parts))),
	}
}

// candidates yields every candidate, in a fixed order.
func (s *Sampler) candidates(yield func(*candidate) bool) {
	for _, block := range &s.blocks {
		for k := range block {
			if !yield(&block[k]) {
				return
			}
		}
	}
}

// pairs lists the candidates that pass a test, weighted by their chances.
func (s *Sampler) pairs(passes func(*candidate) bool) (pairs data.Links) {
	for c := range s.candidates {
		if passes(c) {
			pairs.Append(c.from, c.to, c.chance)
		}
	}
	return pairs
}

// sweep draws afresh each candidate that is due.
//
// A link changes only the degrees and arrivals of its two ends. As in a tournament, each group
// meets one other in a round. So the blocks of a round share no node, and can be drawn in parallel.
func (s *Sampler) sweep(ctx context.Context) (err error) {
	for round := range groups {
		err = s.each(ctx, groups, func(w *worker, a int, stream *random.Stream) {
			block := s.blocks[a*groups+(round+groups-a)%groups]
			for k := range block {
				if c := &block[k]; s.sweeps&int(c.period-1) == 0 {
					s.draw(c, w.shared(c.from, c.to), stream)
				}
			}
		})
	}
	return err
}

// draw is one step of Gibbs sampling: it draws a link, given all the others.
func (s *Sampler) draw(c *candidate, shared []match, stream *random.Stream) {
	gain, loss := s.likelihoodRatio(c, shared)
	odds := s.prior.odds(c) * gain * portable.Exp(min(-loss, 200))
	c.chance = odds / (1 + odds)
	// A pair's gain is small while another link explains the same arrivals, and would be
	// far larger without that link. To rank rivals, it is enough to count the gain three times.
	c.asRival = float32(min(odds*gain*gain, math.MaxFloat32))
	if linked := stream.Float64() < c.chance; linked != c.linked {
		s.flip(c, shared)
	}
	c.setPeriod(s.sweeps)
}

// later gives the arrival of a match that a link could explain, and
// the delay. If the delay is not positive, the link has no part in the cascade.
func (s *Sampler) later(m match) (*arrival, int32) {
	delay := s.arrivals[m.to].tick - s.arrivals[m.from].tick
	if !s.directed {
		// These swap the two if the delay is negative. A branch here would be mispredicted half the time.
		negative := delay >> 31
		m.to ^= (m.to ^ m.from) & negative
		delay = (delay ^ negative) - negative
	}
	return &s.arrivals[m.to], delay
}

// Once a gain exceeds huge, that much of it is moved to the loss, so that it cannot overflow.
const huge, logHuge = 1e100, 100 * math.Ln10

// likelihoodRatio is the likelihood with a pair linked, over that with it unlinked, as gain × exp(−loss).
// The gain comes from the arrivals that the link helps to explain, and the loss from its failures to transmit.
func (s *Sampler) likelihoodRatio(c *candidate, shared []match) (gain, loss float64) {
	// Take the link to have failed in every cascade of its source, and then correct that for those that the pair shares.
	gain = 1
	loss = s.exposures[c.from] + s.bothWays*s.exposures[c.to]
	for _, m := range shared {
		child, delay := s.later(m)
		odds, waited := s.link.at(delay)
		others := child.odds
		if c.linked {
			others = child.without(odds)
		}
		gain *= 1 + odds + odds/others // which is either(others, odds)/others
		loss += waited - float64(s.arrivals[m.from].exposure) - s.bothWays*float64(s.arrivals[m.to].exposure)
		if gain > huge {
			gain /= huge
			loss -= logHuge
		}
	}
	return gain, loss
}

// flip adds or removes a link.
func (s *Sampler) flip(c *candidate, shared []match) {
	c.linked = !c.linked
	change := int32(2*portable.OneIf(c.linked) - 1)
	s.prior.source.degree[c.from] += change
	s.prior.target.degree[c.to] += change
	for _, m := range shared {
		child, delay := s.later(m)
		odds, _ := s.link.at(delay)
		if c.linked {
			child.odds = either(child.odds, odds)
		} else {
			child.odds = child.without(odds)
		}
	}
}

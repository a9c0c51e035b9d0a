package contagion

import (
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// A candidate is a pair that the sampler may link. All other pairs score 0.
type candidate struct {
	from, to  int32
	linked    bool
	contested bool    // whether a likely link was ever swapped to or from it
	period    uint8   // it is visited in the sweeps that are multiples of this
	closure   float32 // the weight of the triangles that a link would close
	promise   float32 // ranks it for shortlists; see visit
	chance    float64 // of a link, given all else, when last visited
	sum       float64 // of chance over the sweeps that are averaged
}

// doubt is the probability of the less likely state.
func (c *candidate) doubt() float64 { return min(c.chance, 1-c.chance) }

// rest sets how soon a pair is visited again: the surer it is, the later. That
// must not depend on its own state, or one state would be held for longer.
// Likely pairs are few, and are soon visited in case they have become redundant.
func (c *candidate) rest(sweep int) {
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

// Nodes are dealt into groups, and candidates into blocks by their ends' groups.
const groups = 16

func blockOf(from, to int32) int {
	a, b := int(from%groups), int(to%groups)
	return min(a, b)*groups + max(a, b)
}

// parts is how many pieces a pass over cascades or nodes is cut into. It is
// fixed, so that sums are taken in the same order on any number of threads.
const parts = 32

// A Sampler is a Markov chain over networks and unknown times. Call
// [Sampler.Observe] and [Sampler.BurnIn] once or more, and then [Sampler.Average].
type Sampler struct {
	*timeline
	course
	model
	directed bool
	blocks   [groups * groups][]candidate
	effort   effort
	lists    [][]slot  // for each node, its shortlist
	risks    []float64 // for each node, the sum over its arrivals
	stream   random.Stream
	workers  []worker
}

// A worker is the scratch memory of one thread.
type worker struct {
	*matcher
	scene
	nomination
	through []float32 // by node, for findClosures
}

// NewSampler returns a chain with no links, whose clock and effort suit some
// cascades. They must have an arrival. The number of threads does not change the result.
func NewSampler(c *data.Cascades, directed bool, seed uint64, threads int) *Sampler {
	t := newTimeline(c, newClock(c))
	nodes := c.Nodes.Len()
	s := &Sampler{
		timeline: t,
		model:    newModel(t, directed),
		directed: directed,
		effort:   effortFor(len(c.Node), nodes),
		risks:    make([]float64, nodes),
		stream:   random.New(seed),
		workers:  make([]worker, max(1, min(threads, parts))),
	}
	for w := range s.workers {
		s.workers[w] = worker{scene: newScene(nodes), nomination: newNomination(nodes), through: make([]float32, nodes)}
	}
	return s
}

// each runs n tasks, each with a random stream that does not depend on its thread.
func (s *Sampler) each(ctx context.Context, n int, do func(w *worker, task int, stream *random.Stream)) error {
	seed := s.stream.Uint64()
	return parallel.For(ctx, len(s.workers), n, func(w, task int) {
		stream := random.New(random.Split(seed, uint64(task)))
		do(&s.workers[w], task, &stream)
	})
}

// eachCascade shows every cascade to do, with the part that it belongs to.
func (s *Sampler) eachCascade(ctx context.Context, do func(sc *scene, cascade, part int, stream *random.Stream)) error {
	return s.each(ctx, parts, func(w *worker, part int, stream *random.Stream) {
		for cascade := part * s.Len() / parts; cascade < (part+1)*s.Len()/parts; cascade++ {
			w.show(s.timeline, cascade)
			do(&w.scene, cascade, part, stream)
		}
	})
}

// eachNode gives every node to do, with the part that it belongs to.
func (s *Sampler) eachNode(ctx context.Context, do func(w *worker, node int32, part int)) error {
	nodes := s.Nodes.Len()
	return s.each(ctx, parts, func(w *worker, part int, _ *random.Stream) {
		for node := part * nodes / parts; node < (part+1)*nodes/parts && ctx.Err() == nil; node++ {
			do(w, int32(node), part)
		}
	})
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

// sweep draws each candidate's link afresh, given all the others.
//
// A link touches only the degrees and arrivals of its two ends. In one round
// each group meets one other, so the blocks of a round share no node, and give
// the same result in parallel as in turn.
func (s *Sampler) sweep(ctx context.Context, number int) error {
	for round := range groups {
		err := s.each(ctx, groups, func(w *worker, a int, stream *random.Stream) {
			block := s.blocks[a*groups+(round+groups-a)%groups]
			for k := range block {
				if c := &block[k]; number&int(c.period-1) == 0 {
					s.visit(c, w.shared(c.from, c.to), stream)
					c.rest(number)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// visit draws one link from its conditional distribution.
func (s *Sampler) visit(c *candidate, shared [][2]int32, stream *random.Stream) {
	gain, loss := s.evidence(c, shared)
	odds := s.prior.odds(c) * gain * portable.Exp(min(-loss, 200))
	c.chance = odds / (1 + odds)
	// A pair gains little while another link explains the same arrivals. Counting its
	// gain three times over is a rough guess at its odds if that link were gone.
	c.promise = float32(min(odds*gain*gain, math.MaxFloat32))
	linked := stream.Float64() < c.chance
	if linked != c.linked {
		s.flip(c, shared)
	}
}

// later gives the arrival that a link could explain in one shared cascade, and
// the delay. If the delay is not positive, the link has no part in the cascade.
func (s *Sampler) later(match [2]int32) (*arrival, int32) {
	from, to := match[0], match[1]
	delay := s.arrivals[to].tick - s.arrivals[from].tick
	if !s.directed {
		swap := delay >> 31 // all ones if negative: a branch here is a coin toss
		to ^= (to ^ from) & swap
		delay = (delay ^ swap) - swap
	}
	return &s.arrivals[to], delay
}

// huge is the gain that is folded into the loss, before it can overflow.
const huge = 1e100

// evidence is the likelihood with a pair linked, over that with it unlinked,
// as gain × exp(−loss).
func (s *Sampler) evidence(c *candidate, shared [][2]int32) (gain, loss float64) {
	// Each end failed in all its cascades but those that they share.
	both := 1.0
	if s.directed {
		both = 0
	}
	gain = 1
	loss = s.risks[c.from] + both*s.risks[c.to]
	for _, match := range shared {
		loss -= float64(s.arrivals[match[0]].risk) + both*float64(s.arrivals[match[1]].risk)
		child, delay := s.later(match)
		odds, waited := s.link.at(delay)
		if c.linked {
			gain *= child.odds / child.without(odds)
		} else {
			gain *= either(child.odds, odds) / child.odds
		}
		loss += waited
		if gain > huge {
			loss -= math.Log(gain)
			gain = 1
		}
	}
	return gain, loss
}

// flip adds or removes a link.
func (s *Sampler) flip(c *candidate, shared [][2]int32) {
	c.linked = !c.linked
	if c.linked {
		s.prior.count(c, 1)
	} else {
		s.prior.count(c, -1)
	}
	for _, match := range shared {
		child, delay := s.later(match)
		odds, _ := s.link.at(delay)
		if c.linked {
			child.odds = either(child.odds, odds)
		} else {
			child.odds = child.without(odds)
		}
	}
}

package posterior

import (
	"context"
	"math"

	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// A candidate is a pair that the sampler may link.
type candidate struct {
	from, to int32
	linked   bool
	chance   float64 // of a link, given all else, when last visited
	sum      float64 // of chance over the sweeps that count
}

// settled says whether a pair's state is so nearly sure that quick sweeps skip it.
func (c *candidate) settled() bool {
	const doubt = 1e-3
	if c.linked {
		return c.chance > 1-doubt
	}
	return c.chance < doubt
}

// Nodes are dealt into groups, and candidates into blocks by their ends' groups.
const groups = 16

func blockOf(from, to int32) int {
	a, b := int(from%groups), int(to%groups)
	return min(a, b)*groups + max(a, b)
}

// A sampler is a Markov chain over networks and unknown times.
type sampler struct {
	*timeline
	model
	directed bool
	blocks   [groups * groups][]candidate
	stream   random.Stream
	workers  []worker
}

// A worker is the scratch memory of one thread.
type worker struct {
	*matcher
	scene
	ballot
}

func newSampler(t *timeline, o Options) *sampler {
	s := &sampler{timeline: t, model: newModel(t, o.Directed), directed: o.Directed, stream: random.New(o.Seed)}
	for range max(1, min(o.Threads, parts)) {
		s.workers = append(s.workers, worker{newMatcher(t), newScene(t.Nodes.Len()), newBallot(t.Nodes.Len())})
	}
	return s
}

// each runs n tasks, each with a random stream that does not depend on its thread.
func (s *sampler) each(ctx context.Context, n int, do func(w *worker, task int, stream *random.Stream)) error {
	seed := s.stream.Uint64()
	return parallel.For(ctx, len(s.workers), n, func(w, task int) {
		stream := random.New(random.Split(seed, uint64(task)))
		do(&s.workers[w], task, &stream)
	})
}

// candidates yields every candidate, in a fixed order.
func (s *sampler) candidates(yield func(*candidate) bool) {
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
func (s *sampler) sweep(ctx context.Context, quick bool) error {
	for round := range groups {
		err := s.each(ctx, groups, func(w *worker, a int, stream *random.Stream) {
			block := s.blocks[a*groups+(round+groups-a)%groups]
			for k := range block {
				if c := &block[k]; !quick || !c.settled() {
					s.visit(c, w.shared(c.from, c.to), stream)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *sampler) visit(c *candidate, shared [][2]int32, stream *random.Stream) {
	odds := s.prior.odds(c) * s.evidence(c, shared)
	c.chance = odds / (1 + odds)
	if linked := stream.Float64() < c.chance; linked != c.linked {
		s.flip(c, shared)
	}
}

// later gives the arrival that a link could explain in one shared cascade, and
// the delay. If the delay is not positive, the link has no part in the cascade.
func (s *sampler) later(match [2]int32) (*arrival, int32) {
	from, to := match[0], match[1]
	delay := s.arrivals[to].tick - s.arrivals[from].tick
	if !s.directed {
		swap := delay >> 31 // all ones if negative: a branch here is a coin toss
		to, delay = to^(to^from)&swap, delay^swap-swap
	}
	return &s.arrivals[to], delay
}

// evidence is the likelihood with a pair linked, over that with it unlinked.
func (s *sampler) evidence(c *candidate, shared [][2]int32) float64 {
	const huge = 1e100
	failures := s.activity(c.from) - len(shared)
	if !s.directed {
		failures += s.activity(c.to) - len(shared)
	}
	gain, loss := 1.0, float64(failures)*s.link.total
	for _, match := range shared {
		child, delay := s.later(match)
		if delay <= 0 {
			continue
		}
		odds, waited := s.link.at(delay)
		if c.linked {
			gain *= child.odds / child.without(odds)
		} else {
			gain *= either(child.odds, odds) / child.odds
		}
		loss += waited
		if gain > huge {
			gain, loss = 1, loss-math.Log(gain)
		}
	}
	return gain * portable.Exp(min(-loss, 200))
}

// flip adds or removes a link.
func (s *sampler) flip(c *candidate, shared [][2]int32) {
	if c.linked = !c.linked; c.linked {
		s.prior.count(c, 1)
	} else {
		s.prior.count(c, -1)
	}
	for _, match := range shared {
		child, delay := s.later(match)
		if delay <= 0 {
			continue
		}
		if odds, _ := s.link.at(delay); c.linked {
			child.odds = either(child.odds, odds)
		} else {
			child.odds = child.without(odds)
		}
	}
}

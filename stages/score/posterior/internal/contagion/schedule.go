package contagion

import (
	"cmp"
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
)

// An effort says how hard to look. Small inputs get more of everything: it
// costs little, and their posterior is broad.
type effort struct {
	quota   int // candidate parents for each node
	burnIn  int // sweeps after each choice of candidates
	samples int // sweeps that are averaged
	window  int // earlier arrivals tried as the parent of one, lest a huge cascade cost the square of its size
	stride  int // the links' hazard is fitted to one arrival in this many
	few     int // the most links that a node may have for them to be swapped
}

func effortFor(arrivals, nodes int) effort {
	within := func(budget, least, most int) int { return max(least, min(budget/arrivals, most)) }
	return effort{
		quota:   within(1e7, 12, min(2e5/nodes, 200)),
		burnIn:  within(2e5, 4, 12),
		samples: within(7e5, 12, 300),
		window:  2048,
		stride:  1 + arrivals/5e4,
		few:     within(1e5, 3, 20),
	}
}

// Observe shows the sampler the cascades that it is to explain, which are those
// that it was made for or the first few of them. It keeps its links, its
// model and the unknown times that it has drawn.
func (s *Sampler) Observe(ctx context.Context, c *data.Cascades) error {
	last := s.timeline
	s.timeline = newTimeline(c, s.clock)
	s.course = newCourse(s.timeline)
	for row := range min(len(last.place), len(s.place)) {
		s.arrivals[s.place[row]].tick = last.arrivals[last.place[row]].tick
	}
	for w := range s.workers {
		s.workers[w].matcher = newMatcher(s.timeline)
	}
	for k := range s.arrivals {
		// Until they are worked out, these odds credit outside causes with their usual share.
		s.arrivals[k].outside = float32(s.outside * 1e-6)
		s.arrivals[k].odds = 1e-6
	}
	s.prior.fitEnds(s.timeline)
	err := s.refresh(ctx, s.network())
	for range 3 {
		err = cmp.Or(err, s.retime(ctx))
	}
	return err
}

// BurnIn chooses candidates and learns the model, for some rounds or until it settles.
func (s *Sampler) BurnIn(ctx context.Context, rounds int) error {
	const momentum = 0.8
	for round := range rounds {
		if s.Settled() {
			break
		}
		part := progress.Part(ctx, float64(round)/float64(rounds), float64(round+1)/float64(rounds))
		if err := s.nominate(progress.Part(part, 0, 0.5)); err != nil {
			return err
		}
		for k := 0; k < s.effort.burnIn && (k == 0 || !s.Settled()); k++ {
			if err := cmp.Or(s.step(ctx, k), s.learn(ctx, momentum)); err != nil {
				return err
			}
			progress.Report(part, 0.5+0.5*float64(k+1)/float64(s.effort.burnIn))
		}
	}
	return ctx.Err()
}

// step makes every kind of move that is due in the sweep with this number.
func (s *Sampler) step(ctx context.Context, number int) error {
	const swapEvery, listEvery = 4, 16
	err := cmp.Or(s.sweep(ctx, number), s.retime(ctx))
	if number%listEvery == swapEvery-1 {
		s.shortlist()
	}
	if number%swapEvery == swapEvery-1 {
		err = cmp.Or(err, s.swap(ctx))
	}
	return err
}

// Settled says whether links explain nearly every arrival, and hardly any is in
// doubt. More work would then change little.
func (s *Sampler) Settled() bool { return s.outside <= 0.002 && s.Doubt() < 0.01 }

// Doubt is the number of pairs that the likeliest network is expected to get wrong, for each link.
func (s *Sampler) Doubt() float64 {
	var links, wrong float64
	for c := range s.candidates {
		links += c.chance
		wrong += c.doubt()
	}
	return wrong / links
}

// Average runs the chain on. It averages the conditional probability of each
// link rather than its state, which is less noisy and ranks even the unlikely pairs.
func (s *Sampler) Average(ctx context.Context) (*Estimate, error) {
	const learnEvery, enoughIfSettled = 8, 12
	sweeps := s.effort.samples
	if s.Settled() {
		sweeps = enoughIfSettled
	}
	e := new(Estimate)
	n := float64(sweeps)
	for k := range sweeps {
		err := s.step(ctx, k)
		if k%learnEvery == learnEvery-1 {
			err = cmp.Or(err, s.learn(ctx, 0))
		}
		if err != nil {
			return nil, err
		}
		for c := range s.candidates {
			c.sum += c.chance
		}
		e.Beta += s.link.chance() / n
		e.Delay += float64(s.link.median()) * s.unit / n
		e.Outside += s.outside / n
		progress.Report(ctx, float64(k+1)/n)
	}
	return e, s.estimate(ctx, e, n)
}

// Likely lists the pairs whose probability of a link, given the others as they now are, is over 1%.
func (s *Sampler) Likely() data.Links {
	return s.pairs(0.01, func(c *candidate) float64 { return c.chance })
}

// Outside is the share of arrivals, sources aside, that is now put down to causes other than links.
func (s *Sampler) Outside() float64 { return s.outside }

// Hazard is the odds that a link strikes at one time, if its source was reached
// at another. If either time is unknown, it is their mean over a usual delay.
func (s *Sampler) Hazard(start, end float64) float64 {
	if math.IsNaN(start) || math.IsNaN(end) {
		return s.link.total / (2 * s.age)
	}
	odds, _ := s.link.at(s.ticks(start, end))
	return odds
}

// pairs lists the candidates whose weight exceeds a floor.
func (s *Sampler) pairs(floor float64, weight func(*candidate) float64) (pairs data.Links) {
	for c := range s.candidates {
		if w := weight(c); w > floor {
			pairs.Append(c.from, c.to, w)
		}
	}
	return pairs
}

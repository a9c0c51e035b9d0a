package posterior

import (
	"cmp"
	"context"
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

// step makes every kind of move that is due in the sweep with this number.
func (s *sampler) step(ctx context.Context, number int) error {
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

// burnIn finds the candidates and learns the model, until it settles.
func (s *sampler) burnIn(ctx context.Context) error {
	const rounds, momentum = 3, 0.8
	err := cmp.Or(s.refresh(ctx, s.network()), s.retime(ctx), s.retime(ctx), s.retime(ctx))
	for round := 0; round < rounds && err == nil; round++ {
		err = s.nominate(ctx)
		for k := 0; k < s.effort.burnIn && err == nil; k++ {
			if err = cmp.Or(s.step(ctx, k), s.learn(ctx, momentum)); s.settled() {
				return err
			}
		}
	}
	return err
}

// settled says whether links explain nearly every arrival, and hardly any is in
// doubt. More work would then change little.
func (s *sampler) settled() bool {
	if s.outsideShare() > 0.002 {
		return false
	}
	var links, doubt float64
	for c := range s.candidates {
		links, doubt = links+c.chance, doubt+c.doubt()
	}
	return doubt < 0.01*links
}

// average fills in what was learned, and each candidate's mean. It averages the
// conditional probability of a link rather than its state, which is less noisy
// and ranks even the unlikely pairs.
func (s *sampler) average(ctx context.Context, r *Result) error {
	const learnEvery, enoughIfSettled = 8, 12
	sweeps := s.effort.samples
	if s.settled() {
		sweeps = enoughIfSettled
	}
	n := float64(sweeps)
	for k := range sweeps {
		err := s.step(ctx, k)
		if k%learnEvery == learnEvery-1 {
			err = cmp.Or(err, s.learn(ctx, 0))
		}
		if err != nil {
			return err
		}
		for c := range s.candidates {
			c.mean += c.chance
		}
		r.Beta += s.link.chance() / n
		r.Delay += float64(s.link.median()) * s.unit / n
		r.Outside += s.outsideShare() / n
	}
	for c := range s.candidates {
		c.mean /= n
		r.Links += c.mean
	}
	return nil
}

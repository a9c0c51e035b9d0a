package posterior

import (
	"context"
	"math"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// blindness is the share of the pairs of arrivals in which neither has a time.
func (t *timeline) blindness() float64 {
	share := float64(t.untimed) / float64(len(t.arrivals))
	return share * share
}

// silent is the probability of a link too weak to be told from outside causes.
//
// An arrival from outside may have come over a link that struck just once. If
// f of n arrivals did, Good–Turing coverage puts the links that never struck
// at f²/(n − f). The cascades say nothing of where those are, so they are spread
// by activity, and no pair gets more than f/n. This vanishes when links explain
// the cascades, and otherwise takes over the ranking from the weakest of them.
func (s *sampler) silent(c *candidate) float64 {
	x := s.strangers * s.strangers / (1 + s.followers - s.strangers) * s.share(c.from) * s.share(c.to)
	if !s.directed {
		x *= 2
	}
	if x == 0 {
		return 0
	}
	return 1 / (1/x + 1/s.outsideShare())
}

// distrust is the share of its links that the posterior expects to be wrong,
// times a sign that the model is. Under the model, about one arrival in a hundred
// or fewer is put down to outside causes; noisy times make that several.
func (s *sampler) distrust() float64 {
	const suspect = 0.03
	var links, wrong float64
	for c := range s.candidates {
		links, wrong = links+c.mean, wrong+c.mean*(1-c.mean)
	}
	misfit := s.outsideShare() * s.outsideShare()
	return wrong / max(1, links) * misfit / (misfit + suspect*suspect)
}

// hedge allows for what the model cannot see. It adds the silent links, and
// shrinks each mean towards that of the pairs that share as many cascades. That
// curve needs no times, and ranks as common neighbours do; where they say little
// it is flat, and leaves the order alone.
func (s *sampler) hedge(ctx context.Context) error {
	weight := 1 - (1-s.blindness())*(1-s.distrust())
	var shared [len(s.blocks)][]int32
	err := s.each(ctx, len(s.blocks), func(w *worker, b int, _ *random.Stream) {
		for _, c := range s.blocks[b] {
			shared[b] = append(shared[b], int32(len(w.shared(c.from, c.to))))
		}
	})
	if err != nil {
		return err
	}
	pairs, links := make([]float64, s.Len()+1), make([]float64, s.Len()+1)
	for b, block := range &s.blocks {
		for k, c := range block {
			pairs[shared[b][k]]++
			links[shared[b][k]] += c.mean
		}
	}
	curve := powerLaw(pairs, links)
	for b, block := range &s.blocks {
		for k := range block {
			c := &block[k]
			c.mean += (1 - c.mean) * s.silent(c)
			c.mean = (1-weight)*c.mean + weight*curve[shared[b][k]]
		}
	}
	return nil
}

// powerLaw fits the chance min(1, a·nᵞ) to the links among the pairs that share
// n cascades, by Poisson regression with γ > 0: it matches the number of links,
// and their mean log n, which rises with γ.
func powerLaw(pairs, links []float64) []float64 {
	curve, most := make([]float64, len(pairs)), len(pairs)-1
	for most > 1 && pairs[most] == 0 {
		most--
	}
	low, high := 0.1, 30.0
	for range 20 {
		gamma := (low + high) / 2
		var seen, seenLog, due, dueLog float64
		for n := 1; n <= most; n++ {
			x := math.Log(float64(n) / float64(most))
			curve[n] = portable.Exp(gamma * x)
			seen, seenLog = seen+links[n], seenLog+links[n]*x
			due, dueLog = due+pairs[n]*curve[n], dueLog+pairs[n]*curve[n]*x
		}
		for n := 1; n <= most; n++ {
			curve[n] = min(1, curve[n]*seen/due)
		}
		if dueLog*seen < seenLog*due {
			low = gamma
		} else {
			high = gamma
		}
	}
	return curve
}

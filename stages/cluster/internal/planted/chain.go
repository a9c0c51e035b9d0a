package planted

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
)

// An effort says how long to search.
type effort struct {
	chains   int
	sweeps   int  // after each change in the number of groups
	samples  int  // for each chain
	thorough bool // halve the groups even if they showed from the start
}

// effortFor gives a larger network fewer sweeps, so that time grows more slowly than size at first.
// The size is the number of nodes, or more in a dense network.
func effortFor(size int) effort {
	switch {
	case size <= 5_000:
		return effort{chains: 4, sweeps: 10, samples: 80, thorough: true}
	case size <= 50_000:
		return effort{chains: 2, sweeps: 8, samples: 24}
	}
	return effort{chains: 2, sweeps: 4, samples: 12}
}

// A floor holds the parameters up while a chain looks for groups. Without one, a chain
// that has yet to find them would learn that there are none, and stop looking. Any
// floor also keeps α at the groups' mean size or more, so that no group swallows the rest.
type floor struct {
	cohesion float64 // the least λ
	slope    float64 // the least slope of h
}

// floorFor makes the even chains look for groups in where the ties are, and
// the odd ones in how heavy they are, if they differ.
//
// With mean degree k, groups whose λ is under 1/√k cannot be told from chance
// (Decelle, Krzakala, Moore and Zdeborová, 2011), nor can those that show only
// in a slope under 2/√k. The floors stand a little above these thresholds.
func floorFor(g *graph, chain int) floor {
	const margin = 1.35
	n := float64(g.nodes())
	if g.levels != nil && chain%2 == 1 {
		return floor{slope: 2 * margin / math.Sqrt(float64(len(g.ends))/n)}
	}
	return floor{cohesion: min(margin/math.Sqrt(2*g.total/n), 0.85)}
}

// Bounds keep a chain to partitions of from fewest to most groups. It never has
// just one, since the evidence is measured against that.
type bounds struct{ fewest, most int }

// A chain is a Markov chain of partitions: each is drawn from the one before.
type chain struct {
	state
	bounds
	ctx    context.Context
	random random.Stream

	kappa     float64 // with which the evidence is scored; see [measurement.evidence]
	best      []int32 // the labels with the highest score so far
	bestScore float64
	guessed   bool // some mergers were made before any groups showed
	promising bool // the best partition has evidence for it

	resting []uint8   // how many sweeps each node is to sit out
	odds    []float64 // scratch space for redraw
}

func newChain(ctx context.Context, g *graph, b bounds, seed uint64) *chain {
	return &chain{
		state:     state{graph: g, neighbours: newNeighbours(g.nodes())},
		bounds:    b,
		ctx:       ctx,
		random:    random.New(seed),
		kappa:     fair,
		bestScore: math.Inf(-1),
		resting:   make([]uint8, g.nodes()),
	}
}

// A sampling is what one chain found.
type sampling struct {
	estimate
	samples [][]int32 // of the labels
	score   float64   // for comparing one chain with another
}

// run searches for the number of groups, and then samples partitions.
func (c *chain) run(f floor, e effort) sampling {
	c.descend(f, e.sweeps)
	c.restore()
	c.polish(e.sweeps / 2)
	// Halving undoes mistaken mergers. It is repeated while it gains more than noise.
	for before := math.Inf(-1); (c.guessed || e.thorough) && c.bestScore > before+c.noise(); {
		before = c.bestScore
		c.restore()
		c.floor = f
		c.halve()
		c.settle(e.sweeps)
		c.polish(e.sweeps / 2)
	}
	if c.ctx.Err() != nil {
		return sampling{}
	}

	c.restore()
	var found sampling
	const measurements = 4
	for range measurements {
		for range e.samples / measurements {
			c.sweep()
			found.samples = append(found.samples, slices.Clone(c.label))
		}
		c.learnWeights()
		m := c.measure()
		found.score += (m.evidence(generous) + c.closureGain()) / measurements
		// The estimate errs as far as the nodes are free, and the benefit of the doubt goes to chance.
		found.evidence += (m.evidence(fair) - m.freedom*c.noise()/2) / measurements
	}
	progress.Report(c.ctx, 1)
	found.label, _ = c.consensus(found.samples, c.label, c.fewest)
	return found
}

// fewGroups is the number at or below which a faint division of the whole network grows
// quickly from sweep to sweep. Among more groups, mergers dilute it as fast as it grows.
const fewGroups = 8

// descend starts from many small groups and merges them. While their score is negative it halves
// their number at each step, with few sweeps between. Then it takes off a quarter at most,
// and stops when it has found evidence and the score has fallen clearly below the best.
func (c *chain) descend(f floor, sweeps int) {
	c.floor = f
	c.initialise()
	first := math.Log(float64(c.alive))
	for c.ctx.Err() == nil {
		best := c.bestScore
		length := sweeps
		if best <= 0 && c.alive > fewGroups {
			length /= 2
		}
		gain := c.settle(length) - best
		switch {
		case c.alive == c.fewest || c.promising && gain < -3*c.noise():
			return
		case c.bestScore > 0:
			c.merge(c.alive*3/4, gain < c.noise())
		default:
			c.guessed = true
			for target := max(c.alive/2, c.fewest); c.alive > target && c.ctx.Err() == nil; {
				c.merge(target, true)
			}
		}
		progress.Report(c.ctx, 1-math.Log(float64(c.alive))/first)
	}
}

// settle tries the present number of groups. While there is no evidence yet and they are few, it
// goes on for as long as the score rises, since groups may be emerging. It gives the last score.
func (c *chain) settle(sweeps int) float64 {
	last, score := math.Inf(-1), c.try(sweeps)
	for !c.promising && c.alive <= fewGroups && score > last+c.noise()/2 {
		last, score = score, c.try(sweeps)
	}
	return score
}

// polish drops the floor, and makes the mergers that gain.
func (c *chain) polish(sweeps int) {
	const mostMerges = 8
	c.setFloor(floor{})
	c.try(sweeps)
	for i := 0; i < mostMerges && c.merge(c.most, false); i++ {
		c.try(sweeps)
	}
}

// try makes some sweeps, and gives the partition's score. It keeps the partition if it is
// the best so far, but never gives up one that has evidence for one that has none.
func (c *chain) try(sweeps int) float64 {
	for left := sweeps - 1; left >= 0; left-- {
		c.sweep()
		if left%3 == 0 { // this reads every tie, whereas most nodes may be resting
			c.learnWeights()
		}
	}
	if c.alive > c.most || c.ctx.Err() != nil {
		return math.Inf(-1)
	}
	held := c.floor
	c.setFloor(floor{})
	m := c.measure()
	score := m.evidence(c.kappa) + c.closureGain()
	c.setFloor(held)
	promising := m.evidence(fair) > 0
	if score > c.bestScore && (promising || !c.promising) {
		c.best = append(c.best[:0], c.label...)
		c.bestScore = score
		c.promising = promising
	}
	return score
}

// restore goes back to the best partition, and drops the floor.
func (c *chain) restore() {
	copy(c.label, c.best)
	c.floor = floor{}
	c.recount()
	clear(c.resting)
}

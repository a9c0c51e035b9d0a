package planted

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// A node that is all but sure of its group sits out some sweeps.
// Each neighbour that moves halves what is left of them.
const (
	sure       = 0.999
	restSweeps = 7
)

// sweep redraws the group of each node, given the groups of all the others.
func (c *chain) sweep() {
	if c.ctx.Err() != nil {
		return
	}
	for v := range int32(c.nodes()) {
		if c.resting[v] > 0 {
			c.resting[v]--
		} else if c.mayLeave(v) {
			c.redraw(v)
		}
	}
	c.learn()
}

// mayLeave reports whether enough groups would remain if node v left its own.
func (c *chain) mayLeave(v int32) bool {
	return c.alive > c.fewest || c.groups[c.label[v]].listed != 1 || c.listed[v] == 0
}

// redraw is one step of Gibbs sampling. It costs the node's degree, and not the
// number of groups, since one auxiliary group stands in for all those to which
// the node has no tie. That is exact, as in algorithm 8 of Neal (2000).
func (c *chain) redraw(v int32) {
	c.countTies(v)
	sums := c.neighbours.sums
	node, home := c.alone(v), c.label[v]
	whole := c.groups[home]
	c.groups[home] = c.without(v, &node)

	linked := len(c.neighbours.groups)
	allWeight := float64(c.nodes()-1) + c.concentration*float64(len(c.groups)) // of all groups, in the prior
	auxiliary := home
	if sums[home].units > 0 {
		auxiliary = c.drawFromPrior(v, allWeight)
	}
	if sums[auxiliary].units == 0 {
		c.neighbours.groups = append(c.neighbours.groups, auxiliary)
	}

	odds := c.odds[:0]
	most := math.Inf(-1)
	for _, g := range c.neighbours.groups {
		gain := c.joiningGain(&node, &c.groups[g], sums[g])
		odds = append(odds, gain)
		if gain > most { // the built-in max is slower, as it looks out for NaN
			most = gain
		}
	}
	// The groups' odds lie end to end around a circle. The node stands at a random point of
	// its own group's arc, and moves to the opposite point. That keeps the posterior as a
	// fresh draw would, but moves the node more often, so the chain mixes sooner.
	var total, at float64
	for i, g := range c.neighbours.groups {
		priorWeight := allWeight
		if i < linked {
			priorWeight = c.priorWeight(&c.groups[g])
		}
		odds[i] = priorWeight * portable.Decay(most-odds[i])
		if g == home {
			at = total + c.random.Float64()*odds[i]
		}
		total += odds[i]
	}
	c.odds = odds
	chosen := 0
	if at += total / 2; at >= total {
		at -= total
	}
	for ; chosen < len(odds)-1 && at >= odds[chosen]; chosen++ {
		at -= odds[chosen]
	}

	if to := c.neighbours.groups[chosen]; to != home {
		c.join(v, &node, to)
	} else {
		c.groups[home] = whole
		if odds[chosen] > sure*total && len(odds) > 1 {
			c.resting[v] = restSweeps
		}
	}
	c.neighbours.clear()
}

// drawFromPrior draws a group for node v from the prior.
func (c *chain) drawFromPrior(v int32, allWeight float64) int32 {
	other := int(c.random.Float64() * allWeight)
	switch {
	case other >= c.nodes()-1:
		return int32(c.random.IntN(len(c.groups)))
	case other >= int(v):
		return c.label[other+1]
	}
	return c.label[other]
}

// join moves node v, whose ties are counted by group, and which is already taken out of its own.
func (c *chain) join(v int32, node *group, to int32) {
	home, g := &c.groups[c.label[v]], &c.groups[to]
	if node.listed > 0 {
		c.alive += portable.OneIf(g.listed == 0) - portable.OneIf(home.listed == 0)
	}
	if home.size == 0 {
		*home = group{} // and not what rounding has left of it
	}
	*g = g.plus(node, c.neighbours.sums[to].count())
	g.term = c.term(g)
	c.label[v] = to
	for _, e := range c.endsOf(v) {
		c.resting[e.node] /= 2
	}
}

// initialise makes the first groups, which are small. Each node starts alone, and
// twice joins the group to which its ties most exceed chance, as in modularity.
func (c *chain) initialise() {
	const (
		rounds     = 2
		firstSlope = 0.5 // of h, so that heavy ties count for more
	)
	c.label = table.Range(0, c.nodes())
	c.recount()
	if c.levels != nil {
		for level := range c.bonus {
			c.bonus[level] = firstSlope * deviations(level)
		}
	}
	order := table.Range(0, c.nodes())
	for nearby := range slices.Chunk(order, 256) { // whose ties lie together in memory
		random.Shuffle(&c.random, nearby)
	}
	for range rounds {
		for _, v := range order {
			if c.mayLeave(v) {
				c.moveGreedily(v)
			}
		}
	}
	c.recount()
}

// moveGreedily is one step of initialise.
func (c *chain) moveGreedily(v int32) {
	c.countTies(v)
	node, home := c.alone(v), c.label[v]
	c.groups[home] = c.groups[home].minus(&node, c.neighbours.sums[home].count())
	best, most := home, 0.0
	for _, to := range c.neighbours.groups {
		ties := c.neighbours.sums[to]
		if excess := ties.count() + ties.bonus - c.between(node.degree, c.groups[to].degree); excess > most {
			best, most = to, excess
		}
	}
	c.join(v, &node, best)
	c.neighbours.clear()
}

package planted

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/portable"
)

// A merger is a pair of groups that could become one.
type merger struct {
	a, b int32
	gain float64 // in the log posterior
}

// mergers pairs each group with its best partner, and lists the best pairs first. Until there is
// evidence, many groups choose the same partner, so those that led before it are listed too.
func (c *chain) mergers(members *data.Adjacency) (mergers []merger) {
	groups := len(c.groups)
	fewer := c.logPriorOfNumber(groups-1) - c.logPriorOfNumber(groups)
	worth := make([]float64, groups)
	for i := range c.groups {
		worth[i] = c.groups[i].term + c.logPriorOfSize(c.groups[i].size)
	}
	for a := range int32(groups) {
		for _, v := range members.Neighbours(a) {
			c.countTies(v)
		}
		// A group with no ties to others needs a partner too, if the number of groups is fixed.
		c.neighbours.groups = append(c.neighbours.groups, (a+1)%int32(groups))
		best, first := math.Inf(-1), len(mergers)
		for _, b := range c.neighbours.groups {
			ties := c.neighbours.sums[b]
			union := c.groups[a].plus(&c.groups[b], ties.count())
			gain := c.term(&union) + c.logPriorOfSize(union.size) - worth[a] - worth[b] + ties.bonus + fewer
			if b != a && gain > best {
				best = gain
				if c.promising {
					mergers = mergers[:first]
				}
				mergers = append(mergers, merger{a, b, gain})
			}
		}
		c.neighbours.clear()
	}
	slices.SortFunc(mergers, func(x, y merger) int { return cmp.Compare(y.gain, x.gain) })
	return mergers
}

// merge joins pairs of groups, and reports whether it joined any. While there are
// more than target groups it takes every pair that gains, and then those that cost
// something, if it must insist or no pair gains.
// Otherwise a gain must outweigh [chain.entropyOfChoice].
func (c *chain) merge(target int, insist bool) (merged bool) {
	// A group takes part in one merger, since that changes the gains of the others,
	// unless it is so many times as large as its partner.
	const lopsided = 8

	members := membersOf(c.label)
	mergers := c.mergers(members)
	insist = insist || mergers[0].gain < 0
	taken := make([]bool, len(c.groups))
	grown := make([]bool, len(c.groups))
	into := table.Range(0, len(c.groups))
	for _, m := range mergers {
		mayCost := insist && c.alive > target
		if c.alive == c.fewest || m.gain < 0 && !mayCost {
			break
		}
		small, large := m.a, m.b
		if c.groups[small].size > c.groups[large].size {
			small, large = large, small
		}
		busy := taken[small] || taken[large] || grown[small]
		if busy || c.alive <= target && m.gain < c.entropyOfChoice(members.Neighbours(small), large) {
			continue
		}
		into[small] = large
		taken[small] = true
		taken[large] = c.groups[large].size < lopsided*c.groups[small].size
		grown[large] = true
		c.alive -= portable.OneIf(c.groups[small].listed > 0 && c.groups[large].listed > 0)
		c.groups[large].listed += c.groups[small].listed
		merged = true
	}
	if !merged {
		return false
	}
	for v, label := range c.label {
		if taken[label] {
			c.label[v] = into[label]
			c.resting[v] = 0
		}
	}
	c.recount()
	return true
}

// entropyOfChoice is the entropy of the choice between two groups, which their merger would
// lose. It asks the nodes of one, or about a thousand of them, and doubles that.
func (c *chain) entropyOfChoice(nodes []int32, rival int32) float64 {
	step := 1 + len(nodes)/1024
	entropy := 0.0
	for i := 0; i < len(nodes); i += step {
		entropy += c.surprisal(nodes[i], rival)
	}
	// This is the correction of [measurement.evidence] where r is ½.
	return (1 + generous/2.0) * 2 * entropy * float64(step)
}

// halve splits each group in two at random. The halves of one real group soon
// unite again, and those of two that were merged by mistake take one each.
func (c *chain) halve() {
	for v, label := range c.label {
		c.label[v] = 2*label + int32(c.random.IntN(2))
	}
	c.recount()
	clear(c.resting)
}

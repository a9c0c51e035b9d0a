package contagion

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/vector"
)

const (
	// maxTicks is the resolution of real times: the longest cascade lasts this long.
	maxTicks = 1 << 29
	// untimedAge stands in for the median tick when no cascade shows a delay.
	untimedAge = 3
)

// An arrival is a node's being reached by one cascade.
type arrival struct {
	tick     int32   // since the cascade's first known time
	outside  float32 // the odds that an outside cause succeeds at that tick
	exposure float32 // the cumulative hazard of a link from this node, if it waits in vain until the horizon
	odds     float64 // the odds that any cause succeeds at that tick, whether outside or a link
}

// either gives the odds that at least one of two independent causes succeeds, from the odds of each.
func either(a, b float64) float64 { return a + b + a*b }

// without undoes either: it gives the odds of an arrival once one cause is taken away.
func (a *arrival) without(cause float64) float64 {
	return max((a.odds-cause)/(1+cause), float64(a.outside))
}

// responsibility is the probability that a cause with some odds succeeded, given that one did.
func (a *arrival) responsibility(cause float64) float64 {
	return cause * (1 + a.odds) / (a.odds * (1 + cause))
}

// fromOutside is the responsibility of outside causes.
func (a *arrival) fromOutside() float64 { return a.responsibility(float64(a.outside)) }

// A clock measures time in whole ticks, so that one model serves steps and real
// times, and nothing depends on the unit.
type clock struct {
	unit    float64 // the length of a tick
	horizon int32   // the last tick of any cascade, until which all are taken to be observed
	age     float64 // the median tick, first arrivals aside
}

func newClock(c *data.Cascades) clock {
	k := clock{unit: tickLength(c), age: untimedAge, horizon: 8 * untimedAge}
	var ages []int32
	for i := range c.Len() {
		times := c.KnownTimes(i)
		for _, time := range times {
			if tick := k.ticks(times[0], time); tick > 0 {
				ages = append(ages, tick)
			}
		}
	}
	if len(ages) > 0 {
		k.horizon = slices.Max(ages)
		k.age = float64(vector.Median(ages))
	}
	return k
}

// ticks counts the ticks from one time to another.
func (k clock) ticks(start, end float64) int32 { return int32(math.Round(since(start, end) / k.unit)) }

// remaining is how long a cascade is observed after a tick.
func (k clock) remaining(tick int32) int32 { return k.horizon - max(tick, 0) }

// since is the time from start to end, kept finite.
func since(start, end float64) float64 { return min(end-start, math.MaxFloat64) }

// tickLength is the spacing of the grid that the times lie on, such as a step
// or a day. If there is none, it is a tiny part of the longest cascade.
func tickLength(c *data.Cascades) float64 {
	shortest, longest := math.Inf(1), 0.0
	for i := range c.Len() {
		times := c.KnownTimes(i)
		for k := 1; k < len(times); k++ {
			if gap := since(times[k-1], times[k]); gap > 0 {
				shortest = min(shortest, gap)
				longest = max(longest, since(times[0], times[k]))
			}
		}
	}
	if longest == 0 {
		return 1
	}
	fine := max(longest/maxTicks, math.SmallestNonzeroFloat64)
	for i := range c.Len() {
		times := c.KnownTimes(i)
		for _, time := range times {
			if ticks := since(times[0], time) / shortest; math.Abs(ticks-math.Round(ticks)) > 1e-3 {
				return fine
			}
		}
	}
	return max(shortest, fine)
}

// A timeline holds cascades in ticks. A row is the position of an arrival in the lists of [data.Cascades].
type timeline struct {
	*data.Cascades
	clock
	untimed float64 // the share of the arrivals that have no time

	// Arrivals are stored by node and not by row, since those of a pair are read most often.
	byNode   *data.Adjacency // each node's cascades; its entries number the arrivals
	arrivals []arrival
	index    []int32 // by row: where it is in arrivals
}

func newTimeline(c *data.Cascades, k clock) *timeline {
	t := &timeline{
		Cascades: c,
		clock:    k,
		byNode:   c.ByNode(),
		arrivals: make([]arrival, len(c.Node)),
		index:    make([]int32, len(c.Node)),
	}
	next := slices.Clone(t.byNode.Start)
	for row, node := range c.Node {
		t.index[row] = next[node]
		next[node]++
	}
	for i := range c.Len() {
		first := t.FirstTimed(i)
		t.untimed += float64(first - c.Start[i])
		for row := first; row < c.Start[i+1]; row++ {
			t.at(row).tick = k.ticks(c.Time[first], c.Time[row])
		}
	}
	t.untimed /= float64(len(c.Node))
	return t
}

// at returns the arrival in a row.
func (t *timeline) at(row int32) *arrival { return &t.arrivals[t.index[row]] }

// activity counts the cascades that reach a node.
func (t *timeline) activity(node int32) float64 { return float64(t.byNode.Degree(node)) }

// share is the fraction of all arrivals that are a node's.
func (t *timeline) share(node int32) float64 { return t.activity(node) / float64(len(t.arrivals)) }

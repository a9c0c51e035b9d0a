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
	// untimedAge stands in for the median age when no cascade shows a delay.
	untimedAge = 3
)

// An arrival is a node's part in one cascade.
type arrival struct {
	tick    int32   // since the cascade's first known time
	outside float32 // the odds that an outside cause strikes at that tick
	risk    float32 // the cumulative hazard that a link from it meets before the horizon
	odds    float64 // the odds that any cause strikes at that tick, outside or linked
}

// either gives the odds that at least one of two independent causes strikes.
func either(a, b float64) float64 { return a + b + a*b }

// without undoes either: the odds of an arrival once one cause is taken away.
func (a *arrival) without(cause float64) float64 {
	return max((a.odds-cause)/(1+cause), float64(a.outside))
}

// credit is the chance that one cause struck, given the arrival.
func (a *arrival) credit(cause float64) float64 { return cause * (1 + a.odds) / (a.odds * (1 + cause)) }

// fromOutside is the credit of outside causes.
func (a *arrival) fromOutside() float64 { return a.credit(float64(a.outside)) }

// A clock measures time in whole ticks, so that one model serves steps and real
// times, and nothing depends on the unit.
type clock struct {
	unit    float64 // the length of a tick
	horizon int32   // the last tick of any cascade, when the watch is taken to end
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

// watched is how long the watch goes on after a tick.
func (k clock) watched(tick int32) int32 { return k.horizon - max(tick, 0) }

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
	if shortest < fine {
		return fine
	}
	for i := range c.Len() {
		times := c.KnownTimes(i)
		for _, time := range times {
			if ticks := since(times[0], time) / shortest; math.Abs(ticks-math.Round(ticks)) > 1e-3 {
				return fine
			}
		}
	}
	return shortest
}

// A timeline holds cascades in ticks.
type timeline struct {
	*data.Cascades
	clock
	untimed int       // how many arrivals have no time
	pull    []float64 // for each node, the share of all links that its activity suggests

	// Arrivals are stored by node, since a pair's evidence is read most often.
	byNode   *data.Adjacency // each node's cascades; its entries number the arrivals
	arrivals []arrival
	place    []int32 // where each row of Cascades is in arrivals
}

func newTimeline(c *data.Cascades, k clock) *timeline {
	t := &timeline{
		Cascades: c,
		clock:    k,
		byNode:   c.ByNode(),
		arrivals: make([]arrival, len(c.Node)),
		place:    make([]int32, len(c.Node)),
	}
	next := slices.Clone(t.byNode.Start)
	for row, node := range c.Node {
		t.place[row] = next[node]
		next[node]++
	}
	for i := range c.Len() {
		first := t.FirstTimed(i)
		t.untimed += int(first - c.Start[i])
		for row := first; row < c.Start[i+1]; row++ {
			t.arrivals[t.place[row]].tick = k.ticks(c.Time[first], c.Time[row])
		}
	}
	t.pull = t.pulls()
	return t
}

// activity counts the cascades that reach a node.
func (t *timeline) activity(node int32) int { return t.byNode.Degree(node) }

// share is the fraction of all arrivals that are a node's.
func (t *timeline) share(node int32) float64 {
	return float64(t.activity(node)) / float64(len(t.arrivals))
}

// pulls turns activity into degree. A node escapes a large cascade with a
// probability that falls exponentially with its degree, so the activity of hubs
// saturates. The most active node stands for one that none escapes.
func (t *timeline) pulls() []float64 {
	pull := make([]float64, t.Nodes.Len())
	most := 0
	for node := range int32(len(pull)) {
		most = max(most, t.activity(node))
	}
	sum := 0.0
	for node := range pull {
		pull[node] = -math.Log1p(-float64(t.activity(int32(node))) / float64(most+1))
		sum += pull[node]
	}
	for node := range pull {
		pull[node] /= sum
	}
	return pull
}

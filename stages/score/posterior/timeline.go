package posterior

import (
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/data"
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
	odds    float64 // the odds that any cause does, outside or linked
}

// A timeline holds cascades in whole ticks, so that one model serves steps
// and real times, and nothing depends on the unit.
type timeline struct {
	*data.Cascades
	unit    float64 // the length of a tick
	horizon int32   // the last tick of any cascade, when the watch is taken to end
	age     float64 // the median tick, first arrivals aside
	untimed int     // how many arrivals have no time

	pull []float64 // for each node, the share of all links that its activity suggests

	// Arrivals are stored by node, since a pair's evidence is read most often.
	byNode   *data.Adjacency // each node's cascades; its entries number the arrivals
	arrivals []arrival
	place    []int32 // where each row of Cascades is in arrivals
}

func newTimeline(c *data.Cascades) *timeline {
	t := &timeline{Cascades: c, unit: tickLength(c), arrivals: make([]arrival, len(c.Node)), place: make([]int32, len(c.Node))}
	cascadeOf := make([]int32, 0, len(c.Node))
	for i := range c.Len() {
		for range c.Start[i+1] - c.Start[i] {
			cascadeOf = append(cascadeOf, int32(i))
		}
	}
	t.byNode = data.NewAdjacency(c.Nodes.Len(), data.Links{From: c.Node, To: cascadeOf}, false)
	next := slices.Clone(t.byNode.Start)
	for row, node := range c.Node {
		t.place[row] = next[node]
		next[node]++
	}

	t.pull = t.pulls()

	var ages []int32
	for i := range c.Len() {
		times := knownTimes(c, i)
		first := int(c.Start[i+1]) - len(times)
		t.untimed += first - int(c.Start[i])
		for k, time := range times {
			if tick := int32(math.Round(since(times[0], time) / t.unit)); tick > 0 {
				t.arrivals[t.place[first+k]].tick = tick
				ages = append(ages, tick)
			}
		}
	}
	t.age, t.horizon = untimedAge, 8*untimedAge
	if len(ages) > 0 {
		slices.Sort(ages)
		t.age, t.horizon = float64(ages[len(ages)/2]), ages[len(ages)-1]
	}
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
	pull, most, sum := make([]float64, t.Nodes.Len()), 0, 0.0
	for node := range int32(len(pull)) {
		most = max(most, t.activity(node))
	}
	for node := range pull {
		pull[node] = -math.Log1p(-float64(t.activity(int32(node))) / float64(most+1))
		sum += pull[node]
	}
	for node := range pull {
		pull[node] /= sum
	}
	return pull
}

// watched is how long the watch goes on after a tick.
func (t *timeline) watched(tick int32) int32 { return t.horizon - max(tick, 0) }

// knownTimes are the times of a cascade, less the unknown ones that lead them.
func knownTimes(c *data.Cascades, i int) []float64 {
	_, times := c.Arrivals(i)
	return times[sort.Search(len(times), func(k int) bool { return !math.IsNaN(times[k]) }):]
}

// since is the time from start to end, kept finite.
func since(start, end float64) float64 { return min(end-start, math.MaxFloat64) }

// tickLength is the spacing of the grid that the times lie on, such as a step
// or a day. If there is none, it is a tiny part of the longest cascade.
func tickLength(c *data.Cascades) float64 {
	shortest, longest := math.Inf(1), 0.0
	for i := range c.Len() {
		times := knownTimes(c, i)
		for k := 1; k < len(times); k++ {
			if gap := since(times[k-1], times[k]); gap > 0 {
				shortest, longest = min(shortest, gap), max(longest, since(times[0], times[k]))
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
		times := knownTimes(c, i)
		for _, time := range times {
			if ticks := since(times[0], time) / shortest; math.Abs(ticks-math.Round(ticks)) > 1e-3 {
				return fine
			}
		}
	}
	return shortest
}

// A matcher finds the cascades that two nodes share. It is quickest when
// successive calls have the same first node.
type matcher struct {
	byNode  *data.Adjacency
	node    int32   // the node whose arrivals are in latest
	latest  []int32 // for each cascade, the arrival last written there
	matches [][2]int32
}

func newMatcher(t *timeline) *matcher {
	return &matcher{byNode: t.byNode, node: -1, latest: slices.Repeat([]int32{-1}, t.Len())}
}

// shared returns the arrivals of i and of j in each cascade that reaches both.
// The next call overwrites them.
func (m *matcher) shared(i, j int32) [][2]int32 {
	latest, firstI, firstJ := m.latest, m.byNode.Start[i], m.byNode.Start[j]
	if m.node != i {
		m.node = i
		for k, cascade := range m.byNode.Neighbours(i) {
			latest[cascade] = firstI + int32(k)
		}
	}
	cascades, count := m.byNode.Neighbours(j), uint32(m.byNode.Degree(i))
	m.matches = slices.Grow(m.matches[:0], len(cascades))
	matches, n := m.matches[:len(cascades)], 0
	for k, cascade := range cascades {
		a := latest[cascade]
		matches[n] = [2]int32{a, firstJ + int32(k)}
		if uint32(a-firstI) < count { // entries left by other nodes are out of range
			n++
		}
	}
	return matches[:n]
}

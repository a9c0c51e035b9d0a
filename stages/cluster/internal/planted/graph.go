package planted

import (
	"math"
	"slices"
)

// A graph lists each tie at both of its nodes, as the model sees it.
type graph struct {
	margins         // of the ties' counts
	start   []int32 // node v has the ends start[v]:start[v+1]
	ends    []end
	levels  *histogram // how many ties have each level; nil if the levels are not used
	listed  []uint8    // 1 for each node among which groups are counted
	closing []closingTie
}

// An end is a tie as one of its nodes sees it.
type end struct {
	node  int32 // at the far end
	count uint16
	level uint8
}

// countUnit keeps an end small, and makes every sum of counts exact.
const countUnit = 1.0 / 256

// inUnits rounds a number of draws to a count, which is never 0.
func inUnits(draws float64) uint16 { return uint16(min(max(draws/countUnit, 1), math.MaxUint16)) }

func (e end) draws() float64 { return float64(e.count) * countUnit }

// tieGraph takes each tie as a draw of the model, and its weight as a further sign of whether it lies within a group.
func tieGraph(nodes int, ties []tie) *graph {
	for e := range ties {
		ties[e].count = inUnits(1)
	}
	var levels *histogram
	certainty := func(tie) float64 { return 1 }
	if slices.ContainsFunc(ties, func(t tie) bool { return t.weight != ties[0].weight }) {
		logWeight := func(t tie) float64 { return math.Log(t.strength()) }
		if unit, ok := eventWeight(ties); ok {
			strengths := marginsOf(nodes, ties, tie.strength)
			countByWeight(strengths, unit, ties)
			logWeight = func(t tie) float64 { return excessEvents(strengths, unit, t) }
			certainty = func(t tie) float64 { return certaintyOfEvents(strengths, unit, t) }
		}
		levels = weightLevels(nodes, ties, logWeight)
	}
	countByDensity(nodes, ties, certainty)
	return newGraph(nodes, ties, levels)
}

// weightGraph takes the weight itself as the draws, so that a light tie is hardly a tie.
//
// The unit is Σw²/Σw, in which a sum of random weights has a variance as large as
// its mean, like a Poisson number. A tie counts for at most one draw more than
// chance would give its pair, so that one heavy tie cannot pass for a group.
//
// There is no such graph unless the weights' standard deviation exceeds their mean, which makes the
// draws fewer than half the ties. Nor is there with fewer draws than nodes, which cannot pay for a partition.
func weightGraph(nodes int, ties []tie) *graph {
	strengths := marginsOf(nodes, ties, tie.strength)
	unit := 0.0
	for _, t := range ties {
		unit += t.strength() * t.strength() / strengths.total
	}
	if draws := int(strengths.total / unit); 2*draws > len(ties) || draws < nodes {
		return nil
	}
	for e, t := range ties {
		ties[e].count = inUnits(min(t.strength(), unit+strengths.expected(t.from, t.to)) / unit)
	}
	return newGraph(nodes, ties, nil)
}

func newGraph(nodes int, ties []tie, levels *histogram) *graph {
	g := &graph{
		margins: marginsOf(nodes, ties, tie.draws),
		ends:    make([]end, 2*len(ties)),
		levels:  levels,
		listed:  slices.Repeat([]uint8{1}, nodes),
	}
	next := make([]int32, nodes+2)
	for _, t := range ties {
		next[t.from+2]++
		next[t.to+2]++
	}
	for v := 2; v < len(next); v++ {
		next[v] += next[v-1]
	}
	for _, t := range ties {
		g.ends[next[t.from+1]] = end{t.to, t.count, t.level}
		next[t.from+1]++
		g.ends[next[t.to+1]] = end{t.from, t.count, t.level}
		next[t.to+1]++
	}
	g.start = next[:nodes+1]
	return g
}

func (g *graph) nodes() int { return len(g.degrees) }

func (g *graph) endsOf(v int32) []end { return g.ends[g.start[v]:g.start[v+1]] }

// A degree is the amount on the ties that leave a node, and on those that arrive.
type degree struct{ out, in float64 }

// Margins are the sums of some amount that each tie has. They are all that chance knows.
type margins struct {
	degrees []degree
	total   float64
	pairs   float64 // Σ out_i in_j over the pairs of distinct nodes
}

func marginsOf(nodes int, ties []tie, amountOf func(tie) float64) margins {
	m := margins{degrees: make([]degree, nodes)}
	for _, t := range ties {
		amount := amountOf(t)
		m.total += amount
		if t.mutual {
			amount /= 2
			m.degrees[t.to].out += amount
			m.degrees[t.from].in += amount
		}
		m.degrees[t.from].out += amount
		m.degrees[t.to].in += amount
	}
	m.pairs = m.total * m.total
	for _, d := range m.degrees {
		m.pairs -= d.out * d.in
	}
	return m
}

// between is the amount that chance would put between two nodes or groups of these degrees.
func (m *margins) between(a, b degree) float64 {
	return (a.out*b.in + b.out*a.in) * m.total / m.pairs
}

// expected is the amount that chance would put between two nodes.
func (m *margins) expected(v, w int32) float64 { return m.between(m.degrees[v], m.degrees[w]) }

// countByDensity raises the counts of ties that chance makes likely.
//
// The model may draw a pair many times, but a network lists it once, which matters
// between hubs and in a dense network. So a tie whose pair expects E draws counts for
// 1 + E, which gives the pair's count the variance of a Poisson number. That is for a small E,
// and stops at 1½. Beyond, it counts for just E, since a tie that is certain tells nothing,
// or for less if its weight gives it a certainty below 1.
// The counts change E in turn, so this is repeated until they hardly rise.
func countByDensity(nodes int, ties []tie, certainty func(tie) float64) {
	const mostRounds = 10
	before := 0.0
	for range mostRounds {
		m := marginsOf(nodes, ties, tie.draws)
		if m.total < 1.001*before {
			return
		}
		before = m.total
		for e, t := range ties {
			expected := m.expected(t.from, t.to)
			ties[e].count = max(t.count, inUnits(max(min(1+expected, 1.5), certainty(t)*expected)))
		}
	}
}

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
	closers []closer
}

// An end is a tie as one of its nodes sees it.
type end struct {
	node int32 // at the far end
	// count is how many of the model's draws the tie stands for, in units of [countUnit].
	count uint16
	level uint8 // see [weightLevels]
}

// countUnit keeps an end small, and makes every sum of counts exact.
const countUnit = 1.0 / 256

// inUnits rounds a number of draws to a count, which is never 0.
func inUnits(draws float64) uint16 { return uint16(min(max(draws/countUnit, 1), math.MaxUint16)) }

func (e end) draws() float64 { return float64(e.count) * countUnit }

// tieGraph takes each tie as a draw of the model, and its weight as a further sign of whether it lies within a group.
func tieGraph(nodes int, ties []tie) *graph {
	counts := slices.Repeat([]uint16{1 / countUnit}, len(ties))
	levels := make([]uint8, len(ties))
	var all *histogram
	if slices.ContainsFunc(ties, func(t tie) bool { return t.weight != ties[0].weight }) {
		var residuals []float64
		if unit, ok := eventWeight(ties); ok {
			strengths := strengthsOf(nodes, ties)
			countByWeight(strengths, ties, counts)
			residuals = excessEvents(strengths, unit, ties)
		} else {
			residuals = logWeights(ties)
		}
		all = weightLevels(nodes, ties, residuals, levels)
	}
	countByDensity(nodes, ties, counts)
	g := newGraph(nodes, ties, counts, levels)
	g.levels = all
	return g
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
	var total, squares float64
	for _, t := range ties {
		total += float64(t.weight)
		squares += float64(t.weight) * float64(t.weight)
	}
	unit := squares / total
	if draws := int(total / unit); 2*draws > len(ties) || draws < nodes {
		return nil
	}
	strengths := strengthsOf(nodes, ties)
	counts := make([]uint16, len(ties))
	for e, t := range ties {
		counts[e] = inUnits(min(float64(t.weight), unit+strengths.expected(t.from, t.to)) / unit)
	}
	return newGraph(nodes, ties, counts, make([]uint8, len(ties)))
}

func newGraph(nodes int, ties []tie, counts []uint16, levels []uint8) *graph {
	g := &graph{margins: countMargins(nodes, ties, counts), ends: make([]end, 2*len(ties)), listed: slices.Repeat([]uint8{1}, nodes)}
	next := make([]int32, nodes+2)
	for _, t := range ties {
		next[t.from+2]++
		next[t.to+2]++
	}
	for v := 2; v < len(next); v++ {
		next[v] += next[v-1]
	}
	for e, t := range ties {
		g.ends[next[t.from+1]] = end{t.to, counts[e], levels[e]}
		next[t.from+1]++
		g.ends[next[t.to+1]] = end{t.from, counts[e], levels[e]}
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

func marginsOf(nodes int, ties []tie, amountOf func(e int) float64) margins {
	m := margins{degrees: make([]degree, nodes)}
	for e, t := range ties {
		amount := amountOf(e)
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

func strengthsOf(nodes int, ties []tie) margins {
	return marginsOf(nodes, ties, func(e int) float64 { return float64(ties[e].weight) })
}

func countMargins(nodes int, ties []tie, counts []uint16) margins {
	return marginsOf(nodes, ties, func(e int) float64 { return float64(counts[e]) * countUnit })
}

// between is the amount that chance would put between two nodes or groups of these degrees.
func (m *margins) between(a, b degree) float64 {
	return (a.out*b.in + b.out*a.in) * m.total / m.pairs
}

// expected is the amount that chance would put between two nodes.
func (m *margins) expected(v, w int32) float64 { return m.between(m.degrees[v], m.degrees[w]) }

// countByDensity raises the counts of ties that chance makes likely.
//
// The model may draw a pair many times, but a network lists it once, which
// matters between hubs and in a dense network. So a tie that chance would make
// with probability p counts for 1/(1 − p). A pair's count then has the mean and
// the variance of a Poisson number: both are p/(1 − p), the expected count.
func countByDensity(nodes int, ties []tie, counts []uint16) {
	const (
		rounds = 4
		most   = 3 // a complete graph would have no bound
	)
	for range rounds {
		m := countMargins(nodes, ties, counts)
		for e, t := range ties {
			counts[e] = max(counts[e], inUnits(min(1+m.expected(t.from, t.to), most)))
		}
	}
}

package posterior

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/vector"
)

// A WildTime is a time that lies far from all the others of its cascade, such
// as a 0 that stands for "unknown", or milliseconds among seconds.
type WildTime struct {
	Cascade, Node string
	Time          float64
}

// withoutWildTimes returns the times of the cascades, with NaN for the wild ones.
func withoutWildTimes(c *data.Cascades) (times []float64, wild []WildTime) {
	times = slices.Clone(c.Time)
	distances := distancesFromMedian(c)
	limit := wildLimit(distances)
	for cascade, name := range c.Names {
		for row := c.Start[cascade]; row < c.Start[cascade+1]; row++ {
			if distances[row] > limit {
				wild = append(wild, WildTime{Cascade: name, Node: c.Nodes.IDs[c.Node[row]], Time: times[row]})
				times[row] = math.NaN()
			}
		}
	}
	return times, wild
}

// distancesFromMedian says how far each time is from the median of its cascade, and gives 0 for an unknown one.
func distancesFromMedian(c *data.Cascades) []float64 {
	distances := make([]float64, len(c.Time))
	for cascade := range c.Len() {
		first, end := c.FirstTimed(cascade), c.Start[cascade+1]
		for row := first; row < end; row++ {
			distances[row] = math.Abs(c.Time[row] - c.Time[first+(end-first)/2])
		}
	}
	return distances
}

// wildLimit is the greatest distance that is not wild. Real delays have a long
// tail, but no hole in it. So it is the distance below the first fivefold jump in the farthest tenth.
func wildLimit(distances []float64) float64 {
	const jump = 5
	positive := slices.DeleteFunc(slices.Clone(distances), func(d float64) bool { return d == 0 })
	if len(positive) < 10 {
		return math.Inf(1)
	}
	usual := len(positive) - len(positive)/10 - 1
	vector.Nth(positive, usual, cmp.Compare)
	tail := positive[usual:]
	slices.Sort(tail)
	for k := 1; k < len(tail); k++ {
		if tail[k] > jump*tail[k-1] {
			return tail[k-1]
		}
	}
	return math.Inf(1)
}

// chronological gives the cascades other times, and puts them in the order in
// which they began. Ties, between cascades and within one, are in a random
// order, since that of a file may follow the nodes' names. Empty cascades are left out.
func chronological(c *data.Cascades, times []float64, seed uint64) *data.Cascades {
	type cascade struct {
		name  string
		start float64
		rows  []int32
	}
	stream := random.New(seed)
	allRows := table.Range(0, len(c.Node))
	cascades := make([]cascade, c.Len())
	for k, name := range c.Names {
		rows := allRows[c.Start[k]:c.Start[k+1]]
		random.Shuffle(&stream, rows)
		slices.SortFunc(rows, func(a, b int32) int { return cmp.Compare(times[a], times[b]) })
		cascades[k] = cascade{name: name, start: math.NaN(), rows: rows}
		if first := slices.IndexFunc(rows, func(row int32) bool { return !math.IsNaN(times[row]) }); first >= 0 {
			cascades[k].start = times[rows[first]]
		}
	}
	cascades = slices.DeleteFunc(cascades, func(c cascade) bool { return len(c.rows) == 0 })
	random.Shuffle(&stream, cascades)
	slices.SortStableFunc(cascades, func(a, b cascade) int { return cmp.Compare(a.start, b.start) })

	sorted := &data.Cascades{Nodes: c.Nodes, Start: []int32{0}, Steps: c.Steps}
	sorted.Node = make([]int32, 0, len(c.Node))
	sorted.Time = make([]float64, 0, len(c.Node))
	for _, next := range cascades {
		for _, row := range next.rows {
			sorted.Node = append(sorted.Node, c.Node[row])
			sorted.Time = append(sorted.Time, times[row])
		}
		sorted.Names = append(sorted.Names, next.name)
		sorted.Start = append(sorted.Start, int32(len(sorted.Node)))
	}
	return sorted
}

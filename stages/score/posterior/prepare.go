package posterior

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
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
	distances := make([]float64, len(c.Time)) // from the median of the cascade; 0 for an unknown time
	for cascade := range c.Len() {
		first, end := c.FirstTimed(cascade), c.Start[cascade+1]
		for row := first; row < end; row++ {
			distances[row] = math.Abs(c.Time[row] - c.Time[first+(end-first)/2])
		}
	}
	limit := wildLimit(distances)
	times = slices.Clone(c.Time)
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
func chronological(c *data.Cascades, times []float64, stream *random.Stream) *data.Cascades {
	rows := table.Range(0, len(c.Node))
	rowsOf := func(cascade int32) []int32 { return rows[c.Start[cascade]:c.Start[cascade+1]] }
	starts := slices.Repeat([]float64{math.NaN()}, c.Len())
	for cascade := range int32(c.Len()) {
		own := rowsOf(cascade)
		sortByTime(own, times, stream)
		if first := slices.IndexFunc(own, func(row int32) bool { return !math.IsNaN(times[row]) }); first >= 0 {
			starts[cascade] = times[own[first]]
		}
	}
	order := table.Find(c.Len(), func(cascade int) bool { return c.Start[cascade+1] > c.Start[cascade] })
	sortByTime(order, starts, stream)

	sorted := &data.Cascades{Nodes: c.Nodes, Names: graphs.Pick(c.Names, order), Start: []int32{0}, Steps: c.Steps}
	sortedRows := make([]int32, 0, len(rows))
	for _, cascade := range order {
		sortedRows = append(sortedRows, rowsOf(cascade)...)
		sorted.Start = append(sorted.Start, int32(len(sortedRows)))
	}
	sorted.Node = graphs.Pick(c.Node, sortedRows)
	sorted.Time = graphs.Pick(times, sortedRows)
	return sorted
}

// sortByTime orders some positions by their times, with unknown times first and ties in a random order.
func sortByTime(positions []int32, times []float64, stream *random.Stream) {
	random.Shuffle(stream, positions)
	slices.SortFunc(positions, func(a, b int32) int { return cmp.Compare(times[a], times[b]) })
}

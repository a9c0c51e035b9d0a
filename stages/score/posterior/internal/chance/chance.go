// Package chance tests cascades against shuffled copies of themselves.
//
// It asks two questions:
//
//   - Company: do the same pairs share cascades more often than their activity explains? (company.go)
//   - Timing: do the same pairs keep time with each other more than their habits explain? (timing.go)
//
// Each answer is an excess: the number of standard deviations by which a statistic of the cascades
// exceeds that of copies in which there is nothing to find (recurrence.go). Start reading at [Test].
package chance

import (
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

// Significant is the excess that counts as beyond chance. An excess z has a
// likelihood ratio of up to exp(z²/2), so this one outweighs odds of about 1,000 to 1.
const Significant = 3.7

// Evidence has the excess for each question. It is NaN if there are too few arrivals to ask it.
type Evidence struct{ Company, Timing float64 }

// Test weighs the evidence in some cascades. It takes no seed, so that the same cascades always get the same answer.
// Large input is sampled: a small sample often settles both questions, and otherwise a larger one does.
func Test(ctx context.Context, c *data.Cascades, threads int) (e Evidence, err error) {
	for _, arrivals := range []int{20_000, 200_000} {
		stream := random.New(0)
		e.Company, err = company(ctx, sample(c, arrivals, allArrivals), stream.Uint64(), threads)
		if err != nil {
			return e, err
		}
		timed := sample(c, arrivals, timedArrivals)
		e.Timing, err = timing(ctx, timed, e.Company > Significant, stream.Uint64(), threads)
		if err != nil || e.Timing > Significant || len(c.Node) <= arrivals {
			break
		}
	}
	return e, err
}

// allArrivals gives the rows of a cascade, unless it has no pair.
func allArrivals(c *data.Cascades, cascade int) (first, end int32, useful bool) {
	first, end = c.Start[cascade], c.Start[cascade+1]
	return first, end, end-first > 1
}

// timedArrivals gives the rows that have a time. Two arrivals are always next to each other, and arrivals
// at one time have no order. So it takes three, at more than one time, to say anything about timing.
func timedArrivals(c *data.Cascades, cascade int) (first, end int32, useful bool) {
	first, end = c.FirstTimed(cascade), c.Start[cascade+1]
	return first, end, end-first > 2 && c.Time[first] < c.Time[end-1]
}

// sample copies some rows of the useful cascades. If they have more than so many arrivals,
// it takes evenly spaced cascades that have about that many, but no fewer than 50 of them.
func sample(c *data.Cascades, arrivals int, rows func(*data.Cascades, int) (int32, int32, bool)) *data.Cascades {
	const fewestCascades = 50
	var spans [][2]int32
	total := 0.0
	for cascade := range c.Len() {
		if first, end, useful := rows(c, cascade); useful {
			spans = append(spans, [2]int32{first, end})
			total += float64(end - first)
		}
	}
	share := math.Min(1, float64(arrivals)/total)
	count := min(len(spans), max(fewestCascades, int(share*float64(len(spans)))))
	s := &data.Cascades{Nodes: c.Nodes, Names: make([]string, count), Start: []int32{0}}
	for k := range count {
		span := spans[k*len(spans)/count]
		s.Node = append(s.Node, c.Node[span[0]:span[1]]...)
		s.Time = append(s.Time, c.Time[span[0]:span[1]]...)
		s.Start = append(s.Start, int32(len(s.Node)))
	}
	return s
}

// tooFew says whether fewer than 20 arrivals are of a node that has been seen
// before. A shuffle then does little but rename the nodes.
func tooFew(c *data.Cascades) bool {
	const fewestRepeats = 20
	seen := make([]bool, c.Nodes.Len())
	repeats := 0
	for _, node := range c.Node {
		if seen[node] {
			repeats++
		}
		seen[node] = true
	}
	return repeats < fewestRepeats
}

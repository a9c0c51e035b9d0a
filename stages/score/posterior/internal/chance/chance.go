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
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// Significant is the excess that counts as beyond chance. An excess z has a
// likelihood ratio of up to exp(z²/2), so this one outweighs odds of about 1,000 to 1.
const Significant = 3.7

// Evidence has the excess for each question. It is NaN if there are too few arrivals to ask it.
type Evidence struct{ Company, Timing float64 }

// Strongest is the larger excess, or that of the two tests together if it is larger still. It is never negative or NaN.
func (e Evidence) Strongest() float64 {
	return slices.MaxFunc([]float64{0, e.Company, e.Timing, (e.Company + e.Timing) / math.Sqrt2}, cmp.Compare)
}

// Test weighs the evidence in some cascades. It takes no seed, so that the same cascades always get the same answer.
// It first looks at a small sample, which often shows spreading. Otherwise it takes one that is five times as large.
func Test(ctx context.Context, c *data.Cascades, threads int) (e Evidence, err error) {
	for _, size := range []int{20_000, 100_000} {
		t := tester{ctx, threads, size}
		e.Company = t.company(c)
		e.Timing = t.timing(c, e.Company > Significant)
		if e.Timing > Significant {
			break
		}
	}
	return e, ctx.Err()
}

// A tester runs the tests on samples of one size. If its context ends, the results mean nothing.
type tester struct {
	ctx     context.Context
	threads int
	size    int // about the most arrivals in a sample
}

// sample copies the cascades that are useful, each from the row that firstRow gives. If they
// have too many arrivals, it takes evenly spaced cascades, but no fewer than 50 of them.
func (t tester) sample(c *data.Cascades, firstRow func(cascade int) (row int32, useful bool)) *data.Cascades {
	const fewestCascades = 50
	var spans [][2]int32
	total := 1
	for cascade := range c.Len() {
		if first, useful := firstRow(cascade); useful {
			spans = append(spans, [2]int32{first, c.Start[cascade+1]})
			total += int(c.Start[cascade+1] - first)
		}
	}
	count := min(len(spans), max(fewestCascades, len(spans)*t.size/total))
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
	distinct := slices.Compact(slices.Sorted(slices.Values(c.Node)))
	return len(c.Node)-len(distinct) < fewestRepeats
}

// sortBy orders nodes or cascades by their keys, which it asks for once each, and which must be positive.
// It packs each key above its item, since positive numbers are in the order of their bits.
func sortBy(items []int32, key func(item int32) float64) {
	packed := make([]uint64, 0, 64)
	for _, item := range items {
		packed = append(packed, uint64(math.Float32bits(float32(key(item))))<<32|uint64(item))
	}
	slices.Sort(packed)
	for k, both := range packed {
		items[k] = int32(both)
	}
}

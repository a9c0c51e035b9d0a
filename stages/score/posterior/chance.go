package posterior

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/random"
)

const (
	// fewestRepeats is how many arrivals must be of a node that has been seen
	// before. With fewer, a shuffle does little but rename the nodes.
	fewestRepeats = 20
	// mostMeetings bounds the work on one copy. Past it, only a sample of the nodes is looked at.
	mostMeetings = 20_000_000
	// Copies are drawn a batch at a time, until the answer is plain.
	batch, mostCopies = 8, 96
)

// excessOverChance asks whether cascades show any network at all. A network makes
// the same two nodes arrive near each other again and again. So the test sums, over
// all pairs and each two cascades that reach both, the product of how near they were
// in the two. Nothing else about the spreading is assumed.
//
// The result is the number of standard deviations by which that sum exceeds those of
// shuffled copies. It is NaN if the cascades are too few or too alike for a
// shuffle to change them. Equal times must already be in a random order.
func excessOverChance(ctx context.Context, c *data.Cascades, seed uint64, threads int) (float64, error) {
	s := newShuffler(c)
	if len(c.Node)-len(s.active) < fewestRepeats {
		return math.NaN(), nil
	}
	seen := s.recurrence(c.Node)
	var copies []float64
	for {
		first := len(copies)
		copies = append(copies, make([]float64, batch)...)
		err := parallel.For(ctx, threads, batch, func(_, k int) {
			stream := random.New(random.Split(seed, uint64(first+k)))
			copies[first+k] = s.recurrence(s.shuffled(&stream))
		})
		if err != nil {
			return 0, err
		}
		mean, deviation := stat.MeanStdDev(copies, nil)
		if deviation <= 1e-9*mean {
			return math.NaN(), nil
		}
		excess := (seen - mean) / deviation
		if excess < 1 || excess > 4+100/float64(len(copies)) || len(copies) == mostCopies {
			return excess, nil
		}
	}
}

// recurrence is the statistic of the test, for one order of nodes in the cascades' rows:
//
//	Σ over nodes i and j of (Σ over two cascades that reach both of x·x′) / (Xᵢ Xⱼ)
//
// where x is how near they are in a cascade, and X is 1 plus the sum of all a
// node's x. It is Pearson's χ² for the table of pairs, less what one cascade adds alone.
func (s *shuffler) recurrence(nodes []int32) float64 {
	rows := table.Members(nodes, s.Nodes.Len())
	weights := make([]float64, s.Nodes.Len())
	for _, node := range s.active {
		for _, row := range rows.Neighbours(node) {
			weights[node] += s.totals[row]
		}
		weights[node] = 1 / (1 + weights[node])
	}
	sums := make([]float64, s.Nodes.Len()) // by partner: Σ x so far
	total := 0.0
	for k := 0; k < len(s.active); k += s.stride {
		node := s.active[k]
		own := 0.0
		for _, row := range rows.Neighbours(node) {
			first, end := s.span(row)
			nearness := s.nearness[first:end]
			for other := first; other < end; other++ {
				partner := nodes[other]
				x := nearness[max(other-row, row-other)]
				own += x * sums[partner] * weights[partner]
				sums[partner] += x
			}
		}
		total += own * weights[node]
		for _, row := range rows.Neighbours(node) {
			first, end := s.span(row)
			for _, partner := range nodes[first:end] {
				sums[partner] = 0
			}
		}
	}
	return total
}

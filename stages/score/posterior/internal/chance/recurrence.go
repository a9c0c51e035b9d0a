package chance

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/random"
)

// mostMeetings bounds the work on one copy. Past it, only some of the nodes are looked at.
const mostMeetings = 5_000_000

// A recurrence is a statistic that is large if the same pairs meet in the same way in cascade after cascade:
//
//	Σ over nodes i and j of (Σ over two cascades that reach both of x·x′) / (Xᵢ Xⱼ)
//
// Here x is the weight of their meeting in a cascade, and X is 1 plus the nearness of all a node's meetings.
// It is Pearson's χ² for the table of pairs, less what one cascade adds alone.
//
// A row is the place of an arrival in the lists of the cascades, and a lag is the difference of two rows.
// A copy of the cascades keeps the rows, and gives them other nodes.
type recurrence struct {
	*data.Cascades
	reach  int32 // the longest lag at which two arrivals meet
	visits int   // the most arrivals of one node that are looked at
	stride int32 // one node in this many is looked at

	cascadeOf []int32   // by row
	nearness  []float64 // at the kth row of a cascade, the nearness of two of its arrivals at lag k
	totals    []float64 // by row: the sum of its nearness to the rest of its cascade
}

func newRecurrence(c *data.Cascades, reach, visits int, nearness func(size, lag int) float64) *recurrence {
	r := &recurrence{Cascades: c, reach: int32(reach), visits: visits}
	meetings := 0
	for cascade := range int32(c.Len()) {
		size := int(c.Start[cascade+1] - c.Start[cascade])
		meetings += size * min(size, 2*reach)
		within := make([]float64, size) // the sum of the nearness up to each lag
		r.nearness = append(r.nearness, 0)
		for lag := 1; lag < size; lag++ {
			r.nearness = append(r.nearness, nearness(size, lag))
			within[lag] = within[lag-1] + nearness(size, lag)
		}
		for k := range size {
			r.cascadeOf = append(r.cascadeOf, cascade)
			r.totals = append(r.totals, within[min(k, reach)]+within[min(size-1-k, reach)])
		}
	}
	r.stride = int32(1 + meetings/mostMeetings)
	return r
}

// of gives the statistic for a node in each row. The weight of a meeting
// is its nearness, times the values of its two rows if there are values.
func (r *recurrence) of(nodes []int32, values []float64) (total float64) {
	weights := make([]float64, r.Nodes.Len())
	for row, node := range nodes {
		weights[node] += r.totals[row]
	}
	for node, sum := range weights {
		weights[node] = 1 / (1 + sum)
	}
	byNode := table.Members(nodes, r.Nodes.Len())
	sums := make([]float64, r.Nodes.Len()) // by partner: Σ x so far
	for node := int32(0); int(node) < len(sums); node += r.stride {
		rows := byNode.Neighbours(node)[:min(byNode.Degree(node), r.visits)]
		own := 0.0
		for _, row := range rows {
			nearness := r.nearness[r.Start[r.cascadeOf[row]]:]
			for other, end := r.around(row); other < end; other++ {
				x := nearness[max(other-row, row-other)]
				if values != nil {
					x *= values[row] * values[other]
				}
				partner := nodes[other]
				own += x * sums[partner] * weights[partner]
				sums[partner] += x
			}
		}
		total += own * weights[node]
		for _, row := range rows {
			first, end := r.around(row)
			for _, partner := range nodes[first:end] {
				sums[partner] = 0
			}
		}
	}
	return total
}

// around gives the rows that are within reach of one.
func (r *recurrence) around(row int32) (first, end int32) {
	cascade := r.cascadeOf[row]
	return max(r.Start[cascade], row-r.reach), min(r.Start[cascade+1], row+r.reach+1)
}

// excess is the number of standard deviations by which a statistic exceeds those of copies. It
// draws them a batch at a time, until it is plain on which side of [Significant] the answer lies.
// If the copies only approximate chance, misfit says by how much they may be off, and is added to their deviation.
func excess(
	ctx context.Context, seen, misfit float64, seed uint64, threads int, ofCopy func(*random.Stream) float64,
) (float64, error) {
	const batch, mostCopies, largest = 8, 64, 1000
	var copies []float64
	for {
		first := len(copies)
		copies = append(copies, make([]float64, batch)...)
		err := parallel.For(ctx, threads, batch, func(_, k int) {
			stream := random.New(random.Split(seed, uint64(first+k)))
			copies[first+k] = ofCopy(&stream)
		})
		mean, deviation := stat.MeanStdDev(copies, nil)
		// Copies may all be alike. What is left of their differences is then rounding.
		rounding := 1e-9 * (1e-9 + math.Abs(mean))
		z := max(-largest, min((seen-mean)/(deviation+rounding+misfit), largest))
		n := float64(len(copies))
		below := z < Significant-7/math.Sqrt(n)
		above := z > Significant+100/n && deviation > rounding
		if err != nil || below || above || n == mostCopies {
			return z, err
		}
	}
}

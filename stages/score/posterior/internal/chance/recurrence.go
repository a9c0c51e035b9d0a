package chance

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/random"
)

// A recurrence is a statistic that is large if the same pairs meet in the same way in cascade after cascade:
//
//	Σ over nodes i and j of (Σ over two cascades that reach both of x·x′) / (Xᵢ Xⱼ)
//
// Here x is the weight of their meeting in a cascade, and X is 1 plus the number of a node's arrivals.
// It is like Pearson's χ² for the table of pairs, less what one cascade adds alone.
//
// A row is the place of an arrival in the lists of the cascades, and a lag is the difference of two rows.
// A copy of the cascades keeps the rows, and gives them other nodes.
type recurrence struct {
	*data.Cascades
	reach    int32 // the longest lag at which two arrivals meet
	arrivals int   // the most arrivals of one node that are looked at
	stride   int32 // one node in this many is looked at

	cascadeOf []int32   // by row
	nearness  []float64 // at the kth row of a cascade, the nearness of two of its arrivals at lag k
}

func (t tester) newRecurrence(c *data.Cascades, reach, arrivals int, nearness func(size, lag int) float64) *recurrence {
	r := &recurrence{Cascades: c, reach: int32(reach), arrivals: arrivals}
	meetings := 0
	for cascade := range int32(c.Len()) {
		size := int(c.Start[cascade+1] - c.Start[cascade])
		meetings += size * min(size, 2*reach)
		for lag := range size {
			r.cascadeOf = append(r.cascadeOf, cascade)
			r.nearness = append(r.nearness, nearness(size, lag))
		}
		r.nearness[c.Start[cascade]] = 0 // no arrival meets itself
	}
	const meetingsEach = 100 // bounds the work, for each arrival that a sample may have
	r.stride = int32(1 + meetings/(meetingsEach*t.size))
	return r
}

// of gives the statistic for a node in each row. The weight of a meeting
// is its nearness, times the values of its two rows if there are values.
func (r *recurrence) of(nodes []int32, values []float64) (total float64) {
	byNode := table.Members(nodes, r.Nodes.Len())
	weights := make([]float64, r.Nodes.Len())
	for node := range weights {
		weights[node] = 1 / float64(1+byNode.Degree(int32(node)))
	}
	sums := make([]float64, r.Nodes.Len()) // by partner: Σ x so far
	for node := int32(0); int(node) < len(sums); node += r.stride {
		rows := byNode.Neighbours(node)[:min(byNode.Degree(node), r.arrivals)]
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
func (t tester) excess(seen, misfit float64, ofCopy func(*random.Stream) float64) float64 {
	const batch, mostCopies, largest = 8, 48, 1000
	var copies []float64
	for {
		first := len(copies)
		copies = append(copies, make([]float64, batch)...)
		err := parallel.For(t.ctx, t.threads, batch, func(_, k int) {
			stream := random.New(uint64(1 + first + k))
			copies[first+k] = ofCopy(&stream)
		})
		mean, deviation := stat.MeanStdDev(copies, nil)
		// Copies may all be alike. What is left of their differences is then rounding.
		rounding := 1e-9 * (1e-9 + math.Abs(mean))
		z := max(-largest, min((seen-mean)/(deviation+rounding+misfit), largest))
		n := float64(len(copies))
		// The more copies there are, the nearer to the line an answer can be plain.
		below := z < Significant-7/math.Sqrt(n)
		above := z > Significant+40/n && deviation > rounding
		if err != nil || below || above || n == mostCopies {
			return z
		}
	}
}

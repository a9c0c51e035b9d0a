package score

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
)

// sums is what the indices need to know of a pair.
type sums struct {
	shared       int32   // the cascades that reach both nodes
	untimed      int32   // those of them that lack either time
	plain        float64 // Σ K over the rest
	weighted     float64 // Σ K/n over the rest
	untimedShare float64 // Σ 1/n over the untimed
}

// totals gives Σ K and Σ K/n. A cascade that lacks either time counts as the
// pair's own mean K over its m timed cascades, smoothed to (Σ K + ½)/(m + 1).
// A signed sum changes sign with the order of the pair, and the better order counts.
func (s sums) totals() (plain, weighted float64) {
	plain = math.Abs(s.plain)
	weighted = math.Abs(s.weighted)
	if s.untimed == 0 {
		return plain, weighted
	}
	mean := (plain + 0.5) / float64(s.shared-s.untimed+1)
	return plain + float64(mean*float64(s.untimed)), weighted + float64(mean*s.untimedShare)
}

// row has the sums of one node with each of its partners.
type row struct {
	node     int32
	partners []int32
	sums     []sums // by node
}

// walker finds the sums one node at a time, by walking the cascades that reach
// it. Its time follows the pairs within cascades, and its memory the arrivals.
type walker struct {
	cascades *data.Cascades
	byNode   *data.Adjacency
	// The arrivals of each cascade in order of node, so that the partners below a node are a prefix.
	node []int32
	time []float64
}

func newWalker(c *data.Cascades) *walker {
	type key struct{}
	return data.Derive(&c.Memo, key{}, func() *walker {
		w := &walker{cascades: c, byNode: c.ByNode(), node: slices.Clone(c.Node), time: make([]float64, len(c.Time))}
		timeOf := make([]float64, c.Nodes.Len())
		for i := range c.Len() {
			nodes, times := c.Arrivals(i)
			for a, node := range nodes {
				timeOf[node] = times[a]
			}
			slices.Sort(w.node[c.Start[i]:c.Start[i+1]])
			for a := c.Start[i]; a < c.Start[i+1]; a++ {
				w.time[a] = timeOf[w.node[a]]
			}
		}
		return w
	})
}

// each visits every node's row, from several threads at once. A row has the
// partners below its node or, for a forward kernel, all of them.
func (w *walker) each(ctx context.Context, k kernel, threads int, visit func(*row)) error {
	c := w.cascades
	work := meetings(c)
	if work > MaxMeetings {
		return fmt.Errorf("nodes share a cascade or a neighbour %d times, and the limit is %d; "+
			"leave out the largest cascades or hubs", work, MaxMeetings)
	}
	if k.forward {
		work *= 2
	}
	const block = 16 // the nodes that a thread takes at a time
	n := c.Nodes.Len()
	hop := Hop(c)
	rows := make([]*row, max(threads, 1))
	var done atomic.Int64 // of the work
	return parallel.For(ctx, threads, (n+block-1)/block, func(worker, b int) {
		if rows[worker] == nil {
			rows[worker] = &row{sums: make([]sums, n)}
		}
		r := rows[worker]
		met := 0
		for i := b * block; i < min((b+1)*block, n); i++ {
			r.reset(int32(i))
			for _, cascade := range w.byNode.Neighbours(r.node) {
				from, to := c.Start[cascade], c.Start[cascade+1]
				r.add(w.node[from:to], w.time[from:to], k, hop)
			}
			visit(r)
			for _, j := range r.partners {
				met += int(r.sums[j].shared)
				r.sums[j] = sums{}
			}
		}
		progress.Report(ctx, float64(done.Add(int64(met)))/float64(max(work, 1)))
	})
}

// reset turns an emptied row into that of another node.
func (r *row) reset(node int32) {
	r.node = node
	r.partners = r.partners[:0]
}

// add counts one cascade.
func (r *row) add(nodes []int32, times []float64, k kernel, hop float64) {
	own, _ := slices.BinarySearch(nodes, r.node)
	share := 1 / float64(len(nodes))
	if k.logarithmic {
		share = 1 / math.Log(float64(len(nodes)))
	}
	perHop := 1 / hop
	start := times[own]
	if !k.forward {
		nodes = nodes[:own]
	}
	for a, j := range nodes {
		if a == own {
			continue
		}
		s := &r.sums[j]
		if s.shared == 0 {
			r.partners = append(r.partners, j)
		}
		s.shared++
		weight := k.at((times[a] - start) * perHop)
		if math.IsNaN(weight) {
			s.untimed++
			s.untimedShare += share
		} else {
			s.plain += weight
			s.weighted += float64(weight * share)
		}
	}
}

// score is the index of a pair whose nodes are in ci and cj cascades.
func (f formula) score(s sums, ci, cj int) float64 {
	plain, weighted := s.totals()
	switch f.base {
	case "jac":
		return plain / float64(ci+cj-int(s.shared))
	case "ra", "aa":
		return weighted
	case "lhn":
		return plain / float64(ci*cj)
	case "salton":
		return plain / math.Sqrt(float64(ci*cj))
	}
	return plain
}

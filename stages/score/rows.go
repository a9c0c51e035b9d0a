package score

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

// sums is what the indices need to know of a pair.
type sums struct {
	shared, untimed int32   // cascades, and those of them that lack either time
	plain, weighted float64 // Σ K and Σ K/n, over the rest
	untimedShare    float64 // Σ 1/n over the untimed
}

// totals gives Σ K and Σ K/n. A cascade that lacks either time counts as the
// pair's own mean K over its m timed cascades, smoothed to (Σ K + ½)/(m + 1).
// A signed sum changes sign with the order of the pair, and the better order counts.
func (s sums) totals() (plain, weighted float64) {
	plain, weighted = math.Abs(s.plain), math.Abs(s.weighted)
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
		w := &walker{c, c.ByNode(), slices.Clone(c.Node), make([]float64, len(c.Time))}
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
	if work := meetings(c); work > MaxMeetings {
		return fmt.Errorf("the cascades hold %d pairs of arrivals, and the limit is %d; leave out the largest cascades, or their late arrivals", work, MaxMeetings)
	}
	hop, rows := Hop(c), make([]*row, max(threads, 1))
	return parallel.For(ctx, threads, c.Nodes.Len(), func(worker, i int) {
		if rows[worker] == nil {
			rows[worker] = &row{sums: make([]sums, c.Nodes.Len())}
		}
		r := rows[worker]
		r.node, r.partners = int32(i), r.partners[:0]
		for _, cascade := range w.byNode.Neighbours(r.node) {
			from, to := c.Start[cascade], c.Start[cascade+1]
			r.add(w.node[from:to], w.time[from:to], k, hop)
		}
		visit(r)
		for _, j := range r.partners {
			r.sums[j] = sums{}
		}
	})
}

// add counts one cascade.
func (r *row) add(nodes []int32, times []float64, k kernel, hop float64) {
	own, _ := slices.BinarySearch(nodes, r.node)
	share, perHop, start := 1/float64(len(nodes)), 1/hop, times[own]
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
		if weight := k.at((times[a] - start) * perHop); math.IsNaN(weight) {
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
	case "ra":
		return weighted
	case "lhn":
		return plain / float64(ci*cj)
	}
	return plain
}

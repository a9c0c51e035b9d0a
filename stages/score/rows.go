package score

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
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
	sums     []sums    // by node
	scores   []float64 // room for one for each partner
}

// incidence lists the arrivals both by node and by cascade. It finds the sums one node at a time, from
// the cascades that reach it. Its time follows the pairs within cascades, and its memory the arrivals.
type incidence struct {
	cascades *data.Cascades
	byNode   *data.Adjacency
	// The arrivals of each cascade in order of node, so that the partners below a node are a prefix.
	node []int32
	time []float64
}

func newIncidence(c *data.Cascades) *incidence {
	type key struct{}
	return data.Derive(&c.Memo, key{}, func() *incidence {
		in := &incidence{cascades: c, byNode: c.ByNode(), node: slices.Clone(c.Node), time: make([]float64, len(c.Time))}
		timeOf := make([]float64, c.Nodes.Len())
		for i := range c.Len() {
			nodes, times := c.Arrivals(i)
			for a, node := range nodes {
				timeOf[node] = times[a]
			}
			slices.Sort(in.node[c.Start[i]:c.Start[i+1]])
			for a := c.Start[i]; a < c.Start[i+1]; a++ {
				in.time[a] = timeOf[in.node[a]]
			}
		}
		return in
	})
}

// eachNode shares the nodes among threads. Each thread makes a function of its own, which visits a node.
func (in *incidence) eachNode(ctx context.Context, threads int, newVisit func() func(node int32)) error {
	if work := meetings(in.cascades); work > MaxMeetings {
		return fmt.Errorf("nodes share a cascade or a neighbour %d times, and the limit is %d; "+
			"leave out the largest cascades or hubs", work, MaxMeetings)
	}
	const block = 16 // the nodes that a thread takes at a time
	n := in.byNode.Len()
	visits := make([]func(int32), max(threads, 1))
	return parallel.For(ctx, threads, (n+block-1)/block, func(worker, b int) {
		if visits[worker] == nil {
			visits[worker] = newVisit()
		}
		end := min((b+1)*block, n)
		for i := b * block; i < end; i++ {
			visits[worker](int32(i))
		}
		// A node's partners are the arrivals below it, so the work grows as the square of the arrivals so far.
		share := float64(in.byNode.Start[end]) / float64(max(len(in.node), 1))
		progress.Report(ctx, share*share)
	})
}

// each visits every node's row, from several threads at once. A row has the
// partners below its node or, for a forward kernel, all of them.
func (in *incidence) each(ctx context.Context, k kernel, threads int, visit func(*row)) error {
	c := in.cascades
	hop := Hop(c)
	return in.eachNode(ctx, threads, func() func(int32) {
		r := &row{sums: make([]sums, c.Nodes.Len())}
		return func(node int32) {
			r.node = node
			r.partners = r.partners[:0]
			for _, cascade := range in.byNode.Neighbours(node) {
				from, to := c.Start[cascade], c.Start[cascade+1]
				r.add(in.node[from:to], in.time[from:to], k, hop)
			}
			visit(r)
			for _, j := range r.partners {
				r.sums[j] = sums{}
			}
		}
	})
}

// eachStatic is [incidence.each] for a static index. That needs no times and one sum for a
// pair, so four times as many partners fit in the processor's cache.
func (in *incidence) eachStatic(
	ctx context.Context, f formula, threads int,
	visit func(node int32, partners []int32, scores []float64),
) error {
	c := in.cascades
	divides := f.base != "cn" && f.base != "ra" && f.base != "aa" // if not, the partners' degrees need not be fetched
	return in.eachNode(ctx, threads, func() func(int32) {
		sum := make([]float64, c.Nodes.Len())
		partners, scores := make([]int32, c.Nodes.Len()), make([]float64, c.Nodes.Len())
		return func(node int32) {
			n := 0
			for _, cascade := range in.byNode.Neighbours(node) {
				nodes := in.node[c.Start[cascade]:c.Start[cascade+1]]
				share := f.share(len(nodes))
				for _, j := range nodes {
					if j == node {
						break
					}
					partners[n] = j
					n += portable.OneIf(sum[j] == 0)
					sum[j] += share
				}
			}
			for p, j := range partners[:n] {
				scores[p], sum[j] = sum[j], 0
				if divides {
					scores[p] /= f.divisor(in.byNode.Degree(node), in.byNode.Degree(j), int(scores[p]))
				}
			}
			visit(node, partners[:n], scores[:n])
		}
	})
}

// add counts one cascade.
func (r *row) add(nodes []int32, times []float64, k kernel, hop float64) {
	own, _ := slices.BinarySearch(nodes, r.node)
	share := 1 / float64(len(nodes))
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

// share is what a static index counts for a cascade of n nodes.
func (f formula) share(n int) float64 {
	switch f.base {
	case "ra":
		return 1 / float64(n)
	case "aa":
		return 1 / math.Log(float64(n))
	}
	return 1
}

// divisor is what an index divides its sum by, for two nodes that are in ci and cj cascades.
func (f formula) divisor(ci, cj, shared int) float64 {
	switch f.base {
	case "jac":
		return float64(ci + cj - shared)
	case "lhn":
		return float64(ci * cj)
	case "salton":
		return math.Sqrt(float64(ci * cj))
	}
	return 1
}

package forecast

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
)

// Longest is the most arrivals of one cascade that are predicted.
const Longest = 200

// Latest finds the cascades to predict from those before them, and returns the first. They are the last 15%
// of the first end cascades, but fewer if those have thousands of arrivals, and more if they have few.
func Latest(c *data.Cascades, end int) (first int) {
	const share, enough, plenty = 0.15, 500, 5000
	arrivals := 0
	for first = end; first > 1 && arrivals < plenty; first-- {
		withinCascades := float64(end-first+1) <= share*float64(end)
		withinArrivals := float64(c.Start[end]-c.Start[first-1]) <= share*float64(c.Start[end])
		if !withinCascades && (arrivals >= enough || !withinArrivals) {
			break
		}
		arrivals += len(Opening(c, first-1))
	}
	return first
}

// Opening is the nodes of a cascade, up to [Longest] of them.
func Opening(c *data.Cascades, cascade int) []int32 {
	nodes, _ := c.Arrivals(cascade)
	return nodes[:min(len(nodes), Longest)]
}

// Head returns the first n cascades.
func Head(c *data.Cascades, n int) *data.Cascades {
	end := c.Start[n]
	return &data.Cascades{
		Nodes: c.Nodes,
		Names: c.Names[:n],
		Start: c.Start[:n+1],
		Node:  c.Node[:end],
		Time:  c.Time[:end],
		Steps: c.Steps,
	}
}

// sources marks the nodes that are in the opening of any cascade from first on.
func sources(c *data.Cascades, first int) []bool {
	marks := make([]bool, c.Nodes.Len())
	for cascade := first; cascade < c.Len(); cascade++ {
		for _, node := range Opening(c, cascade) {
			marks[node] = true
		}
	}
	return marks
}

// A fold is some cascades to predict, with the pairs as the cascades before them describe them.
type fold struct {
	cascades [][]int32
	rows     []row     // by source; empty unless the cascades reach it
	activity []float32 // by node: its share of recent arrivals
}

// newFold predicts the cascades from first on.
func newFold(ctx context.Context, c *data.Cascades, first, threads int) (*fold, error) {
	const unseen = 0.3 // the activity of a node before its first cascade
	l := &fold{rows: make([]row, c.Nodes.Len()), activity: make([]float32, c.Nodes.Len())}
	for cascade := first; cascade < c.Len(); cascade++ {
		if nodes := Opening(c, cascade); len(nodes) > 1 {
			l.cascades = append(l.cascades, nodes)
		}
	}
	h := newHistory(Head(c, first))
	total := 0.0
	for node := range l.activity {
		total += float64(h.traits[node].recent + unseen)
	}
	for node := range l.activity {
		l.activity[node] = (h.traits[node].recent + unseen) / float32(total)
	}
	return l, h.eachRow(ctx, sources(c, first), threads, func(source int32, r *row) {
		l.rows[source] = row{slices.Clone(r.targets), slices.Clone(r.pairs)}
	})
}

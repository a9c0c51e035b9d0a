// Package forecast predicts who comes next in a cascade, from lagged counts:
// how often, how closely and how lately one node has followed another.
//
// It models only the order of the arrivals. A lag is the number of places between
// two of them, so it is 1 for neighbours. The nodes j that are still waiting are ranked by
//
//	Σ rate(i, j)/lag(i)
//
// over the last 50 nodes i that were reached. A rate is a weighted sum of nine counts (counts.go). The
// weights are tuned (tune.go) so that the earlier cascades best predict the latest ones (validation.go).
//
// Cascades must be in the order in which they began, with equal times in a random order. Start reading at [Tune].
package forecast

import (
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
)

// A Model turns the counts of a pair into its rate:
//
//	rate(i, j) = (Σ weight × count) × activity(j)^power
//
// A node's activity is 1 plus the number of cascades that reach it.
type Model struct {
	weights counts
	power   float64
}

// Rates gives the likely pairs their rates, up to a common factor.
func (m Model) Rates(ctx context.Context, c *data.Cascades, threads int) (data.Links, error) {
	pairs, err := countPairs(ctx, c, nil, m.weights, threads)
	return m.rate(c, pairs), err
}

// rate lists the pairs of each source with their rates.
func (m Model) rate(c *data.Cascades, pairs [][]pair) (rates data.Links) {
	factors := m.factors(c)
	for source := range pairs {
		for k := range pairs[source] {
			p := &pairs[source][k]
			rates.Append(int32(source), p.target, float64(p.counts.dot(&m.weights)*factors[p.target]))
		}
	}
	return rates
}

// factors gives activity^power for each node.
func (m Model) factors(c *data.Cascades) []float32 {
	factors := make([]float32, c.Nodes.Len())
	byNode := c.ByNode()
	for node := range factors {
		factors[node] = float32(portable.Exp(m.power * math.Log1p(float64(byNode.Degree(int32(node))))))
	}
	return factors
}

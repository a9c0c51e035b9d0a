package posterior

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/score/posterior/internal/forecast"
)

// findUneven takes the forecast's rates, and scales them to cause the share of arrivals that
// links explain. A link's probability is then the chance that it would carry at least one
// cascade, among as many as there are: 1 − exp(−the arrivals that it is expected to cause).
func (r *Result) findUneven(ctx context.Context, c *data.Cascades, explained float64, o Options) error {
	pairs, err := forecast.Rates(ctx, c, random.Split(o.Seed, 3), o.Threads)
	if err != nil {
		return err
	}
	byNode := c.ByNode()
	total := 0.0
	for k, source := range pairs.From {
		pairs.Weights[k] *= float64(byNode.Degree(source))
		total += pairs.Weights[k]
	}
	if !o.Directed {
		pairs = bothWays(c.Nodes.Len(), pairs)
	}
	followers := 0
	for cascade := range c.Len() {
		followers += max(0, int(c.Start[cascade+1]-c.Start[cascade])-1)
	}
	rates := make([]float64, pairs.Len())
	for k, weight := range pairs.Weights {
		caused := weight / total * explained * float64(followers)
		chances := byNode.Degree(pairs.From[k])
		if !o.Directed {
			chances += byNode.Degree(pairs.To[k])
		}
		rates[k] = caused / float64(chances)
		pairs.Weights[k] = 1 - portable.Exp(-caused)
	}
	r.Scores.Pairs = pairs
	r.Scores.Rates = rates
	r.Uneven = true
	r.Outside = 1 - explained
	return nil
}

// bothWays lists each pair once, with the sum of its weights in the two directions.
func bothWays(nodes int, pairs data.Links) (merged data.Links) {
	around := data.NewAdjacency(nodes, pairs, true)
	place := slices.Repeat([]int{-1}, nodes) // where in merged the last pair to each node is
	for from := range int32(nodes) {
		first := merged.Len()
		for e := around.Start[from]; e < around.Start[from+1]; e++ {
			to := around.To[e]
			switch {
			case to < from:
			case place[to] >= first:
				merged.Weights[place[to]] += around.Weights[e]
			default:
				place[to] = merged.Len()
				merged.Append(from, to, around.Weights[e])
			}
		}
	}
	return merged
}

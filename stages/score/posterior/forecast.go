package posterior

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/score/posterior/internal/forecast"
)

// findForecast takes the forecast's rates, and scales them to account for all the arrivals but the first of
// each cascade. A pair's score is the number of those that it accounts for.
func (r *Result) findForecast(ctx context.Context, c *data.Cascades, model forecast.Model, o Options) error {
	pairs, err := model.Rates(ctx, c, o.Threads)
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
	followers := float64(len(c.Node) - c.Len())
	rates := make([]float64, pairs.Len())
	for k := range pairs.Weights {
		pairs.Weights[k] *= followers / total
		chances := byNode.Degree(pairs.From[k])
		if !o.Directed {
			chances += byNode.Degree(pairs.To[k])
		}
		rates[k] = pairs.Weights[k] / float64(chances)
	}
	r.Method = Forecast
	r.Scores.Pairs = pairs
	r.Scores.Rates = rates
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

package evaluate

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/centrality"
	"github.com/reweave/reweave/stages/internal/graphs"
)

func measureNetwork(_ *stages.Env, _ Params, in inputs) (*data.Table, error) {
	g := graphs.ViewOf(in.Network)
	weights := append(graphs.Weights(g.Links), 0) // so that there is a heaviest
	links := float64(g.Links.Len())
	meanDegree := links / float64(max(g.Len(), 1))
	if !g.Directed {
		meanDegree *= 2
	}
	return oneRow(float64(g.Len()), links, meanDegree, graphs.Sum(weights), slices.Max(weights)), nil
}

// perDegree counts out-degrees in a directed network, and both sets of a two-mode one.
func perDegree(_ *stages.Env, _ Params, in inputs) (*data.Table, error) {
	return distribution(centrality.OutDegree(in.Network)), nil
}

// distribution has a row for each value that occurs, in order, with its count and its share.
func distribution[T int32 | float64](values []T) *data.Table {
	var distinct data.Column
	counts, shares := data.Column{Tally: true}, data.Column{Tally: true}
	for value, count := range tally(values) {
		if count > 0 {
			distinct.Numbers = append(distinct.Numbers, float64(value))
			counts.Numbers = append(counts.Numbers, float64(count))
			shares.Numbers = append(shares.Numbers, float64(count)/float64(len(values)))
		}
	}
	return table.New(distinct, counts, shares)
}

// tally counts how often each of 0, 1, 2, … occurs.
func tally[T int32 | float64](values []T) []int32 {
	if len(values) == 0 {
		return nil
	}
	counts := make([]int32, int(slices.Max(values))+1)
	for _, value := range values {
		counts[int(value)]++
	}
	return counts
}

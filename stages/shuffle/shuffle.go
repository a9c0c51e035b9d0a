// Package shuffle makes a random copy of a network or of cascades, to show what a
// method finds where there is nothing to find. Start with [Network].
//
// Every copy keeps its nodes as they are, with their attributes.
package shuffle

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Network keeps each node's degree, and in a directed network its in-degree and out-degree.
// The weights are dealt out again, so that each node keeps its strength as nearly as may be.
// In a directed network the out-strengths are exact.
func Network(ctx context.Context, network *data.Network, seed uint64) (*data.Network, error) {
	links, err := rewire(ctx, network, seed)
	return &data.Network{Nodes: network.Nodes, Links: links, Directed: network.Directed, Known: network.Known}, err
}

// TwoMode keeps the degrees of both sets. It keeps the strengths of the first set, and nearly those of the second.
func TwoMode(ctx context.Context, network *data.TwoMode, seed uint64) (*data.TwoMode, error) {
	links, err := rewire(ctx, network, seed)
	return &data.TwoMode{First: network.First, Second: network.Second, Links: links}, err
}

// rewire shuffles the links, and then their weights.
func rewire(ctx context.Context, network data.Graph, seed uint64) (data.Links, error) {
	stream := random.New(seed)
	g := graphs.ViewOf(network)
	links := swapEnds(ctx, g, &stream)
	links.Weights = dealWeights(ctx, g, links, &stream)
	return links, ctx.Err()
}

// Cascades keeps each cascade's size and times, and the number of cascades that
// reach each node. Who shares a cascade with whom, and who comes first, is random.
func Cascades(ctx context.Context, c *data.Cascades, seed uint64) (*data.Cascades, error) {
	arrivals := data.Links{From: make([]int32, len(c.Node)), To: c.Node}
	for i := range int32(c.Len()) {
		for a := c.Start[i]; a < c.Start[i+1]; a++ {
			arrivals.From[a] = i
		}
	}
	stream := random.New(seed)
	arrivals = swapEnds(ctx, graphs.View{Links: arrivals, TwoMode: true}, &stream)
	// No swap moves a node that is in every cascade, so the times are dealt out again.
	for i := range c.Len() {
		random.Shuffle(&stream, arrivals.To[c.Start[i]:c.Start[i+1]])
	}
	return &data.Cascades{
		Nodes: c.Nodes, Names: c.Names, Start: c.Start, Node: arrivals.To, Time: c.Time, Steps: c.Steps,
	}, ctx.Err()
}

// maxTotal bounds the sum of the counts, each unit of which takes four bytes.
const maxTotal = 250_000_000

// ErrNotCounts is the error of [Counts] for a weight that is negative or not whole.
var ErrNotCounts = errors.New("the weights are not counts")

// Counts takes whole weights as counts of visits, and keeps each node's total.
// It deals the visits out again at random, which draws tables with the same
// probabilities as Patefield's algorithm (1981). Time and memory follow the total.
func Counts(network *data.TwoMode, seed uint64) (*data.TwoMode, error) {
	if slices.ContainsFunc(network.Links.Weights, func(w float64) bool { return w < 0 || w != math.Trunc(w) }) {
		return nil, ErrNotCounts
	}
	totals := graphs.ViewOf(network).Strengths(true, true)[:network.First.Len()]
	total := graphs.Sum(totals)
	if total > maxTotal {
		return nil, fmt.Errorf("the weights add up to %.0f, over the limit of %d for counts; use `keep: degrees`",
			total, maxTotal)
	}
	visits := make([]int32, 0, int(total)) // each one's node of the second set
	for e, j := range network.Links.To {
		for range int(network.Links.Weight(e)) {
			visits = append(visits, j)
		}
	}
	stream := random.New(seed)
	random.Shuffle(&stream, visits)
	var links data.Links
	count := make([]float64, network.Second.Len())
	for i, total := range totals {
		first := links.Len()
		for _, j := range visits[:int(total)] {
			if count[j] == 0 {
				links.Append(int32(i), j, 0)
			}
			count[j]++
		}
		for e, j := range links.To[first:] {
			links.Weights[first+e], count[j] = count[j], 0
		}
		visits = visits[int(total):]
	}
	return &data.TwoMode{First: network.First, Second: network.Second, Links: links}, nil
}

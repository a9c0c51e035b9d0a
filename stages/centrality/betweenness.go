package centrality

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Sample asks for an estimate from some random sources, whose sum is scaled up to all.
// Without any sources the answer is exact.
type Sample struct {
	Sources int
	Seed    uint64
}

// maxWork bounds the sources times the links, which the time follows.
const maxWork = 1e12

// ErrTooLarge is wrapped by the error for a betweenness that would take hours.
var ErrTooLarge = errors.New("the network is too large for betweenness")

// Betweenness counts the shortest paths that pass through each node (Freeman, 1977):
//
//	b_v = Σ σ_st(v)/σ_st
//
// Of the σ_st shortest paths from s to t, σ_st(v) pass through v. The sum is over
// the pairs of other nodes, in both orders if the network is directed. A path's
// length is its number of links, since weights are strengths and not distances.
func Betweenness(ctx context.Context, graph data.Graph, sample Sample, threads int) ([]float64, error) {
	g := graphs.ViewOf(graph).Unweighted()
	out := data.NewAdjacency(g.Len(), g.Flat(), !g.Directed)
	in := out
	if g.Directed {
		in = data.NewAdjacency(g.Len(), g.Links.Reversed(), false)
	}
	sources := table.Range(0, g.Len())
	if sample.Sources > 0 && sample.Sources < len(sources) {
		random.Shuffle(new(random.New(sample.Seed)), sources)
		sources = sources[:sample.Sources]
	}
	if float64(len(sources))*float64(g.Links.Len()) > maxWork {
		return nil, fmt.Errorf("%w: %d sources times %d links is over the limit of %g",
			ErrTooLarge, len(sources), g.Links.Len(), maxWork)
	}
	scale := float64(g.Len()) / float64(len(sources))
	if !g.Directed {
		scale /= 2 // each pair is met from both its ends
	}

	// Sources go in batches, whose sums are added in order, so that threads cannot change the rounding.
	batches := slices.Collect(slices.Chunk(sources, 32))
	betweenness := make([]float64, g.Len())
	searches := make([]*search, max(threads, 1))
	work := func(worker, b int) {
		if searches[worker] == nil {
			searches[worker] = newSearch(out, in)
		}
		for _, source := range batches[b] {
			if ctx.Err() == nil {
				searches[worker].from(source)
			}
		}
	}
	collect := func(worker, b int) {
		for i, sum := range searches[worker].sums {
			betweenness[i] += float64(scale * sum)
		}
		clear(searches[worker].sums)
		progress.Report(ctx, float64(b+1)/float64(len(batches)))
	}
	err := parallel.InOrder(ctx, threads, len(batches), work, collect)
	if !(graphs.Sum(betweenness) < math.Inf(1)) {
		return nil, fmt.Errorf("%w: two nodes have more than 1e308 shortest paths", ErrTooLarge)
	}
	return betweenness, err
}

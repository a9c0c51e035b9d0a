package centrality

import (
	"context"
	"errors"
	"fmt"
	"math"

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
	trunk, betweenness := prune(g)
	sources := table.Range(0, len(trunk.node))
	if sample.Sources > 0 && sample.Sources < len(sources) {
		stream := random.New(sample.Seed)
		random.Shuffle(&stream, sources)
		sources = sources[:sample.Sources]
	}
	if float64(len(sources))*float64(trunk.links) > maxWork {
		return nil, fmt.Errorf("%w: %d sources times %d links is over the limit of %g",
			ErrTooLarge, len(sources), trunk.links, float64(maxWork))
	}
	sums, err := trunk.sumDependencies(ctx, sources, threads)
	if err != nil {
		return nil, err
	}
	scale := float64(len(trunk.node)) / float64(len(sources))
	if !g.Directed {
		scale /= 2 // each pair was met from both its ends
	}
	for i, sum := range sums {
		if math.IsNaN(sum) || math.IsInf(sum, 0) {
			return nil, fmt.Errorf("%w: two nodes have more than 1e308 shortest paths", ErrTooLarge)
		}
		betweenness[trunk.node[i]] += float64(scale * sum)
	}
	return betweenness, nil
}

// trunk is what is left of a network without the trees that hang from it.
// Its nodes are numbered breadth first, so that neighbours lie close in memory.
type trunk struct {
	node    []int32   // each node's number in the network
	mass    []float64 // the nodes that it stands for: itself and its trees
	out, in *data.Adjacency
	links   int
}

// prune cuts the trees off an undirected network, as Baglioni, Geraci, Pellegrini
// and Lastres (2012) do. It also gives each node's betweenness from the paths
// that start in its trees, which need no search.
func prune(g graphs.View) (trunk, []float64) {
	adjacency := g.Neighbours()
	order, componentSize := breadthFirst(adjacency)
	betweenness := make([]float64, g.Len())
	mass := make([]float64, g.Len())
	degree := make([]int, g.Len())
	var leaves []int32
	for i := range int32(g.Len()) {
		mass[i] = 1
		degree[i] = adjacency.Degree(i)
		if degree[i] == 1 && !g.Directed {
			leaves = append(leaves, i)
		}
	}
	for next := 0; next < len(leaves); next++ {
		leaf := leaves[next]
		degree[leaf] = 0
		for _, parent := range adjacency.Neighbours(leaf) {
			if degree[parent] == 0 {
				continue
			}
			betweenness[parent] += mass[leaf] * (mass[parent] - 1) // between this tree and the earlier ones
			mass[parent] += mass[leaf]
			degree[parent]--
			if degree[parent] == 1 {
				leaves = append(leaves, parent)
			}
		}
	}

	var t trunk
	number := make([]int32, g.Len())
	for _, i := range order {
		betweenness[i] += (mass[i] - 1) * (componentSize[i] - mass[i]) // between its trees and the rest
		if degree[i] > 0 {
			number[i] = int32(len(t.node))
			t.node = append(t.node, i)
			t.mass = append(t.mass, mass[i])
		}
	}
	links := g.Filter(func(e int32) bool {
		return degree[g.Links.From[e]] > 0 && degree[g.Offset()+int(g.Links.To[e])] > 0
	}).Flat()
	links.From = graphs.Pick(number, links.From)
	links.To = graphs.Pick(number, links.To)
	t.links = links.Len()
	t.out = data.NewAdjacency(len(t.node), links, !g.Directed)
	t.in = t.out
	if g.Directed {
		t.in = data.NewAdjacency(len(t.node), links.Reversed(), false)
	}
	return t, betweenness
}

// breadthFirst lists the nodes component by component, and gives the size of each one's component.
func breadthFirst(adjacency *data.Adjacency) (order []int32, componentSize []float64) {
	componentSize = make([]float64, adjacency.Len())
	seen := make([]bool, adjacency.Len())
	for root := range int32(adjacency.Len()) {
		if seen[root] {
			continue
		}
		first := len(order)
		seen[root] = true
		order = append(order, root)
		for next := first; next < len(order); next++ {
			for _, j := range adjacency.Neighbours(order[next]) {
				if !seen[j] {
					seen[j] = true
					order = append(order, j)
				}
			}
		}
		for _, i := range order[first:] {
			componentSize[i] = float64(len(order) - first)
		}
	}
	return order, componentSize
}

// sumDependencies searches from each source. Sources go in batches, whose
// sums are added in order, so that threads cannot change the rounding.
func (t *trunk) sumDependencies(ctx context.Context, sources []int32, threads int) ([]float64, error) {
	const batch = 32
	batches := (len(sources) + batch - 1) / batch
	sums := make([]float64, len(t.node))
	searches := make([]*search, max(threads, 1))
	work := func(worker, b int) {
		if searches[worker] == nil {
			searches[worker] = newSearch(t)
		}
		for _, source := range sources[b*batch : min((b+1)*batch, len(sources))] {
			if ctx.Err() == nil {
				searches[worker].from(source)
			}
		}
	}
	collect := func(worker, b int) {
		for i, sum := range searches[worker].sums {
			sums[i] += sum
		}
		clear(searches[worker].sums)
		progress.Report(ctx, float64(b+1)/float64(batches))
	}
	return sums, parallel.InOrder(ctx, threads, batches, work, collect)
}

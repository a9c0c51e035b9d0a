// Package bulk is Leiden for networks that outgrow the processor's cache. There
// the time goes in waiting for memory, so it keeps 8 bytes for a module where
// package multilevel, which also serves Infomap, keeps 64. It shares each step
// among threads in a way that does not change the answer. Start with [Leiden].
package bulk

import (
	"context"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/cluster/internal/multilevel"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// FewestNodes is the size from which this package is the quicker.
const FewestNodes = 1 << 17

// Leiden maximises the modularity of [multilevel.Louvain] as Traag, Waltman and
// van Eck (2019) do. It returns each node's module, which is connected, and the
// modularity. There must be a link, and weights must be positive and finite.
func Leiden(
	ctx context.Context, network *data.Network, resolution float64, trials multilevel.Trials,
) (best []int32, highest float64, err error) {
	const mostAtOnce = 4 // each trial takes memory
	base := newGraph(network, resolution)
	atOnce := min(max(trials.Threads, 1), trials.Count, mostAtOnce)
	found := make([][]int32, atOnce)
	modularity := make([]float64, atOnce)
	highest = math.Inf(-1)
	err = parallel.InOrder(ctx, atOnce, trials.Count, func(worker, i int) {
		s := &search{
			ctx:     trials.Listen(ctx, i, atOnce),
			random:  random.New(random.Split(trials.Seed, uint64(i))),
			tallies: newTallies(max(trials.Threads/atOnce, 1), base.nodes()),
		}
		found[worker] = s.trial(base)
		modularity[worker] = graphs.Modularity(network, found[worker], resolution)
	}, func(worker, _ int) {
		if modularity[worker] > highest {
			best = found[worker]
			highest = modularity[worker]
		}
	})
	return best, highest, err
}

// A search is one trial.
type search struct {
	ctx     context.Context
	random  random.Stream
	tallies []tally // one for each thread
}

// worthwhile is the gain in modularity, from moving single nodes, that calls for another climb.
const worthwhile = 0.001

// trial climbs, moves single nodes again, and repeats while that is worthwhile.
func (s *search) trial(base *graph) []int32 {
	module := table.Range(0, base.nodes())
	s.moveNodes(base, module)
	done := 0.0
	for gain := math.Inf(1); gain > worthwhile && s.ctx.Err() == nil; {
		done += (1 - done) * 0.4 // the end is not known, so this only nears 1
		progress.Report(s.ctx, done)
		module = s.climb(base, module)
		gain = s.moveNodes(base, module)
	}
	progress.Report(s.ctx, 1)
	return base.pieces(module)
}

// climb improves the modules of a graph whose single nodes have been moved. It
// merges connected parts of them into the nodes of a smaller graph, moves those,
// and goes on from there.
func (s *search) climb(g *graph, module []int32) []int32 {
	modules := compact(module)
	if modules == g.nodes() || s.ctx.Err() != nil {
		return module
	}
	part := s.refine(g, module, modules)
	parts := compact(part)
	if parts > g.nodes()*9/10 { // so few merged that whole modules must
		part = module
		parts = modules
	}
	smaller := s.merge(g, part, parts)
	above := make([]int32, parts)
	for v, p := range part {
		above[p] = module[v]
	}
	s.moveNodes(smaller, above)
	above = s.climb(smaller, above)
	for v, p := range part {
		module[v] = above[p]
	}
	return module
}

// chunks is how many pieces a step is cut into, so that the threads end together.
const chunks = 256

// inChunks shares the positions below n among the threads, so many at a time.
func (s *search) inChunks(n, size int, do func(t *tally, first, end int)) {
	// A search that is cancelled finishes its step, and so stays sound.
	_ = parallel.For(context.Background(), len(s.tallies), (n+size-1)/size, func(worker, i int) {
		do(&s.tallies[worker], i*size, min((i+1)*size, n))
	})
}

// compact numbers the labels in use from 0, and counts them.
func compact(labels []int32) (count int) {
	number := make([]int32, len(labels)) // from 1
	for v, label := range labels {
		if number[label] == 0 {
			count++
			number[label] = int32(count)
		}
		labels[v] = number[label] - 1
	}
	return count
}

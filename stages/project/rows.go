package project

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
)

// projector computes the result a row at a time. A row is the links of one node.
type projector struct {
	Params
	method
	kernel kernel
	own    []float64     // what the method needs to know of each node; see [method.weigh]
	test   *backboneTest // or nil
}

// workspace is the memory of one thread, with the links of its last block of rows.
type workspace struct {
	sums, shared accumulator
	links        data.Links
	pValues      []float64
}

// pairsPerBlock is about how much work a thread takes at a time.
const pairsPerBlock = 1 << 15

// run lists the links and, for a backbone, their p-values. Threads share the blocks of rows.
func (p *projector) run(ctx context.Context, size estimate, threads int) (*data.Network, error) {
	nodes := p.kernel.events.Len()
	blocks := 1 + size.pairs/pairsPerBlock
	spaces := make([]workspace, threads)
	compute := func(worker, b int) {
		w := &spaces[worker]
		w.links = data.Links{From: w.links.From[:0], To: w.links.To[:0], Weights: w.links.Weights[:0]}
		w.pValues = w.pValues[:0]
		for i := b * nodes / blocks; i < (b+1)*nodes/blocks; i++ {
			if i%warmRows == 0 && w.sums.sum != nil {
				p.warm(i, w.sums.sum)
			}
			p.addRow(int32(i), w)
		}
	}

	// Room that is never written takes no memory, whereas a list that grows is copied.
	room := min(size.most, p.MaxLinks, defaultMaxLinks)
	from, to, weights := make([]int32, 0, room), make([]int32, 0, room), make([]float64, 0, room)
	var pValues []float64
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	collect := func(worker, b int) {
		w := &spaces[worker]
		if len(from)+w.links.Len() > p.MaxLinks {
			stop(size.tooLarge)
			return
		}
		from = append(from, w.links.From...)
		to = append(to, w.links.To...)
		weights = append(weights, w.links.Weights...)
		pValues = append(pValues, w.pValues...)
		progress.Report(ctx, float64(b+1)/float64(blocks))
	}
	if parallel.InOrder(ctx, threads, blocks, compute, collect) != nil {
		return nil, context.Cause(ctx)
	}
	if p.ignoresWeights { // they were for min_weight alone
		weights = nil
	}
	links := data.Links{From: trim(from), To: trim(to), Weights: trim(weights)}
	return &data.Network{Links: links, PValues: pValues, Directed: p.directed}, nil
}

// trim lets go of a list's room if most of it went unused.
func trim[T any](list []T) []T {
	if len(list) < cap(list)/2 {
		return slices.Clone(list)
	}
	return slices.Clip(list)
}

// keepsAll reports whether every pair that shares an event gets a link. A user's own φ may be 0.
func (p *projector) keepsAll() bool { return p.MinWeight == 0 && p.Backbone == "none" && p.Phi == "" }

// addRow adds the links of node i to a workspace.
func (p *projector) addRow(i int32, w *workspace) {
	to := p.kernel.add(i, p.directed, &w.sums)
	first := w.links.Len()
	weights, sum, own, weigh := w.links.Weights, w.sums.sum, p.own, p.weigh
	for _, j := range to {
		weights = append(weights, weigh(sum[j], own[i], own[j]))
		sum[j] = 0
	}
	if !p.keepsAll() {
		to = to[:p.filter(i, to, weights[first:], w)]
	}
	from := w.links.From
	for range to {
		from = append(from, i)
	}
	w.links = data.Links{From: from, To: append(w.links.To, to...), Weights: weights[:len(from)]}
}

// filter moves the links of node i that stay to the front of its row, and counts them.
func (p *projector) filter(i int32, to []int32, weights []float64, w *workspace) (kept int) {
	if p.test != nil {
		defer w.shared.clear(p.test.counter.add(i, p.directed, &w.shared))
	}
	for e, j := range to {
		keep := weights[e] >= p.MinWeight && weights[e] > 0
		if keep && p.test != nil {
			w.pValues, keep = p.test.appendPValue(w.pValues, i, j, int32(w.shared.sum[j]))
		}
		if keep {
			to[kept], weights[kept] = j, weights[e]
			kept++
		}
	}
	return kept
}

// warmRows is how many rows to read ahead.
const warmRows = 64

// warm reads what the rows from first on will need of the next and the last member of their events.
// Among many small events a row waits for one cache miss after another, whereas the misses of this loop
// overlap. Its result only keeps the compiler from dropping the reads.
//
//go:noinline
func (p *projector) warm(first int, sums []float64) (read float64) {
	start, members := p.kernel.events.Start, p.kernel.members.To
	for _, s := range p.kernel.memberships[start[first]:start[min(first+warmRows, len(sums))]] {
		next, last := members[min(s.own+1, s.end-1)], members[s.end-1]
		read += sums[next] + p.own[next] + (sums[last] + p.own[last])
	}
	return read
}

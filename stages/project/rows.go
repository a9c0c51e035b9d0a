package project

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/progress"
)

// projector computes the result a row at a time: a row is the links of one
// node. It first sets aside room for each block of rows, so that threads write
// to one allocation, and a refusal costs no memory.
type projector struct {
	weighting
	backbone          *backboneTest // or nil
	minWeight         float64
	filters           bool // some pairs that share an event may get no link
	maxLinks, threads int
	spaces            []workspace
}

var errTooLarge = errors.New("too many links")

// workspace is the memory of one thread.
type workspace struct {
	sums, shared accumulator
	weights      []float64
	filled       int // the links that it has written
}

// block is the rows first:end, which have room for their links from start on.
type block struct {
	first, end        int32
	start, room, used int
}

func (p *projector) run(ctx context.Context) (data.Links, error) {
	blocks := p.prepare()
	// A bound from the degrees saves computing each row twice, if it is low enough.
	room := p.maxLinks + 1
	if !p.filters {
		room = p.reserve(progress.Part(ctx, 0, 0), blocks, func(i int32, _ *workspace) int { return p.kernel.bound(i) })
	}
	if room > min(p.maxLinks, defaultMaxLinks) {
		room = p.reserve(progress.Part(ctx, 0, 0.5), blocks, p.count)
		ctx = progress.Part(ctx, 0.5, 1)
	}
	if room > p.maxLinks {
		return data.Links{}, errTooLarge
	}
	links := data.Links{From: make([]int32, room), To: make([]int32, room)}
	if !p.unit {
		links.Weights = make([]float64, room)
	}
	err := p.each(ctx, blocks, func(b *block, space *workspace) { p.fill(b, links, space) })
	if err != nil {
		return data.Links{}, err
	}
	err = parallel.For(ctx, p.threads, 2, func(_, half int) {
		if half == 0 {
			links.From = pack(links.From, blocks)
			links.To = pack(links.To, blocks)
		} else {
			links.Weights = pack(links.Weights, blocks)
		}
	})
	return links, err
}

// prepare makes the workspaces, and divides the rows into blocks.
func (p *projector) prepare() []block {
	const rows = 64
	nodes := p.kernel.events.Len()
	p.spaces = make([]workspace, p.threads)
	for i := range p.spaces {
		p.spaces[i] = workspace{sums: newAccumulator(nodes), weights: make([]float64, nodes)}
		if p.backbone != nil {
			p.spaces[i].shared = newAccumulator(nodes)
		}
	}
	var blocks []block
	for first := 0; first < nodes; first += rows {
		blocks = append(blocks, block{first: int32(first), end: int32(min(first+rows, nodes))})
	}
	return blocks
}

// each visits the blocks from several threads.
func (p *projector) each(ctx context.Context, blocks []block, visit func(*block, *workspace)) error {
	return parallel.For(ctx, p.threads, len(blocks), func(worker, b int) {
		visit(&blocks[b], &p.spaces[worker])
		progress.Report(ctx, float64(b+1)/float64(len(blocks)))
	})
}

// reserve gives each block the room that its rows need, and returns the total. It stops once that is over the limit.
func (p *projector) reserve(ctx context.Context, blocks []block, length func(int32, *workspace) int) int {
	var total atomic.Int64
	// If ctx ends, the next pass reports it.
	_ = p.each(ctx, blocks, func(b *block, space *workspace) {
		b.room = 0
		for i := b.first; i < b.end && int(total.Load())+b.room <= p.maxLinks; i++ {
			b.room += length(i, space)
		}
		total.Add(int64(b.room))
	})
	for b := 1; b < len(blocks); b++ {
		blocks[b].start = blocks[b-1].start + blocks[b-1].room
	}
	return int(total.Load())
}

// fill writes a block's links. With one thread the blocks come in order, so they need leave no gaps.
func (p *projector) fill(b *block, links data.Links, space *workspace) {
	if p.threads == 1 {
		b.start = space.filled
	}
	for i := b.first; i < b.end && b.used < b.room; i++ {
		to, weights := p.row(i, space)
		at := b.start + b.used
		for e := range to {
			links.From[at+e] = i
		}
		copy(links.To[at:], to)
		if !p.unit {
			copy(links.Weights[at:], weights)
		}
		b.used += len(to)
	}
	space.filled += b.used
}

// pack closes the gaps between blocks, and lets go of the room if most of it went unused.
func pack[T any](column []T, blocks []block) []T {
	if column == nil {
		return nil
	}
	size := 0
	for _, b := range blocks {
		size += copy(column[size:], column[b.start:b.start+b.used])
	}
	if size < len(column)/2 {
		return slices.Clone(column[:size])
	}
	return column[:size:size]
}

// count is the length of row i.
func (p *projector) count(i int32, space *workspace) int {
	if p.filters {
		to, _ := p.row(i, space)
		return len(to)
	}
	to := p.kernel.add(i, space.sums)
	space.sums.clear(to)
	return len(to)
}

// row gives the links of node i, which last until the workspace is used again.
func (p *projector) row(i int32, space *workspace) ([]int32, []float64) {
	to := p.kernel.add(i, space.sums)
	weights := space.weights[:len(to)]
	for e, j := range to {
		weights[e] = space.sums.sum[j]
		space.sums.sum[j] = 0
	}
	p.normalise(i, to, weights)
	if !p.filters {
		return to, weights
	}
	if p.backbone != nil {
		p.backbone.erase(i, to, weights, p.kernel.whole, space.shared)
	}
	kept := 0
	for e, weight := range weights {
		if weight >= p.minWeight && weight > 0 {
			to[kept] = to[e]
			weights[kept] = weight
			kept++
		}
	}
	return to[:kept], weights[:kept]
}

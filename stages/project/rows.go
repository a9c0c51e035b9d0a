package project

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

// projector computes the result a row at a time: a row is the links of one
// node. It first sets aside room for each block of rows, so that threads write
// to one allocation, and a refusal costs no memory.
type projector struct {
	weighting
	backbone          *backbone // or nil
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
}

// block is the rows first:end, which have room for their links from start on.
type block struct {
	first, end        int32
	start, room, used int
}

func (p *projector) run(ctx context.Context) (data.Links, error) {
	nodes := p.kernel.events.Len()
	p.spaces = make([]workspace, p.threads)
	for i := range p.spaces {
		p.spaces[i] = workspace{sums: newAccumulator(nodes), weights: make([]float64, nodes)}
		if p.backbone != nil {
			p.spaces[i].shared = newAccumulator(nodes)
		}
	}
	rows := 64
	if p.threads == 1 {
		rows = nodes // one block leaves no gaps to close
	}
	var blocks []block
	for first := 0; first < nodes; first += rows {
		blocks = append(blocks, block{first: int32(first), end: int32(min(first+rows, nodes))})
	}

	// A bound from the degrees saves computing each row twice, if it is low enough.
	room := p.maxLinks + 1
	if !p.filters {
		room = p.reserve(ctx, blocks, func(i int32, _ *workspace) int { return p.kernel.bound(i) })
	}
	if room > min(p.maxLinks, defaultMaxLinks) {
		room = p.reserve(ctx, blocks, p.count)
	}
	if room > p.maxLinks {
		return data.Links{}, errTooLarge
	}
	links := data.Links{From: make([]int32, room), To: make([]int32, room)}
	if !p.unit {
		links.Weights = make([]float64, room)
	}
	err := parallel.For(ctx, p.threads, len(blocks), func(worker, b int) { p.fill(ctx, &blocks[b], links, &p.spaces[worker]) })
	if err != nil {
		return data.Links{}, err
	}
	return data.Links{From: pack(links.From, blocks), To: pack(links.To, blocks), Weights: pack(links.Weights, blocks)}, nil
}

// reserve gives each block the room that its rows need, and returns the total. It stops once that is over the limit.
func (p *projector) reserve(ctx context.Context, blocks []block, length func(int32, *workspace) int) int {
	var total atomic.Int64
	_ = parallel.For(ctx, p.threads, len(blocks), func(worker, b int) { // if ctx ends, so does the next pass
		room := 0
		for i := blocks[b].first; i < blocks[b].end && int(total.Load())+room <= p.maxLinks && ctx.Err() == nil; i++ {
			room += length(i, &p.spaces[worker])
		}
		blocks[b].room = room
		total.Add(int64(room))
	})
	for b := 1; b < len(blocks); b++ {
		blocks[b].start = blocks[b-1].start + blocks[b-1].room
	}
	return int(total.Load())
}

func (p *projector) fill(ctx context.Context, b *block, links data.Links, space *workspace) {
	at := b.start
	for i := b.first; i < b.end && at < b.start+b.room && ctx.Err() == nil; i++ {
		to, weights := p.row(i, space)
		from := links.From[at : at+len(to)]
		for e := range from {
			from[e] = i
		}
		copy(links.To[at:], to)
		if !p.unit {
			copy(links.Weights[at:], weights)
		}
		at += len(to)
	}
	b.used = at - b.start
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
		weights[e], space.sums.sum[j] = space.sums.sum[j], 0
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
			to[kept], weights[kept] = to[e], weight
			kept++
		}
	}
	return to[:kept], weights[:kept]
}

// Package project turns a two-mode network into a one-mode network, by the
// uniform framework of Wu, Gu, Qiu and Yang (2017) or by a similarity, and can
// keep only the links that are statistically significant.
//
// Throughout, the nodes that remain are "nodes", and those of the other set,
// through which they meet, are "events".
package project

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
)

// Project links the nodes of one set that share an event. With a_il the weight
// of the link from node i to event l, and k a number of links, the framework is
//
//	rate(j → i) = φ(k_j) Σ_l a_il a_jl ψ(k_l)
//	w_ij = (rate(j → i) + rate(i → j)) / 2
//
// in our reading of the paper's Eq. 8. Fields of p that are zero take their
// defaults. There are no self-loops and no links of weight 0, and every node
// stays. Links are listed by their first node, in an order that does not depend
// on threads. Memory follows the input and the result, whatever is filtered out.
func Project(ctx context.Context, twoMode *data.TwoMode, p Params, threads int) (*data.Network, error) {
	p = p.withDefaults()
	method, err := p.method()
	if err != nil {
		return nil, err
	}
	if p.Onto == "second" {
		twoMode = twoMode.Transposed()
	}
	in, err := newIncidence(twoMode, method.ignoresWeights, p.MaxEventSize)
	if err != nil {
		return nil, err
	}
	job := projector{minWeight: p.MinWeight, maxLinks: p.MaxLinks}
	if job.weighting, err = method.prepare(in); err != nil {
		return nil, err
	}
	job.filters = p.MinWeight > 0 || p.Backbone != "none" || job.mayVanish
	load := job.kernel.load()
	if p.Backbone != "none" {
		load = countingKernel(in).load()
	}
	if load.pairs > max(maxPairs, pairsPerLink*p.MaxLinks) {
		return nil, load.tooSlow(twoMode.Second)
	}
	if !job.filters && load.fewestLinks(method.directed) > p.MaxLinks {
		return nil, load.tooLarge(twoMode.Second, p.MaxLinks, method.directed, job.filters)
	}
	job.threads = max(1, min(threads, load.pairs/pairsPerThread))
	if p.Backbone != "none" {
		if job.backbone, err = newBackbone(ctx, in, p, job.threads); err != nil {
			return nil, err
		}
	}
	links, err := job.run(ctx)
	if errors.Is(err, errTooLarge) {
		err = load.tooLarge(twoMode.Second, p.MaxLinks, method.directed, job.filters)
	}
	if err != nil {
		return nil, err
	}
	return &data.Network{Nodes: twoMode.First, Links: links, Directed: method.directed}, nil
}

const (
	rowsPerBlock   = 64
	pairsPerThread = 100_000 // less work than this does not pay for a thread
)

// projector computes each node's links twice, first to count and then to
// store them, so that the result is allocated once and a refusal costs no memory.
type projector struct {
	weighting
	backbone          *backbone // or nil
	minWeight         float64
	filters           bool // some pairs that share an event may get no link
	maxLinks, threads int
}

var errTooLarge = errors.New("too many links")

// workspace is the memory of one thread.
type workspace struct {
	sums, shared accumulator
	weights      []float64
}

func (p *projector) run(ctx context.Context) (data.Links, error) {
	nodes := p.kernel.events.Len()
	blocks := (nodes + rowsPerBlock - 1) / rowsPerBlock
	rows := func(block int) (int32, int32) {
		return int32(block * rowsPerBlock), int32(min((block+1)*rowsPerBlock, nodes))
	}
	spaces := make([]workspace, p.threads)
	for i := range spaces {
		spaces[i] = workspace{sums: newAccumulator(nodes), weights: make([]float64, nodes)}
		if p.backbone != nil {
			spaces[i].shared = newAccumulator(nodes)
		}
	}

	start := make([]int, blocks+1)
	var total atomic.Int64
	err := parallel.For(ctx, p.threads, blocks, func(worker, block int) {
		count := 0
		for i, end := rows(block); i < end && int(total.Load())+count <= p.maxLinks; i++ {
			count += p.count(i, &spaces[worker])
		}
		start[block+1] = count
		total.Add(int64(count))
	})
	if err != nil {
		return data.Links{}, err
	}
	size := int(total.Load())
	if size > p.maxLinks {
		return data.Links{}, errTooLarge
	}
	for block := range blocks {
		start[block+1] += start[block]
	}

	links := data.Links{From: make([]int32, size), To: make([]int32, size)}
	if !p.unit {
		links.Weights = make([]float64, size)
	}
	return links, parallel.For(ctx, p.threads, blocks, func(worker, block int) {
		at := start[block]
		for i, end := rows(block); i < end && at < start[block+1]; i++ {
			to, weights := p.row(i, &spaces[worker])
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
	})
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

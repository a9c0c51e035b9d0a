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

	"github.com/reweave/reweave/data"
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

// Less work than this does not pay for a thread.
const pairsPerThread = 100_000

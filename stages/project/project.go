// Package project turns a two-mode network into a one-mode network, by the
// uniform framework of Wu, Gu, Qiu and Yang (2017) or by a similarity, and can
// keep only the links that are statistically significant.
//
// Throughout, the nodes that remain are "nodes", and those of the other set,
// through which they meet, are "events".
//
// Start with [Project]. methods.go lists the projections, kernel.go sums the
// events that nodes share, and backbone.go tests their number.
package project

import (
	"context"
	"errors"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages"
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
// A backbone also has the p-value of each link.
func Project(ctx context.Context, twoMode *data.TwoMode, p Params, threads int) (*data.Network, error) {
	return projectWithNotes(&stages.Env{Context: ctx, Threads: threads}, twoMode, p)
}

func projectWithNotes(env *stages.Env, twoMode *data.TwoMode, p Params) (*data.Network, error) {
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
	weighting, err := method.prepare(in)
	if err != nil {
		return nil, err
	}
	tests := p.Backbone != "none"
	job := projector{
		weighting: weighting,
		minWeight: p.MinWeight,
		filters:   p.MinWeight > 0 || tests || weighting.mayVanish,
		maxLinks:  p.MaxLinks,
	}
	size := job.kernel.estimate()
	if tests {
		size = countingKernel(in).estimate()
	}
	if size.pairs > max(maxPairs, pairsPerLink*p.MaxLinks) {
		return nil, size.tooSlow(twoMode.Second)
	}
	if !job.filters && size.fewestLinks(method.directed) > p.MaxLinks {
		return nil, size.tooLarge(twoMode.Second, p.MaxLinks, method.directed, job.filters)
	}
	job.threads = max(1, min(env.Threads, size.pairs/pairsPerThread))

	ctx := env.Context
	if tests {
		job.backbone, err = newBackboneTest(progress.Part(ctx, 0, 0.5), in, p, job.threads)
		if err != nil {
			return nil, err
		}
		ctx = progress.Part(ctx, 0.5, 1)
	}
	links, err := job.run(ctx)
	if errors.Is(err, errTooLarge) {
		err = size.tooLarge(twoMode.Second, p.MaxLinks, method.directed, job.filters)
	}
	if err != nil {
		return nil, err
	}
	network := &data.Network{Nodes: twoMode.First, Links: links, Directed: method.directed}
	if tests {
		network.PValues = job.backbone.pValuesOf(links)
		if twoMode.Links.Weights != nil {
			env.Notef("the backbone tests how many events two nodes share, whatever the weights")
		}
		env.Notef("the backbone keeps %d of the %d links, at `alpha: %g` (--alpha) with `correction: %s` (--correction)",
			links.Len(), linksOf(job.backbone.met, method.directed), p.Alpha, p.Correction)
	}
	return network, nil
}

// Less work than this does not pay for a thread.
const pairsPerThread = 100_000

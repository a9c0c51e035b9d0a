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
	return run(&stages.Env{Context: ctx, Threads: threads}, p, inputs{twoMode})
}

func run(env *stages.Env, p Params, given inputs) (*data.Network, error) {
	method, err := p.method()
	if err != nil {
		return nil, err
	}
	twoMode := given.TwoMode
	if p.Onto == "second" {
		twoMode = twoMode.Transposed()
	}
	in, err := newIncidence(twoMode, method.ignoresWeights, p.MaxEventSize)
	if err != nil {
		return nil, err
	}
	job, err := newProjector(p, method, in)
	if err != nil {
		return nil, err
	}
	size, err := job.estimate(twoMode.Second)
	if err != nil {
		return nil, err
	}
	ctx := env.Context
	threads := max(1, min(env.Threads, size.pairs/pairsPerThread))
	if p.Backbone != "none" {
		job.test = newBackboneTest(progress.Part(ctx, 0, 0.5), in, p, threads) // if ctx ends, the rows report it
		ctx = progress.Part(ctx, 0.5, 1)
	}
	network, err := job.run(ctx, size, threads)
	if err != nil {
		return nil, err
	}
	network.Nodes = twoMode.First
	network.Source = twoMode
	if job.test != nil {
		if twoMode.Links.Weights != nil {
			env.Notef("the backbone tests how many events two nodes share, whatever the weights")
		}
		env.Notef("the backbone keeps %d of the %d links, at `alpha: %g` (--alpha) with `correction: %s` (--correction)",
			network.Links.Len(), job.linksOf(job.test.met), p.Alpha, p.Correction)
	}
	return network, nil
}

// Less work than this does not pay for a thread.
const pairsPerThread = 100_000

package project

import (
	"cmp"
	"math"

	"github.com/reweave/reweave/data"
)

// method is an instance of the framework or, if it has no φ, a similarity.
type method struct {
	phi, psi exchange
	// weigh turns the kernel's sum for two nodes into the weight of their link. It is also given
	// each node's φ or, in a similarity, the kernel's sum of each node with itself.
	weigh                             func(shared, own, other float64) float64
	directed, minimum, ignoresWeights bool
}

var methods = map[string]method{
	"swp":        {phi: constant, psi: constant, weigh: meanRate},
	"hwp":        {phi: constant, psi: inverseOfOthers, weigh: meanRate},
	"iercp":      {phi: inverse, psi: inverse, weigh: meanRate},
	"wrap":       {phi: inverse, psi: inverse, weigh: oneWayRate, directed: true},
	"ctp":        {phi: constant, psi: constant, weigh: meanRate},
	"unweighted": {psi: constant, weigh: count, ignoresWeights: true},
	"jaccard":    {psi: constant, weigh: jaccard, minimum: true},
	"overlap":    {psi: constant, weigh: overlap, minimum: true},
	"cosine":     {psi: constant, weigh: cosine},
}

func count(shared, _, _ float64) float64          { return shared }
func oneWayRate(shared, own, _ float64) float64   { return shared * own }
func meanRate(shared, own, other float64) float64 { return shared * ((own + other) / 2) }

// Rounding must not take a similarity above 1.
func jaccard(shared, own, other float64) float64 { return min(shared/(own+other-shared), 1) }
func overlap(shared, own, other float64) float64 { return min(shared/min(own, other), 1) }
func cosine(shared, own, other float64) float64  { return min(shared/math.Sqrt(own*other), 1) }

// newProjector applies a method to one network.
func newProjector(p Params, m method, in *incidence) (*projector, error) {
	psi, psiErr := m.psi.tabulate("psi", in.members, 2)
	job := &projector{Params: p, method: m, kernel: kernel{in, psi, m.minimum}, own: make([]float64, in.events.Len())}
	if m.phi != nil {
		phi, phiErr := m.phi.tabulate("phi", in.events, 1)
		for i := range job.own {
			job.own[i] = phi[in.events.Degree(int32(i))]
		}
		return job, cmp.Or(psiErr, phiErr)
	}
	links := data.Links{Weights: in.events.Weights}
	for i := range job.own {
		for e := int(in.events.Start[i]); e < int(in.events.Start[i+1]); e++ {
			job.own[i] += job.kernel.combine(links.Weight(e), links.Weight(e))
		}
	}
	return job, nil
}

package cluster

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

type inputs struct {
	Network data.OneMode  `doc:"The network to divide. Scores count as the weights of links."`
	TwoMode *data.TwoMode `optional:"true" doc:"The two-mode network that it is a projection of. With it, auto does not mistake the cliques that events leave for groups."`
}

type stageParams struct {
	Params
	Both bool `doc:"List both node sets of the two-mode network: each node of the other set joins the community that it links to most."`
}

// Stage is the cluster stage.
var Stage = stages.New(stages.Spec[stageParams, inputs, *data.Partition]{
	Name:     "cluster",
	Doc:      "Finds the communities of a network, by Infomap or by modularity.",
	Defaults: stageParams{Params: defaults},
	Check: func(p stageParams, in stages.Kinds) (stages.Traits, error) {
		if p.Both && in["two_mode"] == "" {
			return stages.Traits{}, stages.Blame("both", "needs the input two_mode")
		}
		return stages.Traits{Random: true}, p.check()
	},
	Run: run,
})

func (p Params) check() error {
	switch {
	case !slices.Contains([]Algorithm{Auto, Infomap, Leiden, Louvain, GirvanNewman}, p.Algorithm):
		return stages.Blame("algorithm", "unknown algorithm %q", p.Algorithm)
	case p.Flow != Plain && p.Flow != Teleport:
		return stages.Blame("flow", "unknown flow %q", p.Flow)
	case p.Trials < 0:
		return stages.Blame("trials", "must be at least 0, not %d", p.Trials)
	case !(p.Resolution > 0 && p.Resolution <= 1e6):
		return stages.Blame("resolution", "must be above 0 and at most 1000000, not %v", p.Resolution)
	case p.Resolution != 1 && (p.Algorithm == Auto || p.Algorithm == Infomap):
		return stages.Blame("resolution", "Infomap has none; set the algorithm to leiden, louvain or girvan-newman")
	}
	return nil
}

func run(env *stages.Env, p stageParams, in inputs) (_ *data.Partition, err error) {
	network := in.Network.Network()
	if links := network.Links.Len(); p.Trials == 0 && trialsFor(links) < usualTrials && p.Algorithm != GirvanNewman {
		env.Notef("%d links get `trials: %d` instead of %d; more may find a slightly better answer", links, trialsFor(links), usualTrials)
	}
	var result *Result
	if in.TwoMode == nil {
		result, err = Find(env.Context, network, p.Params, env.Seed, env.Threads)
	} else {
		result, err = FindTwoMode(env.Context, network, in.TwoMode, p.Params, env.Seed, env.Threads)
	}
	if err != nil {
		return nil, err
	}
	env.Notef("%v", result)
	if result.Remark != "" {
		env.Notef("%s", result.Remark)
	}
	if p.Both {
		return result.BothSets, nil
	}
	return result.Partition, nil
}

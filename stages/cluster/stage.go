package cluster

import (
	"errors"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

type inputs struct {
	Network data.Linked   `optional:"true" doc:"The network to divide, which may be two-mode. Scores count as the weights of links. auto gives a projection no more communities than its two-mode network has."`
	TwoMode *data.TwoMode `optional:"true" doc:"A two-mode network, alone or beside its projection. auto divides it and lists the projection's nodes; the other algorithms divide the projection."`
}

type stageParams struct {
	Params
	Both bool   `unseeded:"true" doc:"List both node sets of the two-mode network."`
	Onto string `oneof:"first,second" unseeded:"true" doc:"Which node set to list, of a two-mode network that is the only input."`
}

// Stage is the cluster stage.
var Stage = stages.New(stages.Spec[stageParams, inputs, *data.Partition]{
	Name:     "cluster",
	Doc:      "Finds the communities of a network.",
	Defaults: stageParams{Params: defaults, Onto: "first"},
	Check:    check,
	Run:      run,
})

func check(p stageParams, in stages.Kinds) (stages.Traits, error) {
	network, twoMode := in["network"], in["two_mode"]
	onlyTwoMode := network == "" || network == data.KindTwoMode
	var err error
	switch {
	case network == "" && twoMode == "":
		err = errors.New("cluster needs the input network or two_mode")
	case network == data.KindTwoMode && twoMode != "":
		err = errors.New("the inputs network and two_mode are both two-mode networks; give one")
	case p.Both && !onlyTwoMode && twoMode == "":
		err = stages.Blame("both", "needs the input two_mode")
	case p.Onto == "second" && !onlyTwoMode:
		err = stages.Blame("onto", "needs a two-mode network as the only input")
	default:
		err = p.check()
	}
	return stages.Traits{Random: true}, err
}

func run(env *stages.Env, p stageParams, in inputs) (*data.Partition, error) {
	var network *data.Network
	twoMode := in.TwoMode
	var links int
	switch given := in.Network.(type) {
	case data.OneMode:
		network = given.Network()
		links = network.Links.Len()
	case *data.TwoMode:
		twoMode = given
	}
	if network == nil {
		links = twoMode.Links.Len()
	}
	if p.Trials == 0 && trialsFor(links) < usualTrials && p.Algorithm != Auto && p.Algorithm != GirvanNewman {
		env.Notef("%d links get `trials: %d` (--trials) instead of %d; more may find a slightly better answer",
			links, trialsFor(links), usualTrials)
	}
	if p.Flow == Teleport && p.Algorithm == Auto {
		env.Notef("auto has no use for `flow` (--flow); set the algorithm to infomap")
	}

	var result *Result
	var err error
	if twoMode == nil {
		result, err = Find(env.Context, network, p.Params, env.Seed, env.Threads)
	} else {
		if p.Onto == "second" && !p.Both {
			twoMode = twoMode.Transposed()
		}
		result, err = findTwoMode(env.Context, network, twoMode, p, env.Seed, env.Threads)
	}
	if err != nil {
		return nil, err
	}
	if p.Both {
		result.Partition = result.BothSets
	}
	if p.Resolution == 1 {
		env.Notef("%v", result)
	} else {
		env.Notef("%v at resolution %g", result, p.Resolution)
	}
	if result.Remark != "" {
		env.Notef("%s", result.Remark)
	}
	return result.Partition, nil
}

package cluster

import (
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/cluster/internal/planted"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// auto runs the default algorithm on a network with positive weights.
func auto(ctx context.Context, network *data.Network, p Params, seed uint64, threads int) (*Result, error) {
	if p.Groups > network.Nodes.Len() {
		return nil, stages.Blame("groups", "is %d, but the network has only %d nodes", p.Groups, network.Nodes.Len())
	}
	if p.Groups > 1 && network.Links.Len() == 0 {
		return nil, stages.Blame("groups", "is %d, but the network has no links to divide it by", p.Groups)
	}
	options := planted.Options{Groups: p.Groups, Chains: p.Trials, Seed: seed, Threads: threads}
	division, err := planted.Find(ctx, network, options)
	if err != nil {
		return nil, err
	}
	partition := data.NewPartition(network.Nodes, division.Label)
	partition.Confidence = division.Confidence
	modularity := graphs.Modularity(network, partition.Community, 1)
	result := &Result{Partition: partition, Algorithm: Auto, Quality: modularity}
	const wayOn = "; `groups` (--groups), or the algorithm leiden, divides it regardless"
	switch {
	case division.Supported || p.Groups == 1:
	case p.Groups > 1:
		result.Remark = "chance could explain these groups; leave out `groups` (--groups) to let the data decide"
	case partition.Len() > 1:
		result.Remark = "no groups beyond chance within the largest connected component" + wayOn
	default:
		result.Remark = "no groups beyond chance" + wayOn
	}
	return result, nil
}

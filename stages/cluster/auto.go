package cluster

import (
	"cmp"
	"context"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/cluster/internal/planted"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// auto runs the default algorithm on a network with positive weights.
func auto(ctx context.Context, network *data.Network, o planted.Options) (*Result, error) {
	if nodes := cmp.Or(len(o.Listed), network.Nodes.Len()); o.Groups > nodes {
		return nil, stages.Blame("groups", "is %d, but the network has only %d nodes to list", o.Groups, nodes)
	}
	if o.Groups > 1 && network.Links.Len() == 0 {
		return nil, stages.Blame("groups", "is %d, but the network has no links to divide it by", o.Groups)
	}
	// Each event leaves a clique in a projection, so only the two-mode network can tell groups from chance.
	sourceAgrees := true
	if network.Source != nil {
		source, err := FindTwoMode(progress.Part(ctx, 0, 0.5), network, network.Source, Params{}, o.Seed, o.Threads)
		if err != nil {
			return nil, err
		}
		o.Limit = source.Partition.Community
		sourceAgrees = source.Remark == ""
		ctx = progress.Part(ctx, 0.5, 1)
	}
	division, err := planted.Find(ctx, network, o)
	if err != nil {
		return nil, err
	}
	partition := data.NewPartition(network.Nodes, division.Label)
	partition.Confidence = division.Confidence
	modularity := graphs.Modularity(network, partition.Community, 1)
	result := &Result{Partition: partition, Algorithm: Auto, Quality: modularity}
	const wayOn = "; `groups` (--groups), or the algorithm leiden, divides it regardless"
	switch {
	case division.Supported && sourceAgrees || o.Groups == 1:
	case o.Groups > 1:
		result.Remark = "chance could explain these groups; leave out `groups` (--groups) to let the data decide"
	case partition.Len() > 1:
		result.Remark = "no groups beyond chance within the largest connected component" + wayOn
	default:
		result.Remark = "no groups beyond chance" + wayOn
	}
	return result, nil
}

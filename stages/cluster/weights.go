package cluster

import (
	"fmt"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// weightRange bounds the weights, so that no sum, share or product of them overflows or vanishes.
const weightRange = 1e30

// positive keeps the links that weigh more than 0. Only the ratios of weights
// matter, so it rescales extreme ones, and drops any that vanish beside the heaviest.
func positive(network *data.Network) (*data.Network, error) {
	links, ids := network.Links, network.Nodes.IDs
	lightest, heaviest := math.Inf(1), 0.0
	for e, weight := range links.Weights {
		if !(weight >= 0 && weight <= math.MaxFloat64) {
			return nil, fmt.Errorf("the link from %q to %q weighs %v, but communities need finite weights "+
				"of 0 or more; drop such links or transform the weights",
				ids[links.From[e]], ids[links.To[e]], weight)
		}
		lightest, heaviest = min(lightest, weight), max(heaviest, weight)
	}
	if lightest >= 1/weightRange && heaviest <= weightRange {
		return network, nil
	}
	kept := graphs.ViewOf(network).Filter(func(e int32) bool { return links.Weights[e]/heaviest >= 1/weightRange })
	for e := range kept.Links.Weights {
		kept.Links.Weights[e] /= heaviest
	}
	return kept.Graph().(*data.Network), nil
}

package evaluate

import (
	"errors"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Modularity is the share of weight within communities, less what chance would put there:
//
//	Q = Σ_c (w_c/W − out_c in_c/W²)
//
// W is the total weight, w_c the weight within c, and out_c and in_c the
// strengths of c. An undirected link counts half in each direction (Newman,
// 2004), and a directed one as it points (Leicht and Newman, 2008). The links
// of a two-mode network point from the first set to the second, which gives
// Barber's modularity (2007); the partition must then cover both sets.
//
// Nodes are matched by id, and one that the partition leaves out is a community
// of its own. A network without weight has modularity 0.
func Modularity(partition *data.Partition, network data.Graph) (float64, error) {
	d, err := divide(new(stages.Env), partition, network)
	return d.Modularity(1), err
}

// Conductance gives each community's external strength over its total
// strength, whichever way links point. It is NaN for a community with no links.
// Nodes are matched as in [Modularity].
func Conductance(partition *data.Partition, network data.Graph) ([]float64, error) {
	d, err := divide(new(stages.Env), partition, network)
	return d.conductance, err
}

// division is a network with a community for each of its nodes. After the
// partition's own communities comes one for each node that it leaves out.
type division struct {
	graphs.Mixing
	position, community []int32   // of each node of the network, in the partition
	conductance         []float64 // of the partition's own communities
}

// coversOneSet reports whether a partition lacks the second set of a two-mode network.
func coversOneSet(partition *data.Partition, network data.Graph) bool {
	return partition.Second == 0 && setsOf(network)[1].Len() > 0
}

func divide(env *stages.Env, partition *data.Partition, network data.Graph) (d division, _ error) {
	g := graphs.ViewOf(network)
	switch {
	case coversOneSet(partition, network):
		return d, errors.New("the partition covers one set of a two-mode network; " +
			"measure it on the projection, or cluster both sets")
	case !g.TwoMode && partition.Second > 0:
		return d, errors.New("the partition covers both sets of a two-mode network; measure it on that network")
	}
	d.position, _ = locate(partition, network) // their sets match, so there is no doubt
	d.community = make([]int32, g.Len())
	communities, missing := partition.Len(), 0
	for i, position := range d.position {
		if position >= 0 {
			d.community[i] = partition.Community[position]
		} else {
			d.community[i] = int32(communities + missing)
			missing++
		}
	}
	if missing > 0 {
		if missing == g.Len() && communities > 0 {
			return d, errors.New("the partition and the network have no node id in common")
		}
		env.Notef("the partition leaves out %d of the network's %d nodes, each of which counts as a community of its own",
			missing, g.Len())
	}
	d.Mixing = g.Mixing(d.community, communities+missing)
	d.conductance = d.Conductance()[:communities]
	return d, nil
}

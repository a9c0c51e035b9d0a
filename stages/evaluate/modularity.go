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
	if err != nil {
		return 0, err
	}
	return d.mixing().Modularity(1), nil
}

// Conductance gives each community's external strength over its total
// strength, whichever way links point. It is NaN for a community with no links.
// Nodes are matched as in [Modularity].
func Conductance(partition *data.Partition, network data.Graph) ([]float64, error) {
	d, err := divide(new(stages.Env), partition, network)
	if err != nil {
		return nil, err
	}
	return d.mixing().Conductance()[:partition.Len()], nil
}

// division is a network with a community for each of its nodes.
type division struct {
	graphs.View
	community   []int32 // the second set of a two-mode network follows the first
	communities int     // the partition's, and then one for each node that it leaves out
}

func divide(env *stages.Env, partition *data.Partition, network data.Graph) (division, error) {
	d := division{View: graphs.ViewOf(network), communities: partition.Len()}
	switch {
	case d.TwoMode && partition.Second == 0 && d.To.Len() > 0:
		return d, errors.New("the partition covers one set of a two-mode network; " +
			"measure it on the projection, or cluster both sets")
	case !d.TwoMode && partition.Second > 0:
		return d, errors.New("the partition covers both sets of a two-mode network; measure it on that network")
	}
	sets := setsOf(partition)
	d.community = sets[0].groupsOf(d.From)
	if d.TwoMode {
		d.community = append(d.community, sets[1].groupsOf(d.To)...)
	}
	missing := 0
	for i, c := range d.community {
		if c == noGroup {
			d.community[i] = int32(d.communities)
			d.communities++
			missing++
		}
	}
	if missing == 0 {
		return d, nil
	}
	if missing == d.Len() && partition.Nodes.Len() > 0 {
		return d, errors.New("the partition and the network have no node id in common")
	}
	env.Notef("the partition leaves out %d of the network's %d nodes, each of which counts as a community of its own",
		missing, d.Len())
	return d, nil
}

func (d division) mixing() graphs.Mixing { return d.Mixing(d.community, d.communities) }

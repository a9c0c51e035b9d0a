package evaluate

import (
	"errors"
	"fmt"
	"math"

	"github.com/reweave/reweave/data"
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
// Nodes are matched by id, and only those without links may be missing from
// the partition. A network without weight has modularity 0.
func Modularity(partition *data.Partition, network data.Graph) (float64, error) {
	weights, err := weighCommunities(partition, network)
	if err != nil {
		return 0, err
	}
	return weights.modularity(), nil
}

// Conductance gives each community's external strength over its total
// strength, whichever way links point. It is NaN for a community with no links.
// Nodes are matched as in [Modularity].
func Conductance(partition *data.Partition, network data.Graph) ([]float64, error) {
	weights, err := weighCommunities(partition, network)
	if err != nil {
		return nil, err
	}
	return weights.conductance(), nil
}

// communityWeights holds the weight within, leaving and entering each community.
type communityWeights struct {
	of       []struct{ within, leaving, entering float64 }
	directed bool
}

func weighCommunities(partition *data.Partition, network data.Graph) (communityWeights, error) {
	g := viewGraph(network)
	first, second := partitionSets(partition)
	if g.twoMode && partition.Second == 0 && g.to.Len() > 0 {
		return communityWeights{}, errors.New("the partition covers one set of a two-mode network; measure it on the projection, or cluster both sets")
	}
	from := first.groupsOf(g.from)
	to := from
	if g.twoMode {
		to = second.groupsOf(g.to)
	} else if partition.Second > 0 {
		return communityWeights{}, errors.New("the partition covers both sets of a two-mode network; measure it on that network")
	}
	w := communityWeights{directed: g.directed || g.twoMode}
	w.of = make([]struct{ within, leaving, entering float64 }, partition.Len())
	for e, i := range g.links.From {
		j := g.links.To[e]
		switch a, b, weight := from[i], to[j], g.links.Weight(e); {
		case a < 0:
			return w, fmt.Errorf("the network's node %q is not in the partition", g.from.IDs[i])
		case b < 0:
			return w, fmt.Errorf("the network's node %q is not in the partition", g.to.IDs[j])
		case a == b:
			w.of[a].within += weight
		default:
			w.of[a].leaving += weight
			w.of[b].entering += weight
		}
	}
	return w, nil
}

func (w communityWeights) modularity() float64 {
	var total, q float64
	for _, c := range w.of {
		total += c.within + c.leaving
	}
	if total == 0 {
		return 0
	}
	for _, c := range w.of {
		out, in := (c.within+c.leaving)/total, (c.within+c.entering)/total
		if !w.directed {
			out = (out + in) / 2
			in = out
		}
		q += c.within/total - float64(out*in)
	}
	return q
}

func (w communityWeights) conductance() []float64 {
	conductance := make([]float64, len(w.of))
	for i, c := range w.of {
		conductance[i] = math.NaN()
		if external := c.leaving + c.entering; external+c.within > 0 {
			conductance[i] = external / (external + c.within + c.within)
		}
	}
	return conductance
}

// graphView is what one-mode and two-mode networks have in common.
type graphView struct {
	from, to          data.Nodes
	links             data.Links
	directed, twoMode bool
}

func viewGraph(network data.Graph) graphView {
	if t, ok := network.(*data.TwoMode); ok {
		return graphView{from: t.First, to: t.Second, links: t.Links, twoMode: true}
	}
	n := network.(*data.Network)
	return graphView{from: n.Nodes, to: n.Nodes, links: n.Links, directed: n.Directed}
}

// degrees counts each node's links, or those that leave it if they are
// directed. The second set of a two-mode network follows the first.
func (g graphView) degrees() []int32 {
	offset := 0
	if g.twoMode {
		offset = g.from.Len()
	}
	degree := make([]int32, offset+g.to.Len())
	for e, i := range g.links.From {
		degree[i]++
		if !g.directed {
			degree[offset+int(g.links.To[e])]++
		}
	}
	return degree
}

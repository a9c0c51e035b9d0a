package score

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

var networkIndices = []string{"cn", "jac", "ra", "lhn", "aa", "salton", "pa"}

// Predict scores the pairs that a network does not link, by the local indices of Zhou, Lü and Zhang
// (2009). With k a node's number of neighbours, and sums over the neighbours z that i and j share:
//
//	cn      Σ 1
//	jac     cn / (k_i + k_j − cn)
//	ra      Σ 1/k_z
//	lhn     cn / (k_i k_j)
//	aa      Σ 1/ln k_z
//	salton  cn / √(k_i k_j)
//	pa      k_i k_j
//
// Weights are ignored, and a link in either direction makes two nodes neighbours. In a
// directed network, each direction of a pair is scored unless it is a link.
//
// It lists the n best pairs as [Best] does or, if n is 0, scores them all as [All] does.
func Predict(ctx context.Context, network *data.Network, method string, n, threads int) (*data.Scores, error) {
	if err := cmp.Or(checkNetworkIndex(method), checkListed(n)); err != nil {
		return nil, err
	}
	nodes := network.Nodes.Len()
	linked := linksOf(network)
	c := neighbourhoods(network, linked)
	f := formula{method, kernel{shape: constant}}
	var err error
	if n == 0 {
		if !network.Directed && nodes <= MaxDenseNodes {
			return predictDense(ctx, network, c, f, threads)
		}
		if n, err = mostScored(c, f, network.Directed); err != nil {
			return nil, err
		}
	}
	top := newShortlist(network.Nodes, n, network.Directed)
	top.linked = linked
	if method == "pa" {
		top.offerProducts(activity(c))
	} else if err = top.offerRows(ctx, c, f, threads); err != nil {
		return nil, err
	}
	scores := top.scores()
	scores.Known = network
	return scores, nil
}

// networkIndex is the index that a method names. The default method means ra.
func networkIndex(p Params) string {
	if p.Method == defaults.Method {
		return "ra"
	}
	return p.Method
}

// runNetwork is [Stage] with the input network.
func runNetwork(env *stages.Env, p Params, network *data.Network) (*data.Scores, error) {
	if network.Links.Weights != nil {
		env.Notef("%s ignores the weights of links", networkIndex(p))
	}
	if p.Best {
		p.Edges = cmp.Or(p.Edges, min(bestPerNode*network.Nodes.Len(), bestAtMost))
	}
	return Predict(env.Context, network, networkIndex(p), p.Edges, env.Threads)
}

// checkNetwork refuses the parameters that only cascades can use.
func checkNetwork(p Params) error {
	if p.Directed {
		return stages.Blame("directed", "is for cascades; a network's scores are directed if the network is")
	}
	return checkNetworkIndex(networkIndex(p))
}

func checkNetworkIndex(method string) error {
	if slices.Contains(networkIndices, method) {
		return nil
	}
	return stages.Blame("method", "%s needs cascades; a network takes %s", method, strings.Join(networkIndices, ", "))
}

func linksOf(network *data.Network) (linked graphs.PairSet) {
	linked.Reset(network.Links.Len())
	for e, from := range network.Links.From {
		linked.Add(graphs.PairOf(from, network.Links.To[e], network.Directed))
	}
	return linked
}

// neighbourhoods has a cascade for each node, which reaches its neighbours all at once.
// So the cascades that two nodes share are their common neighbours.
func neighbourhoods(network *data.Network, linked graphs.PairSet) *data.Cascades {
	g := graphs.ViewOf(network).Unweighted()
	if g.Directed { // two opposite links count once
		g = g.Filter(func(e int32) bool {
			from, to := network.Links.From[e], network.Links.To[e]
			return from < to || !linked.Has(graphs.PairOf(to, from, true))
		})
	}
	rows := g.Neighbours()
	return &data.Cascades{
		Nodes: network.Nodes, Names: network.Nodes.IDs,
		Start: rows.Start, Node: rows.To, Time: make([]float64, len(rows.To)), Steps: true,
	}
}

// predictDense scores every pair of an undirected network, and gives its links 0.
func predictDense(
	ctx context.Context, network *data.Network, c *data.Cascades, f formula, threads int,
) (scores *data.Scores, err error) {
	scores = data.NewDenseScores(network.Nodes)
	scores.Known = network
	if f.base == "pa" {
		degree := activity(c)
		for i := range degree {
			for j := range i {
				scores.Dense[data.PairIndex(i, j)] = degree[i] * degree[j]
			}
		}
	} else {
		clear(scores.Dense)
		err = newIncidence(c).eachStatic(ctx, f, threads, func(i int32, partners []int32, row []float64) {
			for p, j := range partners {
				scores.Dense[data.PairIndex(int(i), int(j))] = float32(row[p])
			}
		})
	}
	for e, from := range network.Links.From {
		link := graphs.Unordered(from, network.Links.To[e])
		scores.Dense[data.PairIndex(int(link.From), int(link.To))] = 0
	}
	return scores, err
}

// offerProducts offers the pairs by the product of their degrees. It pairs each node with those of
// higher degree, highest first, and stops at a product that cannot beat the list's last. So it meets
// few of the pairs, even if all of them tie. Nodes of one degree come in the order of their hashes.
func (s *shortlist) offerProducts(degree []float32) {
	order := table.Range(0, len(degree))
	slices.SortFunc(order, func(i, j int32) int {
		return cmp.Or(cmp.Compare(degree[j], degree[i]), cmp.Compare(s.hashes[i], s.hashes[j]))
	})
	var products []float64
	for place, i := range order {
		products = products[:0]
		for _, j := range order[:place] {
			product := float64(degree[i]) * float64(degree[j])
			if product <= s.last.Load().score {
				break
			}
			products = append(products, product)
		}
		s.offer(i, order, products, s.directed, true)
	}
}

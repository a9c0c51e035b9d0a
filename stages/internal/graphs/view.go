// Package graphs has what several stages need of a network: one [View] of one-mode
// and two-mode networks, its PageRank, the [Modularity] of its communities, and a [PairSet].
package graphs

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
)

// View is what one-mode and two-mode networks have in common. Where it numbers
// all the nodes in one range, the second set of a two-mode network follows the first.
type View struct {
	From, To          data.Nodes    // the same, unless the network is two-mode
	Links             data.Links    // from a position in From to one in To
	PValues           []float64     // as in [data.Network]
	Known             *data.Network // likewise
	Source            *data.TwoMode // likewise
	Directed, TwoMode bool
}

// ViewOf copies nothing.
func ViewOf(graph data.Graph) View {
	if t, ok := graph.(*data.TwoMode); ok {
		return View{From: t.First, To: t.Second, Links: t.Links, TwoMode: true}
	}
	n := graph.(*data.Network)
	return View{
		From: n.Nodes, To: n.Nodes, Links: n.Links, Directed: n.Directed,
		PValues: n.PValues, Known: n.Known, Source: n.Source,
	}
}

// Graph is the inverse of [ViewOf].
func (v View) Graph() data.Graph {
	if v.TwoMode {
		return &data.TwoMode{First: v.From, Second: v.To, Links: v.Links}
	}
	return &data.Network{
		Nodes: v.From, Links: v.Links, Directed: v.Directed,
		PValues: v.PValues, Known: v.Known, Source: v.Source,
	}
}

// Offset is where the nodes of To start among all the nodes.
func (v View) Offset() int {
	if v.TwoMode {
		return v.From.Len()
	}
	return 0
}

// Len counts all the nodes.
func (v View) Len() int { return v.Offset() + v.To.Len() }

// Nodes lists all the nodes. The two sets may repeat each other's ids, and an
// attribute that one lacks is missing there.
func (v View) Nodes() data.Nodes {
	if !v.TwoMode {
		return v.From
	}
	return table.ConcatNodes(v.From, v.To)
}

// Flat gives the links between positions among all the nodes.
func (v View) Flat() data.Links {
	links := v.Links
	if v.TwoMode {
		links.To = Shifted(links.To, v.Offset())
	}
	return links
}

// Neighbours lists each link at both its ends, whichever way it points.
func (v View) Neighbours() *data.Adjacency { return data.NewAdjacency(v.Len(), v.Flat(), true) }

// Unweighted gives every link the weight 1.
func (v View) Unweighted() View {
	v.Links.Weights = nil
	return v
}

// Strengths gives each node the weight of the links that leave it, of those that
// enter it, or of both. An undirected link counts once at each end in every case.
func (v View) Strengths(leaving, entering bool) []float64 {
	sums := make([]float64, v.Len())
	ofTargets := sums[v.Offset():]
	for e, from := range v.Links.From {
		if leaving || !v.Directed {
			sums[from] += v.Links.Weight(e)
		}
		if entering || !v.Directed {
			ofTargets[v.Links.To[e]] += v.Links.Weight(e)
		}
	}
	return sums
}

// Pick copies the links at some positions, in that order. Every node stays.
func (v View) Pick(links []int32) View {
	v.Links.From = Pick(v.Links.From, links)
	v.Links.To = Pick(v.Links.To, links)
	v.Links.Weights = Pick(v.Links.Weights, links)
	v.PValues = Pick(v.PValues, links)
	return v
}

// Filter copies the links that pass a test. Every node stays.
func (v View) Filter(keep func(link int32) bool) View { return v.Pick(Where(v.Links.Len(), keep)) }

// Package assemble turns what a file lists into a value: it merges repeated
// links, settles their direction, parts the two sets of a two-mode network,
// orders arrivals, and attaches attributes. Every reader ends here. Start with [Graph].
package assemble

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Graph is a network as a file stores it, with its repeats and self-loops. The reader of a format fills one in,
// and then calls [Graph.Value] or [Graph.Cascades].
type Graph struct {
	*reading.Reading
	Nodes  data.Nodes
	Second *data.Nodes // what links lead to, in a two-mode network
	Links  data.Links
	// DeclaresArcs says that the file calls itself directed. That matters only if it has no links to show it.
	DeclaresArcs bool
	// IsMatrix says that links are the cells of a square matrix, which is undirected if it is symmetric.
	IsMatrix bool
	// HasSerialIDs says that the ids only number the nodes, so that labels should replace them.
	HasSerialIDs bool

	isArc []bool // whether the file gives each link a direction
}

// Add adds a link, which is an arc if it has a direction. Its weight counts only after Weigh.
func (g *Graph) Add(from, to int32, weight float64, arc bool) {
	l := &g.Links
	l.From = append(l.From, from)
	l.To = append(l.To, to)
	g.isArc = append(g.isArc, arc)
	if l.Weights != nil {
		l.Weights = append(l.Weights, weight)
	}
}

// AddAll adds the links of another graph, whose sources and targets have these numbers here.
func (g *Graph) AddAll(other *Graph, sources, targets []int32) {
	for e, from := range other.Links.From {
		g.Add(sources[from], targets[other.Links.To[e]], other.Links.Weight(e), other.isArc[e])
	}
}

// Weigh records that the file gives weights. Links so far weigh 1.
func (g *Graph) Weigh() {
	if g.Links.Weights == nil {
		g.Links.Weights = append(make([]float64, 0, cap(g.Links.From)), ones(g.Links.Len())...)
	}
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

// Direct makes every link an arc.
func (g *Graph) Direct() { g.isArc = slices.Repeat([]bool{true}, g.Links.Len()) }

// Value turns the graph into the kind of value that was asked for.
func (g *Graph) Value() data.Value {
	if g.Err != nil {
		return nil
	}
	g.Summary.Records = g.Links.Len()
	g.FilterLinks()
	if g.Weight == reading.None {
		g.Links.Weights = nil
	}
	takesEither := g.Kind == "" || g.Kind == data.KindPartition
	if g.Second == nil && (g.Kind == data.KindTwoMode || takesEither && g.byAttribute().isDeclared()) {
		g.split()
	}
	if g.HasSerialIDs {
		g.Nodes = ids.Named(g.Nodes)
		if g.Second != nil {
			*g.Second = ids.Named(*g.Second)
		}
	}
	switch {
	case g.Kind == data.KindPartition:
		return g.partition()
	case g.Nodes.Len() == 0 && g.Kind != data.KindScores:
		g.Failf("the file lists no nodes or links")
	case g.Second != nil:
		g.Require(data.KindTwoMode)
		g.simplify(true)
		return &data.TwoMode{First: g.Nodes, Second: *g.Second, Links: g.Links}
	case g.Kind != data.KindScores:
		g.Require(data.KindNetwork)
	}
	return g.oneMode()
}

func (g *Graph) oneMode() data.Value {
	// If no source is also a target, the network may be two-mode. With few links that happens by chance.
	leadOneWay := g.Links.Len() > g.Nodes.Len() && g.byEnds().within == 0
	if g.Kind != data.KindScores && (leadOneWay || g.byAttribute().isDeclared()) {
		g.Doubtf("every link joins one set of nodes to another, " +
			"which may call for `kind: two-mode` (reweave communities or project)")
	}
	directed := g.isDirected()
	if directed && slices.Contains(g.isArc, true) {
		g.mirrorEdges()
	}
	g.simplify(directed)
	if g.Kind == data.KindScores {
		return &data.Scores{Nodes: g.Nodes, Pairs: g.Links, Directed: directed, Open: true}
	}
	return &data.Network{Nodes: g.Nodes, Links: g.Links, Directed: directed}
}

// Retain drops the links that fail a test, in place.
func (g *Graph) Retain(keep func(e int) bool) {
	l, n := &g.Links, 0
	for e := range l.From {
		if !keep(e) {
			continue
		}
		l.From[n], l.To[n], g.isArc[n] = l.From[e], l.To[e], g.isArc[e]
		if l.Weights != nil {
			l.Weights[n] = l.Weights[e]
		}
		n++
	}
	l.From, l.To, g.isArc = l.From[:n], l.To[:n], g.isArc[:n]
	l.Weights = l.Weights[:min(n, len(l.Weights))]
}

// isDirected tells whether a one-mode network is directed. The option overrules the file.
func (g *Graph) isDirected() bool {
	switch {
	case g.Directed != nil:
		return *g.Directed
	case g.IsMatrix:
		return !symmetric(g.Links, g.Nodes.Len())
	case g.Kind == data.KindScores && !slices.Contains(g.isArc, true): // a pair with two scores can only be directed
		return findRepeats(g.Links, g.Nodes.Len(), false).unequal > 0
	}
	return slices.Contains(g.isArc, true) || g.DeclaresArcs && g.Links.Len() == 0
}

// mirrorEdges turns each undirected link of a mixed network into two arcs.
func (g *Graph) mirrorEdges() {
	seen := map[[2]int32]bool{}
	for e, arc := range g.isArc {
		from, to := g.Links.From[e], g.Links.To[e]
		if arc || from == to {
			continue
		}
		g.Add(to, from, g.Links.Weight(e), true)
		ends := [2]int32{min(from, to), max(from, to)}
		if !seen[ends] && g.Links.Weight(e) != 0 {
			seen[ends] = true
			g.Summary.TwoWay = append(g.Summary.TwoWay, from)
		}
	}
	g.NoteCount("kept %s as an arc each way", len(g.Summary.TwoWay), "undirected link")
}

// Package assemble turns what a file lists into a value: it merges repeated
// links, settles their direction, parts the two sets of a two-mode network,
// orders arrivals, and attaches attributes. Every reader ends here. Start with [Graph].
package assemble

import (
	"errors"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats/internal/ids"
	"github.com/reweave/reweave/data/formats/internal/reading"
)

// Graph is a network as a file stores it, with its repeats and self-loops.
type Graph struct {
	Nodes  data.Nodes
	Second *data.Nodes // what links lead to, in a two-mode network
	Links  data.Links
	// Directed is the file's word on a network that has no links to show it.
	Directed bool
	// Matrix says that links are the cells of a square matrix, which is undirected if it is symmetric.
	Matrix bool
	// Serial says that ids are mere handles, which labels should replace.
	Serial bool

	isArc []bool // whether the file gives each link a direction
}

// Add adds a link. Its weight counts only after Weigh.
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
func (g *Graph) Value(r *reading.Reading) (data.Value, error) {
	r.Summary.Records = g.Links.Len()
	if err := g.Filter(r); err != nil {
		return nil, err
	}
	if r.Weight == reading.None {
		g.Links.Weights = nil
	}
	takesEither := r.Kind == "" || r.Kind == data.KindPartition
	if g.Second == nil && (r.Kind == data.KindTwoMode || takesEither && g.byAttribute().areDeclared()) {
		if err := g.split(); err != nil {
			return nil, err
		}
	}
	if g.Serial {
		g.Nodes = ids.Named(g.Nodes)
		if g.Second != nil {
			*g.Second = ids.Named(*g.Second)
		}
	}
	switch {
	case r.Kind == data.KindPartition:
		return g.partition(r)
	case g.Nodes.Len() == 0 && r.Kind != data.KindScores:
		return nil, errors.New("the file lists no nodes or links")
	case g.Second != nil && r.Kind != "" && r.Kind != data.KindTwoMode:
		return nil, reading.OtherKind(data.KindTwoMode)
	case g.Second != nil:
		err := g.simplify(r, true)
		return &data.TwoMode{First: g.Nodes, Second: *g.Second, Links: g.Links}, err
	case r.Kind != "" && r.Kind != data.KindNetwork && r.Kind != data.KindScores:
		return nil, reading.OtherKind(data.KindNetwork)
	}
	return g.oneMode(r)
}

func (g *Graph) oneMode(r *reading.Reading) (data.Value, error) {
	// Among few links, no source may be a target by chance.
	leadOneWay := g.Links.Len() > g.Nodes.Len() && g.byEnds().within == 0
	if r.Kind != data.KindScores && (leadOneWay || g.byAttribute().areDeclared()) {
		r.Doubtf("every link joins one set of nodes to another, " +
			"which may call for `kind: two-mode` (reweave communities or project)")
	}
	directed := g.direction(r)
	if directed && slices.Contains(g.isArc, true) {
		g.mirrorEdges(r)
	}
	err := g.simplify(r, directed)
	if r.Kind == data.KindScores {
		return &data.Scores{Nodes: g.Nodes, Pairs: g.Links, Directed: directed, Open: true}, err
	}
	return &data.Network{Nodes: g.Nodes, Links: g.Links, Directed: directed}, err
}

// Keep keeps some of the links, in place.
func (g *Graph) Keep(keep func(e int) bool) {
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

func (g *Graph) direction(r *reading.Reading) bool {
	switch {
	case r.Directed != nil:
		return *r.Directed
	case g.Matrix:
		return !symmetric(g.Links, g.Nodes.Len())
	case r.Kind == data.KindScores && !slices.Contains(g.isArc, true): // a pair with two scores can only be directed
		return pair(g.Links, g.Nodes.Len(), false).unequal > 0
	}
	return slices.Contains(g.isArc, true) || g.Directed && g.Links.Len() == 0
}

// mirrorEdges turns each undirected link of a mixed network into two arcs.
func (g *Graph) mirrorEdges(r *reading.Reading) {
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
			r.Summary.TwoWay = append(r.Summary.TwoWay, from)
		}
	}
	r.Tally("kept %s as an arc each way", len(r.Summary.TwoWay), "undirected link")
}

package formats

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
)

// graph is a network as a file stores it, with its repeats and self-loops.
type graph struct {
	nodes  data.Nodes
	second *data.Nodes // what links lead to, in a two-mode network
	links  data.Links
	// arcs counts the links that the file calls directed. If only some are, isArc says which.
	arcs  int
	isArc []bool
	// directed is the file's word on a network that has no links to show it.
	directed bool
	// matrix says that links are the cells of a square matrix, which is undirected if it is symmetric.
	matrix bool
	// serial says that ids are mere handles, which labels should replace.
	serial bool
	// modes holds an attribute of each node that may say which of two sets it is in.
	modes []string
}

func (g *graph) add(from, to int32, weight float64, arc bool) {
	l := &g.links
	if l.Weights != nil {
		l.Weights = append(l.Weights, weight)
	}
	if g.isArc == nil && l.Len() > 0 && arc != (g.arcs > 0) {
		g.isArc = slices.Repeat([]bool{!arc}, l.Len())
	}
	if g.isArc != nil {
		g.isArc = append(g.isArc, arc)
	}
	if arc {
		g.arcs++
	}
	l.From, l.To = append(l.From, from), append(l.To, to)
}

// weigh records that the file gives weights. Links so far weigh 1.
func (g *graph) weigh() {
	if g.links.Weights == nil {
		g.links.Weights = append(make([]float64, 0, cap(g.links.From)), slices.Repeat([]float64{1}, g.links.Len())...)
	}
}

// value turns a graph into the kind of value that was asked for.
func (r *reader) value(g *graph) (data.Value, error) {
	r.summary.Records = g.links.Len()
	if r.Weight == noWeight {
		g.links.Weights = nil
	}
	if g.second == nil && (r.kind == data.KindTwoMode || r.kind == "" && g.declaresModes() && g.sidesByAttribute() != nil) {
		if err := g.split(); err != nil {
			return nil, err
		}
	}
	if g.serial {
		if g.nodes = named(g.nodes); g.second != nil {
			*g.second = named(*g.second)
		}
	}
	switch {
	case r.kind == data.KindCascades:
		return nil, errNetwork
	case r.kind == data.KindPartition || r.kind == data.KindTable:
		return nil, fmt.Errorf("this %s file holds a network, and cannot be read as %s", r.summary.Format, r.kind)
	case g.nodes.Len() == 0 && r.kind != data.KindScores:
		return nil, errors.New("the file lists no nodes or links")
	case g.second != nil && r.kind != "" && r.kind != data.KindTwoMode:
		return nil, errTwoMode
	case g.second != nil:
		links, err := r.simplify(g, true)
		return &data.TwoMode{First: g.nodes, Second: *g.second, Links: links}, err
	}
	if r.kind == data.KindNetwork && (g.declaresModes() && g.sidesByAttribute() != nil || g.leadsOneWay()) {
		r.summary.notef("every link joins one set of nodes to another, which may call for `kind: two-mode`")
	}
	directed := r.direction(g)
	if directed && g.isArc != nil {
		r.mirrorEdges(g)
	}
	links, err := r.simplify(g, directed)
	if r.kind == data.KindScores {
		return &data.Scores{Nodes: g.nodes, Pairs: links, Directed: directed, Open: true}, err
	}
	return &data.Network{Nodes: g.nodes, Links: links, Directed: directed}, err
}

func (r *reader) direction(g *graph) bool {
	switch {
	case r.Directed != nil:
		return *r.Directed
	case g.matrix:
		return !symmetric(g.links, g.nodes.Len())
	case r.kind == data.KindScores && g.arcs == 0: // a pair with two scores can only be directed
		return group(g.links, g.nodes.Len(), false).unequal > 0
	}
	return g.arcs > 0 || g.directed && g.links.Len() == 0
}

// mirrorEdges turns each undirected link of a mixed network into two arcs.
func (r *reader) mirrorEdges(g *graph) {
	seen := map[[2]int32]bool{}
	for e, arc := range g.isArc {
		from, to := g.links.From[e], g.links.To[e]
		if arc || from == to {
			continue
		}
		g.add(to, from, g.links.Weight(e), true)
		if pair := [2]int32{min(from, to), max(from, to)}; !seen[pair] && g.links.Weight(e) != 0 {
			seen[pair] = true
			r.summary.TwoWay = append(r.summary.TwoWay, from)
		}
	}
	r.summary.tally("kept %s as an arc each way", len(r.summary.TwoWay), "undirected link")
}

// declaresModes tells whether the nodes are marked as networkx, igraph or Write mark two sets.
func (g *graph) declaresModes() bool {
	return len(g.modes) > 0 && slices.Contains([]string{"0", "1", "false", "true"}, g.modes[0])
}

// leadsOneWay tells whether no source is a target, among too many links for that to be chance.
func (g *graph) leadsOneWay() bool {
	isTarget := make([]bool, g.nodes.Len())
	for _, to := range g.links.To {
		isTarget[to] = true
	}
	return g.links.Len() > g.nodes.Len() && !slices.ContainsFunc(g.links.From, func(from int32) bool { return isTarget[from] })
}

// split divides one set of nodes into two: by their attribute if every link
// joins its two values, and otherwise into sources and targets.
func (g *graph) split() error {
	inSecond := g.sidesByAttribute()
	if inSecond == nil {
		inSecond = make([]bool, g.nodes.Len())
		for _, to := range g.links.To {
			inSecond[to] = true
		}
		for _, from := range g.links.From {
			if inSecond[from] {
				return fmt.Errorf("this is not a two-mode network: node %s is both a source and a target, "+
					"and no node attribute bipartite or type tells two sets apart; use `kind: network`", quote(g.nodes.Label(int(from))))
			}
		}
	}
	var first, second []int32
	place := make([]int32, len(inSecond))
	for i := range inSecond {
		side := &first
		if inSecond[i] {
			side = &second
		}
		place[i], *side = int32(len(*side)), append(*side, int32(i))
	}
	for e, from := range g.links.From {
		to := g.links.To[e]
		if inSecond[from] {
			from, to = to, from
		}
		g.links.From[e], g.links.To[e] = place[from], place[to]
	}
	g.nodes, g.second = pick(g.nodes, first), new(pick(g.nodes, second))
	return nil
}

func (g *graph) sidesByAttribute() []bool {
	values := slices.Compact(slices.Sorted(slices.Values(g.modes)))
	if len(values) != 2 || len(g.modes) != g.nodes.Len() {
		return nil
	}
	for e, from := range g.links.From {
		if g.modes[from] == g.modes[g.links.To[e]] {
			return nil
		}
	}
	inSecond := make([]bool, len(g.modes))
	for i, mode := range g.modes {
		inSecond[i] = mode == values[1]
	}
	return inSecond
}

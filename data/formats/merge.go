package formats

import (
	"errors"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// simplify drops self-loops and links that weigh nothing, and merges repeats
// into their first listing. An unweighted link counts once, and weights add up.
func (r *reader) simplify(g *graph, ordered bool) (data.Links, error) {
	l, s := &g.links, &r.summary
	weightless := 0
	filter(l, func(e int) bool {
		switch {
		case g.second == nil && l.From[e] == l.To[e]:
			s.SelfLoops++
		case l.Weight(e) == 0 && r.kind != data.KindScores:
			weightless++
		default:
			return true
		}
		return false
	})
	nodes := g.nodes.Len()
	if g.second != nil {
		nodes = max(nodes, g.second.Len())
	}
	p := group(*l, nodes, ordered)
	if p.repeats > 0 && l.Weights != nil && r.kind == data.KindScores {
		return *l, errors.New("a pair of nodes is listed twice; give each pair one score")
	}
	p.merge(l)
	s.Merged = p.repeats + p.mirrored
	if l.Weights == nil {
		s.tally("counted %s once", p.repeats, "repeated link")
	} else {
		s.tally("added up the weights of %s", p.repeats, "repeated link")
	}
	if p.unequal == 0 {
		s.tally("merged %s listed in both directions", p.mirrored, "link")
	} else {
		s.tally("added up the two directions of %s (`directed: true` keeps them apart)", p.mirrored, "link")
	}
	s.tally("dropped %s", s.SelfLoops, "self-loop")
	s.tally("dropped %s of weight 0", weightless, "link")
	if slices.ContainsFunc(l.Weights, func(w float64) bool { return math.IsInf(w, 0) }) {
		return *l, errors.New("the weights of a repeated link add up to infinity")
	}
	if r.kind != data.KindScores && slices.ContainsFunc(l.Weights, func(w float64) bool { return w < 0 }) {
		s.notef("some weights are negative")
	}
	if !slices.ContainsFunc(l.Weights, func(w float64) bool { return w != 1 }) {
		l.Weights = nil
	}
	return *l, nil
}

// filter keeps some of the links, in place.
func filter(l *data.Links, keep func(e int) bool) {
	n := 0
	for e := range l.From {
		if !keep(e) {
			continue
		}
		if n < e {
			l.From[n], l.To[n] = l.From[e], l.To[e]
			if l.Weights != nil {
				l.Weights[n] = l.Weights[e]
			}
		}
		n++
	}
	l.From, l.To = l.From[:n], l.To[:n]
	if l.Weights != nil {
		l.Weights = l.Weights[:n]
	}
}

// pairing says which links join the same two nodes.
type pairing struct {
	later   []bool    // whether each link has an earlier listing; nil if none has
	forth   []float64 // at a first listing, the total weight in its direction
	back    []float64 // and against it
	twoWays []bool    // whether it is listed against its direction at all

	repeats  int // listings in a direction that was listed before
	mirrored int // pairs that are listed in both directions
	unequal  int // those of them whose two directions differ in weight
}

// group finds repeats in linear time: a counting sort brings each node's links
// together, and a mark on each neighbour shows whether it has been seen.
func group(l data.Links, nodes int, ordered bool) *pairing {
	ends := func(e int) (int32, int32) {
		if ordered {
			return l.From[e], l.To[e]
		}
		return min(l.From[e], l.To[e]), max(l.From[e], l.To[e])
	}
	next := make([]int32, nodes+1)
	for e := range l.From {
		node, _ := ends(e)
		next[node+1]++
	}
	for i := range nodes {
		next[i+1] += next[i]
	}
	type entry struct{ neighbour, link int32 }
	entries := make([]entry, l.Len())
	for e := range l.From {
		node, neighbour := ends(e)
		entries[next[node]] = entry{neighbour, int32(e)}
		next[node]++
	}
	p := new(pairing)
	seenAt := make([]int32, nodes) // 1 + the neighbour's latest first entry
	start := int32(0)
	for _, end := range next[:nodes] {
		for at := start; at < end; at++ {
			if seen := &seenAt[entries[at].neighbour]; *seen <= start {
				*seen = at + 1
			} else {
				p.repeat(l, entries[*seen-1].link, entries[at].link)
			}
		}
		start = end
	}
	for e := range p.forth {
		if p.twoWays[e] && p.forth[e] != p.back[e] {
			p.unequal++
		}
	}
	return p
}

func (p *pairing) repeat(l data.Links, first, later int32) {
	if p.later == nil {
		p.later, p.twoWays = make([]bool, l.Len()), make([]bool, l.Len())
		p.forth, p.back = slices.Clone(l.Weights), make([]float64, len(l.Weights))
	}
	p.later[later] = true
	total, against := p.forth, l.From[first] != l.From[later]
	if against {
		total = p.back
	}
	if against && !p.twoWays[first] {
		p.twoWays[first] = true
		p.mirrored++
	} else {
		p.repeats++
	}
	if l.Weights != nil {
		total[first] += l.Weights[later]
	}
}

// merge leaves one listing of each pair. If the two directions agree wherever
// both are listed, they are one link written twice. Otherwise they add up.
func (p *pairing) merge(l *data.Links) {
	if p.later == nil {
		return
	}
	l.Weights = p.forth
	if p.unequal > 0 {
		for e, back := range p.back {
			l.Weights[e] += back
		}
	}
	filter(l, func(e int) bool { return !p.later[e] })
}

// symmetric tells whether every link is matched by an equal one in the other direction.
func symmetric(l data.Links, nodes int) bool {
	p := group(l, nodes, false)
	for e, from := range l.From {
		if from != l.To[e] && (p.later == nil || !p.later[e] && !p.twoWays[e]) {
			return false
		}
	}
	return p.unequal == 0
}

package assemble

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// simplify drops self-loops and links that weigh nothing, and merges repeats
// into their first listing. Weights add up, and in a file with none each listing weighs 1.
// Ordered says that a–b is another link than b–a, as in a directed or two-mode network.
func (g *Graph) simplify(ordered bool) {
	l := &g.Links
	areScores := g.Kind == data.KindScores
	weightless := 0
	g.Retain(func(e int) bool {
		switch {
		case g.Second == nil && l.From[e] == l.To[e]:
			g.Summary.SelfLoops++
		case l.Weight(e) == 0 && !areScores:
			weightless++
		default:
			return true
		}
		return false
	})
	nodes := g.Nodes.Len()
	if g.Second != nil {
		nodes = max(nodes, g.Second.Len())
	}
	weighted := l.Weights != nil
	p := findRepeats(*l, nodes, ordered)
	if p.repeats > 0 && weighted && areScores {
		g.Failf("a pair of nodes is listed twice; give each pair one score")
	}
	// If the two directions agree wherever both are listed, they are one link written twice. Otherwise they add up.
	if p.later != nil {
		l.Weights = p.forth
		for e := 0; p.unequal > 0 && e < l.Len(); e++ {
			l.Weights[e] += p.back[e]
		}
		g.Retain(func(e int) bool { return !p.later[e] })
	}
	g.Summary.Merged = p.repeats + p.mirrored
	repeats, mirrored := "added up the weights of %s", "merged %s listed in both directions"
	if !weighted {
		repeats = "counted %s as weight, which `weighted: false` (--weighted=false) drops"
	}
	if p.unequal > 0 {
		mirrored = "added up the two directions of %s, which `directed: true` (--directed) keeps apart"
	}
	g.NoteCount(repeats, p.repeats, "repeated link")
	g.NoteCount(mirrored, p.mirrored, "link")
	g.NoteCount("dropped %s", g.Summary.SelfLoops, "self-loop")
	g.NoteCount("dropped %s of weight 0", weightless, "link")
	if slices.ContainsFunc(l.Weights, func(w float64) bool { return math.IsInf(w, 0) }) {
		g.Failf("the weights of a repeated link add up to infinity")
	}
	if !areScores && slices.ContainsFunc(l.Weights, func(w float64) bool { return w < 0 }) {
		g.Doubtf("some weights are negative; `keep` (--keep) can leave those links out")
	}
	if !slices.ContainsFunc(l.Weights, func(w float64) bool { return w != 1 }) {
		l.Weights = nil
	}
}

// A pairing says which links join the same two nodes. Its lists are nil if none do.
type pairing struct {
	later   []bool    // whether each link has an earlier listing
	forth   []float64 // at a first listing, the total weight in its direction
	back    []float64 // and against it
	twoWays []bool    // whether it is listed against its direction at all

	repeats  int // listings in a direction that was listed before
	mirrored int // pairs that are listed in both directions
	unequal  int // those of them whose two directions differ in weight
}

// findRepeats takes linear time: a counting sort brings each node's links
// together, and a mark on each neighbour shows whether it has been seen.
func findRepeats(l data.Links, nodes int, ordered bool) *pairing {
	ends := func(e int) (node, neighbour int32) {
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
		if p.twoWays[e] && !nearlyEqual(p.forth[e], p.back[e]) {
			p.unequal++
		}
	}
	return p
}

// nearlyEqual forgives rounding, which leaves a computed matrix short of symmetric in its last digits.
func nearlyEqual(a, b float64) bool { return math.Abs(a-b) <= 1e-12*max(math.Abs(a), math.Abs(b)) }

// repeat records that a later listing joins the same two nodes as a first one.
func (p *pairing) repeat(l data.Links, first, later int32) {
	if p.later == nil {
		p.later = make([]bool, l.Len())
		p.twoWays = make([]bool, l.Len())
		p.forth = ones(l.Len())
		copy(p.forth, l.Weights)
		p.back = make([]float64, l.Len())
	}
	p.later[later] = true
	totals, against := p.forth, l.From[first] != l.From[later]
	if against {
		totals = p.back
	}
	totals[first] += l.Weight(int(later))
	if against && !p.twoWays[first] {
		p.twoWays[first] = true
		p.mirrored++
	} else {
		p.repeats++
	}
}

// symmetric tells whether every link is matched by an equal one in the other direction.
func symmetric(l data.Links, nodes int) bool {
	p := findRepeats(l, nodes, false)
	for e, from := range l.From {
		if from != l.To[e] && (p.later == nil || !p.later[e] && !p.twoWays[e]) {
			return false
		}
	}
	return l.Weights == nil || p.unequal == 0
}

package planted

import "github.com/reweave/reweave/internal/portable"

// A tally adds up the ties between some nodes and each group that they reach.
type tally struct {
	sums   []sum // by group; 0 for all but those listed
	groups []int32
}

// A sum is what some ties would bring to a group.
type sum struct {
	units int     // their count, in units of [countUnit]
	bonus float64 // Σ h(z)
}

func (s sum) count() float64 { return float64(s.units) * countUnit }

func newTally(groups int) tally { return tally{make([]sum, groups), make([]int32, 0, groups+1)} }

func (t *tally) clear() {
	for _, g := range t.groups {
		t.sums[g] = sum{}
	}
	t.groups = t.groups[:0]
}

// add tallies the ties of node v. This is the innermost loop, and has no branch to mispredict.
func (s *state) add(v int32) {
	sums, label := s.tally.sums, s.label
	n := len(s.tally.groups)
	listed := s.tally.groups[:cap(s.tally.groups)]
	for _, e := range s.endsOf(v) {
		g := label[e.node]
		before := sums[g]
		sums[g] = sum{before.units + int(e.count), before.bonus + s.bonus[e.level]}
		listed[n] = g
		n += int(uint(before.units-1) >> 63) // 1 if there were none
	}
	s.tally.groups = listed[:n]
}

// without is the group of node v, whose ties are tallied, as it would be without v.
func (s *state) without(v int32, node *group) group {
	home := s.label[v]
	rest := s.groups[home].minus(node, s.tally.sums[home].count())
	rest.term = s.term(&rest)
	return rest
}

// pull is what L gains when a node joins a group to which it has these ties.
func (s *state) pull(node, g *group, ties sum) float64 {
	// This is plus and term, spelt out because the time goes here.
	inside := g.inside + ties.count()
	if inside == 0 {
		return 0
	}
	out, in := g.out+node.out, g.in+node.in
	return inside*portable.Log(1+s.scale*(out+in)/(out*in-g.self-node.self)) - g.term + ties.bonus
}

// popularity is the prior weight with which a node joins a group.
func (s *state) popularity(g *group) float64 { return g.size + s.concentration }

package planted

import "github.com/reweave/reweave/internal/portable"

// Neighbours are the groups that the ties of some nodes reach, with the sum of the ties to each.
type neighbours struct {
	sums   []sum // by group; 0 for all but the groups below
	groups []int32
}

// A sum is what some ties would bring to a group.
type sum struct {
	units int     // their count, in units of [countUnit]
	bonus float64 // Σ h(z)
}

func (s sum) count() float64 { return float64(s.units) * countUnit }

func newNeighbours(groups int) neighbours {
	return neighbours{make([]sum, groups), make([]int32, 0, groups+1)}
}

func (n *neighbours) clear() {
	for _, g := range n.groups {
		n.sums[g] = sum{}
	}
	n.groups = n.groups[:0]
}

// countTies adds the ties of node v to the neighbours' sums.
// This is the innermost loop, and has no branch to mispredict.
func (s *state) countTies(v int32) {
	sums, label := s.neighbours.sums, s.label
	n := len(s.neighbours.groups)
	reached := s.neighbours.groups[:cap(s.neighbours.groups)]
	for _, e := range s.endsOf(v) {
		g := label[e.node]
		before := sums[g]
		sums[g] = sum{before.units + int(e.count), before.bonus + s.bonus[e.level]}
		reached[n] = g
		n += int(uint(before.units-1) >> 63) // 1 if there were none
	}
	s.neighbours.groups = reached[:n]
}

// without is the group of node v, whose ties are counted by group, as it would be without v.
func (s *state) without(v int32, node *group) group {
	home := s.label[v]
	rest := s.groups[home].minus(node, s.neighbours.sums[home].count())
	rest.term = s.term(&rest)
	return rest
}

// joiningGain is what L gains when a node joins a group to which it has these ties.
func (s *state) joiningGain(node, g *group, ties sum) float64 {
	// This is plus and term, spelt out because the time goes here.
	inside := g.inside + ties.count()
	if inside == 0 {
		return 0
	}
	out, in := g.out+node.out, g.in+node.in
	return inside*portable.Log(1+s.scale*(out+in)/(out*in-g.self-node.self)) - g.term + ties.bonus
}

// priorWeight is the prior weight with which a node joins a group.
func (s *state) priorWeight(g *group) float64 { return g.size + s.concentration }

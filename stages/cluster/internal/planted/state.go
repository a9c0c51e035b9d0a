package planted

import (
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// A group is all that the model needs to know of a set of nodes.
type group struct {
	degree         // the sum of its nodes' degrees
	self   float64 // Σ out_i in_i, for the pairs of a node with itself, which have no ties
	inside float64 // m_g, the count of the ties within it
	size   float64 // how many nodes it has
	listed float64 // how many of them are listed
	term   float64 // its term of L
}

// plus is the union with another group, with which g shares ties of that count. It has no term yet.
func (g *group) plus(other *group, shared float64) group {
	return group{
		degree: degree{g.out + other.out, g.in + other.in},
		self:   g.self + other.self,
		inside: g.inside + other.inside + shared,
		size:   g.size + other.size,
		listed: g.listed + other.listed,
	}
}

// minus undoes plus.
func (g *group) minus(other *group, shared float64) group {
	return group{
		degree: degree{g.out - other.out, g.in - other.in},
		self:   g.self - other.self,
		inside: g.inside - other.inside - shared,
		size:   g.size - other.size,
		listed: g.listed - other.listed,
	}
}

// tightness is v_g/p_g, up to a factor that is the same for all groups.
func (g *group) tightness() float64 { return (g.out + g.in) / (g.out*g.in - g.self) }

// A state is a partition of a graph, and the parameters that suit it.
type state struct {
	*graph
	label      []int32    // the group of each node
	groups     []group    // some may have become empty since [state.learn]
	alive      int        // how many groups have a listed node
	neighbours neighbours // scratch space

	floor         floor   // holds the parameters up
	cohesion      float64 // λ
	scale         float64 // turns a group's tightness into λ/(1 − λ) · v_g/p_g
	concentration float64 // α

	within         histogram // how many ties within groups have each level
	bonus          histogram // h
	weightEvidence float64   // what the levels add to the evidence
}

// alone is the group of one node.
func (s *state) alone(v int32) group {
	d := s.degrees[v]
	return group{degree: d, self: d.out * d.in, size: 1, listed: float64(s.listed[v])}
}

// term is a group's term of L.
func (s *state) term(g *group) float64 {
	if g.inside == 0 {
		return 0
	}
	return g.inside * portable.Log(1+s.scale*g.tightness())
}

// recount makes the groups and the parameters match the labels.
func (s *state) recount() {
	s.groups = make([]group, slices.Max(s.label)+1)
	for v, label := range s.label {
		inside := 0
		for _, e := range s.endsOf(int32(v)) {
			if s.label[e.node] == label {
				inside += int(e.count)
			}
		}
		node := s.alone(int32(v))
		// Each tie is met from both ends.
		s.groups[label] = s.groups[label].plus(&node, float64(inside)*countUnit/2)
	}
	s.learn()
	s.learnWeights()
}

// setFloor changes the floor, and fits the parameters again.
func (s *state) setFloor(f floor) {
	s.floor = f
	s.learn()
	s.fitWeights()
}

// learn drops the empty groups, and fits λ and α to the rest.
func (s *state) learn() {
	s.dropEmptyGroups()
	unit := s.pairs / s.total / 2
	outcomes := make([]outcome, 0, len(s.groups))
	outside := s.total
	for _, g := range s.groups {
		if g.inside > 0 {
			outcomes = append(outcomes, outcome{g.inside, unit * g.tightness()})
			outside -= g.inside
		}
	}
	s.cohesion = max(likeliestShare(outcomes, outside), s.floor.cohesion)
	s.scale = unit * s.cohesion / (1 - s.cohesion)
	squares := 0.0
	for i := range s.groups {
		g := &s.groups[i]
		g.term = s.term(g)
		squares += g.size * g.size
	}
	// With b groups, the sizes' variance over their squared mean is about (b − 1)(1/n + 1/(bα + 1)).
	n, b := float64(s.nodes()), float64(len(s.groups))
	excess := max(squares*b/(n*n)-1-(b-1)/n, 1e-9)
	s.concentration = min(max((b-1)/excess-1, 0.1)/b, n)
	if s.floor != (floor{}) {
		s.concentration = max(s.concentration, n/b)
	}
}

// dropEmptyGroups also counts those that are alive.
func (s *state) dropEmptyGroups() {
	s.alive = 0
	renamed := make([]int32, len(s.groups))
	kept := s.groups[:0]
	for old, g := range s.groups {
		if g.size > 0 {
			renamed[old] = int32(len(kept))
			kept = append(kept, g)
			s.alive += portable.OneIf(g.listed > 0)
		}
	}
	for v, old := range s.label {
		s.label[v] = renamed[old]
	}
	s.groups = kept
}

// An outcome is some draws that one part of a mixture makes ratio times as likely as the other part does.
type outcome struct{ count, ratio float64 }

// likeliestShare fits the share x of a mixture's first part, which cannot have made the other draws.
// It maximises Σ count ln(1 − x + x ratio) + others ln(1 − x) + ln x(1 − x), which is concave, by bisection.
func likeliestShare(outcomes []outcome, others float64) float64 {
	x := 0.5
	for step := 0.25; step > 1e-6; step /= 2 {
		slope := 1/x - (others+1)/(1-x)
		for _, o := range outcomes {
			slope += o.count * (o.ratio - 1) / (1 + x*(o.ratio-1))
		}
		x += math.Copysign(step, slope)
	}
	return x
}

// learnWeights counts the levels within groups, and fits h to them.
func (s *state) learnWeights() {
	if s.levels == nil {
		return
	}
	s.within = histogram{}
	for v, label := range s.label {
		for _, e := range s.endsOf(int32(v)) {
			if s.label[e.node] == label {
				s.within[e.level] += 0.5
			}
		}
	}
	s.fitWeights()
}

func (s *state) fitWeights() {
	if s.levels != nil {
		s.bonus, s.weightEvidence = fitWeights(s.levels, &s.within, s.floor.slope)
	}
}

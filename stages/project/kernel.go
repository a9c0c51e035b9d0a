package project

import "math"

// kernel is one row of the sparse product Σ_l a_il a_jl ψ(k_l) (Gustavson, 1978).
type kernel struct {
	*incidence
	psi     []float64 // by degree; an event is skipped if its ψ is 0
	combine combination
	whole   bool // a row has every j but i, instead of those above i
}

// combination is what two links to one event add to the sum, before ψ.
type combination int

const (
	one combination = iota
	product
	minimum
)

// accumulator holds a sum for every node. All are 0 between rows.
type accumulator struct {
	sum     []float64
	touched []int32
}

func newAccumulator(nodes int) accumulator {
	return accumulator{sum: make([]float64, nodes), touched: make([]int32, nodes+1)}
}

func (a accumulator) clear(nodes []int32) {
	for _, j := range nodes {
		a.sum[j] = 0
	}
}

// add sums row i into acc, and returns the nodes that it reached.
func (k *kernel) add(i int32, acc accumulator) []int32 {
	reached := 0
	for _, s := range k.membershipsOf(i) {
		psi := k.psi[s.end-s.first]
		if psi == 0 {
			continue
		}
		if k.whole {
			reached = k.addMembers(acc, reached, s.first, s.own, s.own, psi)
		}
		reached = k.addMembers(acc, reached, s.own+1, s.end, s.own, psi)
	}
	return acc.touched[:reached]
}

// bound is at least the number of nodes that row i reaches.
func (k *kernel) bound(i int32) int {
	var before, after int // the members of its events that come before i, and after it
	for _, s := range k.membershipsOf(i) {
		before += int(s.own - s.first)
		after += int(s.end - s.own - 1)
	}
	if k.whole {
		return min(before+after, k.events.Len()-1)
	}
	return min(after, k.events.Len()-1-int(i))
}

// addMembers adds the terms of the entries first:end of members, each combined with the entry own.
// It takes and returns the number of nodes that the row has reached.
func (k *kernel) addMembers(acc accumulator, reached int, first, end, own int32, psi float64) int {
	sum, touched := acc.sum, acc.touched
	members := k.members.To[first:end]
	put := func(j int32, term float64) {
		// Terms are positive, so a sum of 0 marks a new node. Writing first
		// and counting after spares a branch that cannot be predicted.
		old := sum[j]
		touched[reached] = j
		reached += int((math.Float64bits(old) - 1) >> 63)
		sum[j] = old + term
	}
	if k.combine == one {
		for _, j := range members {
			put(j, psi)
		}
		return reached
	}
	a := k.members.Weights[own]
	others := k.members.Weights[first:end]
	for e, j := range members {
		if k.combine == product {
			put(j, float64(a*others[e]*psi))
		} else {
			put(j, float64(min(a, others[e])*psi))
		}
	}
	return reached
}

// countingKernel counts the events that two nodes share.
func countingKernel(in *incidence) *kernel {
	psi := make([]float64, maxDegree(in.members)+1)
	for k := 2; k < len(psi); k++ {
		psi[k] = 1
	}
	return &kernel{incidence: in, psi: psi}
}

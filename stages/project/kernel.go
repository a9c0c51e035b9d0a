package project

import "math"

// kernel is one row of the sparse product Σ_l a_il a_jl ψ(k_l) (Gustavson, 1978).
type kernel struct {
	*incidence
	psi     []float64 // by degree; an event is skipped if its ψ is 0
	minimum bool      // take the lower of a_il and a_jl instead of their product
}

// accumulator holds a sum for every node. All are 0 between rows. Its zero value is ready to use.
type accumulator struct {
	sum     []float64
	touched []int32
}

func (a *accumulator) clear(nodes []int32) {
	for _, j := range nodes {
		a.sum[j] = 0
	}
}

// add sums row i into acc, and returns the nodes that it reached: those above i or, if whole, all but i.
func (k *kernel) add(i int32, whole bool, acc *accumulator) []int32 {
	if acc.sum == nil {
		*acc = accumulator{make([]float64, k.events.Len()), make([]int32, k.events.Len()+1)}
	}
	reached := 0
	for _, s := range k.memberships[k.events.Start[i]:k.events.Start[i+1]] {
		psi := k.psi[s.end-s.first]
		if psi == 0 {
			continue
		}
		if whole {
			reached = k.addMembers(acc, reached, s.first, s.own, s.own, psi)
		}
		reached = k.addMembers(acc, reached, s.own+1, s.end, s.own, psi)
	}
	return acc.touched[:reached]
}

// addMembers adds the terms of the entries first:end of members, each combined with the entry own.
// It takes and returns the number of nodes that the row has reached.
func (k *kernel) addMembers(acc *accumulator, reached int, first, end, own int32, psi float64) int {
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
	if k.members.Weights == nil {
		for _, j := range members {
			put(j, psi)
		}
		return reached
	}
	a := k.members.Weights[own]
	others := k.members.Weights[first:end]
	for e, j := range members {
		put(j, float64(k.combine(a, others[e])*psi))
	}
	return reached
}

// combine is what two links to one event add to a sum, before ψ.
func (k *kernel) combine(a, b float64) float64 {
	if k.minimum {
		return min(a, b)
	}
	return float64(a * b)
}

package centrality

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// search is one thread's memory for Brandes's algorithm (2001). From each source
// it counts the shortest paths σ outwards, and then sums the dependencies back:
//
//	δ_v = σ_v Σ_w (1 + δ_w)/σ_w
//
// The sum is over the steps v → w, which are the links that lead one level further out.
//
// Whether a link is a step cannot be predicted. So the loops write every
// candidate down, and add 0 or 1 to the length of the list, with no branch.
type search struct {
	out, in *data.Adjacency
	unseen  []uint8 // 1 for a node that the search has not reached
	reached []int32 // level by level
	steps   []graphs.Pair
	state   []node
	sums    []float64 // of δ, over the sources so far
}

// A node has σ, 1/σ and δ/σ, for one source.
type node struct{ paths, own, beyond float64 }

// newSearch takes the links that leave each node, and those that enter it.
func newSearch(out, in *data.Adjacency) *search {
	n := out.Len()
	return &search{
		out: out, in: in,
		unseen:  slices.Repeat([]uint8{1}, n),
		reached: make([]int32, n+1),
		steps:   make([]graphs.Pair, len(out.To)+1),
		state:   make([]node, n),
		sums:    make([]float64, n),
	}
}

// from adds the dependencies of one source to the sums.
func (s *search) from(source int32) {
	state, unseen, reached := s.state, s.unseen, s.reached
	reached[0] = source
	unseen[source] = 0
	state[source].paths = 1
	entering := len(s.in.To) // the links into nodes that are unseen
	steps := 0
	first, end := 0, 1 // the last level is reached[first:end]
	for first < end {
		level := reached[first:end]
		leaving := 0
		for _, v := range level {
			leaving += s.out.Degree(v)
			entering -= s.in.Degree(v)
			state[v].own = 1 / state[v].paths
		}
		// The steps are sought from the side with fewer links (Beamer, Asanović and Patterson, 2012).
		found := s.steps[steps:]
		if leaving <= entering+len(unseen) {
			found = s.stepsFrom(level, found)
		} else {
			found = s.stepsToUnseen(found)
		}
		steps += len(found)
		first = end
		for _, step := range found {
			state[step.To].paths += state[step.From].paths
			reached[end] = step.To
			end += int(unseen[step.To])
			unseen[step.To] = 0
		}
	}
	for _, step := range slices.Backward(s.steps[:steps]) {
		w := &state[step.To]
		state[step.From].beyond += w.own + w.beyond
	}
	state[source].beyond = 0
	for _, v := range reached[:end] {
		s.sums[v] += float64(state[v].paths * state[v].beyond)
		state[v] = node{}
		unseen[v] = 1
	}
}

// stepsFrom lists, in room, the links from the last level to nodes that are unseen.
func (s *search) stepsFrom(level []int32, room []graphs.Pair) []graphs.Pair {
	unseen := s.unseen
	count := 0
	for _, v := range level {
		for _, w := range s.out.Neighbours(v) {
			room[count] = graphs.Pair{From: v, To: w}
			count += int(unseen[w])
		}
	}
	return room[:count]
}

// stepsToUnseen lists the same links from their other ends. Any reached node
// that links to an unseen one must be in the last level.
func (s *search) stepsToUnseen(room []graphs.Pair) []graphs.Pair {
	unseen := s.unseen
	count := 0
	for w, isUnseen := range unseen {
		if isUnseen == 0 {
			continue
		}
		for _, v := range s.in.Neighbours(int32(w)) {
			room[count] = graphs.Pair{From: v, To: int32(w)}
			count += int(1 - unseen[v])
		}
	}
	return room[:count]
}

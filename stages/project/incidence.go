package project

import (
	"fmt"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// incidence lists a two-mode network from both sides.
type incidence struct {
	events      *data.Adjacency // of each node
	members     *data.Adjacency // of each event, in order of node
	memberships []membership    // for each entry of events
	eventCount  int             // without those that were left out
}

// membership says where a node is among the members of one of its events. These
// are the entries first:end of members, and the node is the entry own.
type membership struct{ first, own, end int32 }

// Within these bounds no term of a sum overflows or rounds to 0.
const (
	minFactor = 1e-50
	maxFactor = 1e50
)

// newIncidence checks the weights, and leaves out the links that weigh 0 and the events that are too large.
func newIncidence(t *data.TwoMode, ignoreWeights bool, maxEventSize int) (*incidence, error) {
	g := graphs.ViewOf(t)
	links := t.Links
	for e, a := range links.Weights {
		inRange := a >= minFactor && a <= maxFactor
		if a != 0 && !inRange && !ignoreWeights {
			return nil, fmt.Errorf("the link between %q and %q weighs %g, "+
				"but a projection needs weights from %g to %g, or 0; rescale them, or use the unweighted projection",
				t.First.Label(int(links.From[e])), t.Second.Label(int(links.To[e])), a, minFactor, maxFactor)
		}
	}
	if slices.Contains(links.Weights, 0) {
		g = g.Filter(func(e int32) bool { return links.Weights[e] != 0 })
	}
	if ignoreWeights {
		g = g.Unweighted()
	}
	in := &incidence{eventCount: t.Second.Len()}
	if maxEventSize > 0 {
		size := g.Unweighted().Strengths(true, true)[g.Offset():]
		isSmall := func(l int32) bool { return int(size[l]) <= maxEventSize }
		g = g.Filter(func(e int32) bool { return isSmall(g.Links.To[e]) })
		in.eventCount = len(graphs.Where(len(size), isSmall))
	}
	in.events = data.NewAdjacency(t.First.Len(), g.Links, false)
	in.listMembers(t.Second.Len())
	return in, nil
}

// listMembers fills in members and memberships from events.
func (in *incidence) listMembers(events int) {
	entries := len(in.events.To)
	start := make([]int32, events+1)
	for _, l := range in.events.To {
		start[l+1]++
	}
	next := make([]membership, events) // the first free entry of each event
	for l := range next {
		start[l+1] += start[l]
		next[l] = membership{first: start[l], own: start[l], end: start[l+1]}
	}
	in.members = &data.Adjacency{Start: start, To: make([]int32, entries), Weights: slices.Clone(in.events.Weights)}
	in.memberships = make([]membership, entries)
	for e, l := range in.events.To { // with no branch in this loop, its cache misses overlap
		in.memberships[e] = next[l]
		next[l].own++
	}
	for i := range int32(in.events.Len()) {
		for _, s := range in.memberships[in.events.Start[i]:in.events.Start[i+1]] {
			in.members.To[s.own] = i
		}
	}
	for e, a := range in.events.Weights {
		in.members.Weights[in.memberships[e].own] = a
	}
}

// countDegrees counts the nodes or events of each degree.
func countDegrees(a *data.Adjacency) (counts []int) {
	for i := range int32(a.Len()) {
		counts = increment(counts, a.Degree(i))
	}
	return counts
}

// increment adds 1 to a count, in a list that grows as needed.
func increment(counts []int, at int) []int {
	for len(counts) <= at {
		counts = append(counts, 0)
	}
	counts[at]++
	return counts
}

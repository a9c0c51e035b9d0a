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

func newIncidence(t *data.TwoMode, ignoreWeights bool, maxEventSize int) (*incidence, error) {
	g, err := presentLinks(t, ignoreWeights)
	if err != nil {
		return nil, err
	}
	events := t.Second.Len()
	if maxEventSize > 0 {
		size := make([]int, events)
		for _, l := range g.Links.To {
			size[l]++
		}
		g = g.Filter(func(e int32) bool { return size[g.Links.To[e]] <= maxEventSize })
		for _, members := range size {
			if members > maxEventSize {
				events--
			}
		}
	}
	in := &incidence{eventCount: events, events: data.NewAdjacency(t.First.Len(), g.Links, false)}
	in.listMembers(t.Second.Len())
	return in, nil
}

// listMembers fills in members and memberships from events.
func (in *incidence) listMembers(events int) {
	entries := len(in.events.To)
	in.members = &data.Adjacency{Start: make([]int32, events+1), To: make([]int32, entries)}
	start := in.members.Start
	for _, l := range in.events.To {
		start[l+1]++
	}
	next := make([]membership, events) // the first free entry of each event
	for l := range next {
		start[l+1] += start[l]
		next[l] = membership{first: start[l], own: start[l], end: start[l+1]}
	}
	in.memberships = make([]membership, entries)
	for e, l := range in.events.To {
		in.memberships[e] = next[l]
		next[l].own++
	}
	for i := range int32(in.events.Len()) {
		for _, s := range in.membershipsOf(i) {
			in.members.To[s.own] = i
		}
	}
	if in.events.Weights != nil {
		in.members.Weights = make([]float64, entries)
		for e, s := range in.memberships {
			in.members.Weights[s.own] = in.events.Weights[e]
		}
	}
}

func (in *incidence) membershipsOf(i int32) []membership {
	return in.memberships[in.events.Start[i]:in.events.Start[i+1]]
}

// presentLinks checks the weights, and leaves out the links that weigh 0.
func presentLinks(t *data.TwoMode, ignoreWeights bool) (graphs.View, error) {
	g := graphs.ViewOf(t)
	links := t.Links
	for e, a := range links.Weights {
		inRange := a >= minFactor && a <= maxFactor
		if a != 0 && !inRange && !ignoreWeights {
			return g, fmt.Errorf("the link between %q and %q weighs %g, "+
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
	return g, nil
}

func maxDegree(a *data.Adjacency) int {
	largest := 0
	for i := range int32(a.Len()) {
		largest = max(largest, a.Degree(i))
	}
	return largest
}

package project

import (
	"fmt"

	"github.com/reweave/reweave/data"
)

// incidence lists a two-mode network from both sides.
type incidence struct {
	events     *data.Adjacency // of each node
	members    *data.Adjacency // of each event, in order of node
	position   []int32         // where each entry of events is in members
	eventCount int             // without those that were left out
}

// Within these bounds no term of a sum overflows or rounds to 0.
const (
	minFactor = 1e-50
	maxFactor = 1e50
)

func newIncidence(t *data.TwoMode, ignoreWeights bool, maxEventSize int) (*incidence, error) {
	links, err := presentLinks(t, ignoreWeights)
	if err != nil {
		return nil, err
	}
	events := t.Second.Len()
	if maxEventSize > 0 {
		size := make([]int, events)
		for _, l := range links.To {
			size[l]++
		}
		links = selectLinks(links, func(e int) bool { return size[links.To[e]] <= maxEventSize })
		for _, members := range size {
			if members > maxEventSize {
				events--
			}
		}
	}
	in := &incidence{
		eventCount: events,
		events:     data.NewAdjacency(t.First.Len(), links, false),
		members:    &data.Adjacency{To: make([]int32, links.Len())},
		position:   make([]int32, links.Len()),
	}
	if links.Weights != nil {
		in.members.Weights = make([]float64, links.Len())
	}
	next := make([]int32, t.Second.Len()+2)
	for _, l := range links.To {
		next[l+2]++
	}
	for l := 2; l < len(next); l++ {
		next[l] += next[l-1]
	}
	for i := range int32(in.events.Len()) {
		for e := in.events.Start[i]; e < in.events.Start[i+1]; e++ {
			at := &next[in.events.To[e]+1]
			in.position[e], in.members.To[*at] = *at, i
			if links.Weights != nil {
				in.members.Weights[*at] = in.events.Weights[e]
			}
			*at++
		}
	}
	in.members.Start = next[:len(next)-1]
	return in, nil
}

// presentLinks checks the weights, and leaves out the links that weigh 0.
func presentLinks(t *data.TwoMode, ignoreWeights bool) (data.Links, error) {
	links, zeros := t.Links, 0
	for e, a := range links.Weights {
		if a == 0 {
			zeros++
		} else if !ignoreWeights && !(a >= minFactor && a <= maxFactor) {
			return links, fmt.Errorf("the link between %q and %q weighs %g, but a projection needs weights from %g to %g, or 0; "+
				"rescale them, or use the unweighted projection", t.First.Label(int(links.From[e])), t.Second.Label(int(links.To[e])), a, minFactor, maxFactor)
		}
	}
	if zeros > 0 {
		links = selectLinks(links, func(e int) bool { return links.Weights[e] != 0 })
	}
	if ignoreWeights {
		links.Weights = nil
	}
	return links, nil
}

func selectLinks(links data.Links, keep func(e int) bool) data.Links {
	var kept data.Links
	for e := range links.Len() {
		if keep(e) {
			kept.From, kept.To = append(kept.From, links.From[e]), append(kept.To, links.To[e])
			if links.Weights != nil {
				kept.Weights = append(kept.Weights, links.Weights[e])
			}
		}
	}
	return kept
}

func maxDegree(a *data.Adjacency) int {
	largest := 0
	for i := range int32(a.Len()) {
		largest = max(largest, a.Degree(i))
	}
	return largest
}

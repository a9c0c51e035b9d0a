package planted

import (
	"cmp"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/disjoint"
)

// A tie joins two nodes. Two links in opposite directions are one tie, since
// they are seldom independent evidence.
type tie struct {
	from, to int32
	weight   float32 // as a share of the heaviest link
	mutual   bool    // it runs half each way
}

// tiesOf lists the ties of a network.
func tiesOf(network *data.Network) []tie {
	links := network.Links
	heaviest := 1.0
	if len(links.Weights) > 0 {
		heaviest = slices.Max(links.Weights)
	}
	ties := make([]tie, links.Len())
	for e, from := range links.From {
		ties[e] = tie{from, links.To[e], share(links.Weight(e), heaviest), !network.Directed}
	}
	if !network.Directed {
		return ties
	}
	pair := func(t tie) int64 { return int64(min(t.from, t.to))<<32 | int64(max(t.from, t.to)) }
	slices.SortFunc(ties, func(a, b tie) int { return cmp.Compare(pair(a), pair(b)) })
	merged := ties[:0]
	for _, t := range ties {
		if last := len(merged) - 1; last >= 0 && pair(merged[last]) == pair(t) {
			merged[last].weight += t.weight
			merged[last].mutual = true
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}

// share is weight/heaviest. Single precision hides the rounding that a change of unit brings.
func share(weight, heaviest float64) float32 { return float32(max(weight/heaviest, 1e-30)) }

// A component is a connected part of a network.
type component struct {
	members []int32 // its nodes in the network
	ties    []tie   // between positions in members
}

// components lists the components that are large enough to divide, the largest
// first. It labels each node with the first node of its component.
func components(ties []tie, label []int32) []component {
	sets := disjoint.New[int32](len(label))
	for _, t := range ties {
		sets.Join(t.from, t.to)
	}
	copy(label, sets.Labels())

	members := membersOf(label)
	position := make([]int32, len(label))
	tieCount := make([]int32, len(label))
	for _, t := range ties {
		tieCount[label[t.from]]++
	}
	var parts []component
	index := make([]int32, len(label)) // in parts, by label
	for first := range int32(members.Len()) {
		if members.Degree(first) >= fewestNodes {
			index[first] = int32(len(parts))
			parts = append(parts, component{members.Neighbours(first), make([]tie, 0, tieCount[first])})
			for at, v := range members.Neighbours(first) {
				position[v] = int32(at)
			}
		}
	}
	for _, t := range ties {
		if first := label[t.from]; members.Degree(first) >= fewestNodes {
			part := &parts[index[first]]
			part.ties = append(part.ties, tie{position[t.from], position[t.to], t.weight, t.mutual})
		}
	}
	slices.SortStableFunc(parts, func(a, b component) int { return len(b.members) - len(a.members) })
	return parts
}

// membersOf lists the nodes that have each label.
func membersOf(label []int32) *data.Adjacency {
	labels := 0
	if len(label) > 0 {
		labels = int(slices.Max(label)) + 1
	}
	return table.Members(label, labels)
}

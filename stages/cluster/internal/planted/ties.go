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

	// These are set when a graph is made, and copied to the tie's two ends.
	level uint8  // see [weightLevels]
	count uint16 // how many of the model's draws the tie stands for, in units of [countUnit]
}

func (t tie) strength() float64 { return float64(t.weight) }
func (t tie) draws() float64    { return float64(t.count) * countUnit }

// tiesOf lists the ties of a network.
func tiesOf(network *data.Network) []tie {
	links := network.Links
	heaviest := 1.0
	if len(links.Weights) > 0 {
		heaviest = slices.Max(links.Weights)
	}
	ties := make([]tie, links.Len())
	for e, from := range links.From {
		// Single precision hides the rounding that a change of unit brings.
		weight := float32(max(links.Weight(e)/heaviest, 1e-30))
		ties[e] = tie{from: from, to: links.To[e], weight: weight, mutual: !network.Directed}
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

	members := table.Members(label, len(label))
	position := make([]int32, len(label))
	tieCount := make([]int32, len(label))
	for _, t := range ties {
		tieCount[label[t.from]]++
	}
	var parts []component
	index := make([]int, len(label)) // in parts, by label
	for first := range int32(len(label)) {
		if members.Degree(first) >= fewestNodes {
			index[first] = len(parts)
			parts = append(parts, component{members.Neighbours(first), make([]tie, 0, tieCount[first])})
			for at, v := range members.Neighbours(first) {
				position[v] = int32(at)
			}
		}
	}
	for _, t := range ties {
		if first := label[t.from]; members.Degree(first) >= fewestNodes {
			part := &parts[index[first]]
			t.from, t.to = position[t.from], position[t.to]
			part.ties = append(part.ties, t)
		}
	}
	slices.SortStableFunc(parts, func(a, b component) int { return len(b.members) - len(a.members) })
	return parts
}

// membersOf lists the nodes that have each label.
func membersOf(label []int32) *data.Adjacency { return table.Members(label, int(slices.Max(label))+1) }

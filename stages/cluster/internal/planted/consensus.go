package planted

import (
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// consensus puts each node where most samples put it, and gives the share of them that do.
// If that would leave fewer than the fewest groups, it keeps the partition that it starts from.
//
// A sample's own labels mean nothing, so each of its groups is named after the
// group of the start that holds most of its nodes.
func (g *graph) consensus(samples [][]int32, start []int32, fewest int) (label []int32, share []float64) {
	counts := frequencies{of: make([]int32, g.nodes())}
	names := make([][]int32, len(samples))
	for i, sample := range samples {
		names[i] = counts.counterparts(sample, start)
	}
	label = make([]int32, g.nodes())
	for v := range label {
		for i, sample := range samples {
			counts.add(names[i][sample[v]])
		}
		label[v] = counts.takeMode()
	}
	if g.distinct(label) < fewest {
		label = start
	}
	share = make([]float64, g.nodes())
	for v := range share {
		agreeing := 0
		for i, sample := range samples {
			agreeing += portable.OneIf(names[i][sample[v]] == label[v])
		}
		// Half a sample each way keeps a few samples from claiming certainty.
		share[v] = (float64(agreeing) + 0.5) / float64(len(samples)+1)
	}
	return label, share
}

// allowForDissent lowers each node's confidence to the share of the chains that keep it with most of its group.
//
// The samples of one chain are alike, and chains from other starts can settle on other groups.
// A few chains may agree on a node by luck, so one more is taken to dissent as they do on its group's average node.
func allowForDissent(confidence []float64, label []int32, chains [][]int32) {
	counts := frequencies{of: make([]int32, len(label))}
	members := membersOf(label)
	ofNode := make([]float64, len(label)) // how many chains dissent
	ofGroup := make([]float64, members.Len())
	for _, other := range chains {
		counterpart := counts.counterparts(label, other)
		for v, g := range label {
			if other[v] != counterpart[g] {
				ofNode[v]++
				ofGroup[g] += 1 / float64(members.Degree(g)*len(chains))
			}
		}
	}
	for v, g := range label {
		dissent := (ofNode[v] + ofGroup[g]) / float64(len(chains)+1)
		confidence[v] = math.Floor(1000*min(confidence[v], 1-dissent)) / 1000 // further digits would be noise
	}
}

// Frequencies count labels, to find the mode: the commonest, and of equals the first to get there.
type frequencies struct {
	of   []int32 // by label
	seen []int32 // the labels that have any
	mode int32
}

func (f *frequencies) add(label int32) {
	if f.of[label] == 0 {
		f.seen = append(f.seen, label)
	}
	f.of[label]++
	if f.of[label] > f.of[f.mode] {
		f.mode = label
	}
}

// takeMode gives the mode, and starts the count afresh.
func (f *frequencies) takeMode() int32 {
	for _, label := range f.seen {
		f.of[label] = 0
	}
	f.seen = f.seen[:0]
	return f.mode
}

// counterparts gives, for each group of one partition, the group of another that holds most of its nodes.
func (f *frequencies) counterparts(one, other []int32) []int32 {
	members := membersOf(one)
	counterpart := make([]int32, members.Len())
	for g := range counterpart {
		for _, v := range members.Neighbours(int32(g)) {
			f.add(other[v])
		}
		counterpart[g] = f.takeMode()
	}
	return counterpart
}

// distinct counts the labels of the nodes that are listed.
func (g *graph) distinct(labels []int32) (count int) {
	seen := make([]bool, slices.Max(labels)+1)
	for v, label := range labels {
		if g.listed[v] > 0 && !seen[label] {
			seen[label] = true
			count++
		}
	}
	return count
}

package planted

import (
	"math"
	"slices"
)

// consensus puts each node where most samples put it, unless that would leave fewer than the
// fewest groups. Its groups take their labels from the given partition.
func (g *graph) consensus(samples [][]int32, start []int32, fewest int) []int32 {
	if commonest, _ := compare(samples, start); g.distinct(commonest) >= fewest {
		return commonest
	}
	return start
}

// compare gives the label that most samples give each node, and the share of them that give it its present one.
//
// A sample's own labels mean nothing, so each of its groups is named after the
// group of the present partition that holds most of its nodes.
func compare(samples [][]int32, label []int32) (commonest []int32, share []float64) {
	counts := frequencies{of: make([]int32, len(label))}
	names := make([][]int32, len(samples))
	for i, sample := range samples {
		names[i] = counts.counterparts(sample, label)
	}
	commonest = make([]int32, len(label))
	share = make([]float64, len(label))
	for v, present := range label {
		for i, sample := range samples {
			counts.add(names[i][sample[v]])
		}
		// Half a sample each way keeps a few samples from claiming certainty.
		share[v] = (float64(counts.of[present]) + 0.5) / float64(len(samples)+1)
		commonest[v] = counts.takeMode()
	}
	return commonest, share
}

// confidence is the share of the samples that put each node in its group.
//
// The samples of one chain are alike, and chains from other starts can settle on other groups.
// So it is at most the share of the chains whose own consensus keeps the node with most of its group.
func confidence(label []int32, samples, chains [][]int32) []float64 {
	counts := frequencies{of: make([]int32, len(label))}
	dissent := make([]float64, len(label))
	for _, other := range chains {
		counterpart := counts.counterparts(label, other)
		for v, g := range label {
			if other[v] != counterpart[g] {
				dissent[v] += 1 / float64(len(chains)+1)
			}
		}
	}
	_, share := compare(samples, label)
	for v := range share {
		share[v] = math.Floor(1000*min(share[v], 1-dissent[v])) / 1000 // further digits would be noise
	}
	return share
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

package evaluate

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// NMI is the normalised mutual information 2I/(H₁ + H₂) of a partition and the
// truth (Danon, Díaz-Guilera, Duch and Arenas, 2005). It is 1 if both have a
// single community, and 0 if only one has.
//
// The truth is a partition, or a generated network with planted groups. Nodes
// are matched by id, and those that either lacks are left out.
func NMI(partition *data.Partition, truth data.Value) (float64, error) {
	trueFirst, trueSecond, err := trueSets(truth)
	if err != nil {
		return 0, err
	}
	first, second := partitionSets(partition)
	var labels data.Links
	switch {
	case second.Len() > 0 && trueSecond.Len() > 0:
		labels = pairLabels(pairLabels(labels, first, trueFirst), second, trueSecond)
	case second.Len() > 0:
		labels, err = pairWithEither(trueFirst, first, second)
	default:
		labels, err = pairWithEither(first, trueFirst, trueSecond)
	}
	if err != nil {
		return 0, err
	}
	if labels.Len() == 0 {
		return 0, errors.New("the partition and the truth have no node id in common")
	}
	return labelNMI(labels), nil
}

// labelNMI takes each node as a link from its label in one partition to its
// label in the other, so that the contingency table stays sparse.
func labelNMI(labels data.Links) float64 {
	n := float64(labels.Len())
	entropy := func(count int32) float64 {
		if count == 0 {
			return 0
		}
		p := float64(count) / n
		return -float64(p * math.Log(p))
	}
	rows := data.NewAdjacency(int(slices.Max(labels.From))+1, labels, false)
	columns := tallyInts(labels.To)
	cells := make([]int32, len(columns))
	var h1, h2, joint float64
	for a := range int32(rows.Len()) {
		h1 += entropy(int32(rows.Degree(a)))
		for _, b := range rows.Neighbours(a) {
			cells[b]++
		}
		for _, b := range rows.Neighbours(a) {
			joint += entropy(cells[b])
			cells[b] = 0
		}
	}
	for _, count := range columns {
		h2 += entropy(count)
	}
	switch {
	case h1 == 0 && h2 == 0:
		return 1
	case h1 == 0 || h2 == 0:
		return 0
	}
	return min(max(2*(h1+h2-joint)/(h1+h2), 0), 1)
}

// groupedNodes is one set of nodes, with a community for each in Groups.
type groupedNodes struct{ data.Nodes }

// groupsOf gives the group of each of nodes, or -1.
func (g groupedNodes) groupsOf(nodes data.Nodes) []int32 {
	found := g.Find(nodes)
	for i, at := range found {
		if at >= 0 {
			found[i] = g.Groups[at]
		}
	}
	return found
}

// partitionSets splits a partition by node set. The second is empty unless it is of a two-mode network.
func partitionSets(p *data.Partition) (first, second groupedNodes) {
	cut := p.Nodes.Len() - p.Second
	first.IDs, second.IDs = p.Nodes.IDs[:cut], p.Nodes.IDs[cut:]
	first.Groups, second.Groups = p.Community[:cut], p.Community[cut:]
	return first, second
}

func trueSets(truth data.Value) (first, second groupedNodes, err error) {
	switch t := truth.(type) {
	case *data.Partition:
		first, second = partitionSets(t)
	case *data.Network:
		first.Nodes = t.Nodes
	case *data.TwoMode:
		first.Nodes, second.Nodes = t.First, t.Second
	}
	if first.Groups == nil || len(second.Groups) != second.Len() {
		err = fmt.Errorf("the truth is a %s with no planted groups; give a partition instead", truth.Kind())
	}
	return first, second, err
}

// pairLabels appends the two labels of each node that is in both a and b.
func pairLabels(labels data.Links, a, b groupedNodes) data.Links {
	labels.From, labels.To = slices.Grow(labels.From, a.Len()), slices.Grow(labels.To, a.Len())
	for i, label := range b.groupsOf(a.Nodes) {
		if label >= 0 {
			labels.From, labels.To = append(labels.From, a.Groups[i]), append(labels.To, label)
		}
	}
	return labels
}

// pairWithEither pairs nodes with the one of two sets whose ids are most like theirs.
func pairWithEither(nodes, first, second groupedNodes) (data.Links, error) {
	a, b := pairLabels(data.Links{}, nodes, first), pairLabels(data.Links{}, nodes, second)
	// Both are Jaccard's index of the ids, multiplied by the two denominators.
	likeFirst, likeSecond := a.Len()*(nodes.Len()+second.Len()-b.Len()), b.Len()*(nodes.Len()+first.Len()-a.Len())
	switch {
	case likeSecond > likeFirst:
		return b, nil
	case likeSecond == likeFirst && !slices.Equal(a.To, b.To):
		return a, errors.New("the two node sets share their ids, so either could be the one to compare; give the sets distinct ids")
	}
	return a, nil
}

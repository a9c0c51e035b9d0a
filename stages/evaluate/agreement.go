package evaluate

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/discrete"
)

// Agreement says how alike two partitions are. Each measure is 1 if they are
// the same. I is their mutual information, H is the mean of their entropies,
// and E[·] is the mean over all partitions with the same group sizes.
type Agreement struct {
	// NMI is I/H (Danon, Díaz-Guilera, Duch and Arenas, 2005). Many small groups raise it by chance.
	NMI float64
	// AMI is (I − E[I])/(H − E[I]) (Vinh, Epps and Bailey, 2010), which is 0 by chance.
	AMI float64
	// ARI is (R − E[R])/(M − E[R]) (Hubert and Arabie, 1985), which is 0 by chance. R counts the
	// pairs of nodes that both partitions join, and M is the mean of the numbers that each joins.
	ARI float64
}

// Compare measures a partition against the truth, which is a partition or a
// generated network with planted groups. Nodes are matched by id, and those
// that the truth lacks are ignored.
//
// The nodes that the partition leaves out are measured too, so that a method
// gains nothing by skipping the hard ones. They could be read as one community
// or as a community each, and every measure takes the lower of the two readings.
func Compare(partition *data.Partition, truth data.Value) (Agreement, error) {
	return compare(new(stages.Env), inputs{Partition: partition, Truth: truth}, "")
}

func compare(env *stages.Env, in inputs, attribute string) (Agreement, error) {
	labels, err := pairLabels(env, in, attribute)
	if err != nil {
		return Agreement{}, err
	}
	apart := agreementOf(labels)
	leftOut := int32(in.Partition.Len()) // the first number of a node that was left out
	if slices.Max(labels.From) <= leftOut {
		return apart, nil
	}
	for i, community := range labels.From {
		labels.From[i] = min(community, leftOut)
	}
	together := agreementOf(labels)
	return Agreement{
		NMI: min(apart.NMI, together.NMI),
		AMI: min(apart.AMI, together.AMI),
		ARI: min(apart.ARI, together.ARI),
	}, nil
}

// NMI is the normalised mutual information that [Compare] gives.
func NMI(partition *data.Partition, truth data.Value) (float64, error) {
	agreement, err := Compare(partition, truth)
	return agreement.NMI, err
}

// agreementOf takes each node as a link from its group in one partition to its group in the other.
func agreementOf(labels data.Links) Agreement {
	n := labels.Len()
	rows := tally(labels.From)
	columns := tally(labels.To)
	var cells []int32 // the sizes of the groups' overlaps, of which some may be 0
	byRow := data.NewAdjacency(len(rows), labels, false)
	counts := make([]int32, len(columns))
	for row := range int32(len(rows)) {
		for _, column := range byRow.Neighbours(row) {
			counts[column]++
		}
		for _, column := range byRow.Neighbours(row) {
			cells = append(cells, counts[column])
			counts[column] = 0
		}
	}
	first, second, joint := sumGroups(rows, n), sumGroups(columns, n), sumGroups(cells, n)
	switch {
	case first.pairs == joint.pairs && second.pairs == joint.pairs:
		return Agreement{NMI: 1, AMI: 1, ARI: 1}
	case first.entropy == 0 || second.entropy == 0:
		return Agreement{}
	}
	both := first.entropy + second.entropy
	information := both - joint.entropy
	chanceInformation := both - chanceJointEntropy(rows, columns, n)
	chancePairs := first.pairs * second.pairs / float64(data.PairIndex(n, 0))
	return Agreement{
		NMI: min(max(2*information/both, 0), 1),
		AMI: (information - chanceInformation) / (both/2 - chanceInformation),
		ARI: (joint.pairs - chancePairs) / ((first.pairs+second.pairs)/2 - chancePairs),
	}
}

// groupSums are the entropy of some groups, and the number of pairs of nodes within them.
type groupSums struct{ entropy, pairs float64 }

// sumGroups takes the sizes of groups that have n nodes in all.
func sumGroups(sizes []int32, n int) (s groupSums) {
	for _, size := range sizes {
		s.entropy += entropyTerm(int(size), n)
		s.pairs += float64(data.PairIndex(int(size), 0))
	}
	return s
}

// entropyTerm is −p ln p for p = count/n.
func entropyTerm(count, n int) float64 {
	if count == 0 {
		return 0
	}
	p := float64(count) / float64(n)
	return -float64(p * math.Log(p))
}

// chanceJointEntropy is the mean entropy of the contingency tables with these
// row and column sums. A cell's share of it depends only on its two sums, and
// n nodes have fewer than √(2n) distinct group sizes, so the cells go by size.
func chanceJointEntropy(rows, columns []int32, n int) float64 {
	a, b := distribution(rows).Columns, distribution(columns).Columns // each size, and its number of groups
	var room []float64
	entropy := 0.0
	for i, rowSize := range a[0].Numbers {
		for j, columnSize := range b[0].Numbers {
			terms, first, total := discrete.Hypergeometric(int(rowSize), int(columnSize), n).Terms(room)
			cells := a[1].Numbers[i] * b[1].Numbers[j]
			for k, term := range terms {
				entropy += float64(cells * term / total * entropyTerm(first+k, n))
			}
			room = terms
		}
	}
	return entropy
}

package ids

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
)

// Serial returns n nodes whose ids count up from 1.
func Serial(n int) data.Nodes { return data.Nodes{IDs: data.Numbered(n + 1).IDs[1:]} }

// Distinct tells whether no two ids are equal.
func Distinct(ids []string) bool {
	var seen Set
	for i, id := range ids {
		if int(seen.Number(id)) != i {
			return false
		}
	}
	return true
}

// Labels lists what to call each node: its label, or else its id.
func Labels(nodes data.Nodes) []string {
	labels := make([]string, nodes.Len())
	for i := range labels {
		labels[i] = nodes.Label(i)
	}
	return labels
}

// Named makes the labels the ids, provided that they tell the nodes apart. It
// suits formats whose own ids are mere serial numbers.
func Named(nodes data.Nodes) data.Nodes {
	if labels := Labels(nodes); nodes.Labels != nil && Distinct(labels) {
		nodes.IDs, nodes.Labels = labels, nil
	}
	return nodes
}

// Compare orders ids, the shorter first so that 9 precedes 10.
func Compare(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// Sorted orders nodes by id. The references are positions of nodes, which it changes to match the new order.
// Unless all are wanted, it drops the nodes that have no reference.
func Sorted(nodes data.Nodes, references []int32, all bool) data.Nodes {
	rank := make([]int32, nodes.Len())
	for _, i := range references {
		rank[i] = 1
	}
	order := slices.DeleteFunc(table.Range(0, nodes.Len()), func(i int32) bool { return !all && rank[i] == 0 })
	slices.SortFunc(order, func(i, j int32) int { return Compare(nodes.IDs[i], nodes.IDs[j]) })
	for place, i := range order {
		rank[i] = int32(place)
	}
	for at, i := range references {
		references[at] = rank[i]
	}
	return nodes.Pick(order)
}

// Divide splits nodes after the first n.
func Divide(nodes data.Nodes, n int) (first, second data.Nodes) {
	return nodes.Pick(table.Range(0, n)), nodes.Pick(table.Range(n, nodes.Len()))
}

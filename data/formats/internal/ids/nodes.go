package ids

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
)

// Serial returns n nodes whose ids count up from 1.
func Serial(n int) data.Nodes {
	ids := make([]string, n)
	for i := range ids {
		ids[i] = strconv.Itoa(i + 1)
	}
	return data.Nodes{IDs: ids}
}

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

// Named makes the labels the ids, provided that they tell the nodes apart. It
// suits formats whose own ids are mere serial numbers.
func Named(nodes data.Nodes) data.Nodes {
	if nodes.Labels == nil {
		return nodes
	}
	names := make([]string, nodes.Len())
	for i := range names {
		names[i] = nodes.Label(i)
	}
	if Distinct(names) {
		nodes.IDs = names
		nodes.Labels = nil
	}
	return nodes
}

// Compare orders ids, the shorter first so that 9 precedes 10.
func Compare(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }

// Sorted orders nodes by id, and renumbers references to them. Unless all are wanted, it drops those with no reference.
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

package centrality

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Core gives each node the largest k for which it lies in a subgraph whose
// degrees are all at least k (Seidman, 1983). Weights and directions are ignored.
//
// For k = 0, 1, 2, … it peels off the nodes that have at most k links left.
// A node is looked at in no more rounds than its degree, so the time is linear.
func Core(graph data.Graph) []float64 {
	adjacency := graphs.ViewOf(graph).Unweighted().Neighbours()
	core := Degree(graph) // a node's links to those that are left, until it is peeled off
	left := table.Range(0, len(core))
	for k := 0.0; len(left) > 0; k++ {
		peeled := list.Only(left, func(i int32) bool { return core[i] == k })
		for next := 0; next < len(peeled); next++ {
			for _, j := range adjacency.Neighbours(peeled[next]) {
				if core[j] > k {
					core[j]--
					if core[j] == k {
						peeled = append(peeled, j)
					}
				}
			}
		}
		left = slices.DeleteFunc(left, func(i int32) bool { return core[i] == k })
	}
	return core
}

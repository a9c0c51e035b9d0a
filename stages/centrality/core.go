package centrality

import (
	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Core gives each node the largest k for which it lies in a subgraph whose
// degrees are all at least k (Seidman, 1983). Weights and directions are ignored.
//
// For k = 0, 1, 2, … it peels off the nodes that have at most k links left.
// A node is looked at in no more rounds than its degree, so the time is linear.
func Core(graph data.Graph) []float64 {
	adjacency := graphs.ViewOf(graph).Unweighted().Neighbours()
	n := adjacency.Len()
	degree := make([]int, n)
	left := make([]int32, n)
	for i := range int32(n) {
		degree[i] = adjacency.Degree(i)
		left[i] = i
	}
	core := make([]float64, n)
	for k := 0; len(left) > 0; k++ {
		var peeled []int32
		kept := left[:0]
		for _, i := range left {
			if degree[i] == k {
				peeled = append(peeled, i)
			} else if degree[i] > k {
				kept = append(kept, i)
			}
		}
		left = kept
		for next := 0; next < len(peeled); next++ {
			core[peeled[next]] = float64(k)
			for _, j := range adjacency.Neighbours(peeled[next]) {
				degree[j]--
				if degree[j] == k {
					peeled = append(peeled, j)
				}
			}
		}
	}
	return core
}

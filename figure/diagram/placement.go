package diagram

import (
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/random"
)

// A graph lists the neighbours of each node. Each link is listed at both ends.
//
// It is all that the layout is told. So where nodes of one colour end up together, the links have put
// them there, and the picture is evidence.
type graph [][]int

// SmallNetwork is the most nodes for which a reader follows each link.
const SmallNetwork = 15

// components finds the connected components, and lays each out.
func (g graph) components() (components []component) {
	hops := make([]int, len(g))
	number := make([]int, len(g)) // of each node within its component
	for v := range g {
		if hops[v] > 0 {
			continue
		}
		nodes := g.search(v, hops)
		for i, u := range nodes {
			number[u] = i
		}
		part := make(graph, len(nodes))
		for i, u := range nodes {
			part[i] = list.Map(g[u], func(w int) int { return number[w] })
		}
		// Matching distances to path lengths untangles it, and in all but small ones forces then draw communities apart.
		stream := random.New(1)
		shape := part.matchDistances(&stream)
		if len(part) > SmallNetwork {
			part.applyForces(shape, &stream)
		}
		size := normalise(shape).Scale(1.1) // a margin keeps it apart from the next
		components = append(components, component{nodes, shape, size.Add(canvas.Pt(1, 1))})
	}
	return components
}

// search goes breadth first through the nodes whose hops are 0, sets them
// to one more than their distance from start, and lists them.
func (g graph) search(start int, hops []int) []int {
	queue := []int{start}
	hops[start] = 1
	for i := 0; i < len(queue); i++ {
		for _, u := range g[queue[i]] {
			if hops[u] == 0 {
				hops[u] = hops[queue[i]] + 1
				queue = append(queue, u)
			}
		}
	}
	return queue
}

// indices lists 0, 1, …, n − 1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

package diagram

import (
	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/internal/random"
)

// A graph lists the neighbours of each node. Each link is listed at both ends, and none is a loop.
//
// It is all that the layout is told. So where nodes of one colour end up together, the links have put
// them there, and the picture is evidence.
type graph [][]int

// SmallNetwork is the most nodes for which a reader follows each link.
const SmallNetwork = 15

// place lays out each connected component alone, and packs them together.
// The same graph always gets the same positions.
func (g graph) place() []vg.Point {
	members, shapes := g.components()
	pack(shapes)
	positions := make([]vg.Point, len(g))
	for c, component := range members {
		for i, v := range component {
			positions[v] = shapes[c][i]
		}
	}
	return positions
}

// components lists the nodes of each connected component, and their positions within it.
func (g graph) components() (members [][]int, shapes [][]vg.Point) {
	hops := make([]int, len(g))
	number := make([]int, len(g)) // of each node within its component
	for v := range g {
		if hops[v] == 0 {
			component := g.search(v, hops)
			members = append(members, component)
			shapes = append(shapes, g.renumbered(component, number).placeConnected())
		}
	}
	return members, shapes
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

// renumbered is a component as a graph of its own. It notes each member's new number.
func (g graph) renumbered(component, number []int) graph {
	for i, v := range component {
		number[v] = i
	}
	part := make(graph, len(component))
	for i, v := range component {
		for _, u := range g[v] {
			part[i] = append(part[i], number[u])
		}
	}
	return part
}

// placeConnected lays out a connected graph. Matching distances to path lengths
// untangles it, and in all but small ones forces then draw communities apart.
func (g graph) placeConnected() []vg.Point {
	stream := random.New(1)
	positions := g.matchDistances(&stream)
	if len(g) > SmallNetwork {
		g.applyForces(positions, &stream)
	}
	return positions
}

// indices lists 0, 1, …, n − 1.
func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

package figure

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
)

// layered puts the first mode in a row above the second. Groups stay together,
// and within them nodes are sorted by the mean place of their neighbours,
// which removes most crossings.
func (n Network) layered() []vg.Point {
	var rows [2][]int
	for i, node := range n.Nodes {
		if node.Second {
			rows[1] = append(rows[1], i)
		} else {
			rows[0] = append(rows[0], i)
		}
	}
	near := n.neighbours()
	places, pull := make([]vg.Point, len(near)), make([]vg.Length, len(near))
	const sweeps = 12
	for sweep := range sweeps {
		row := rows[sweep%2]
		for _, v := range row {
			pull[v] = 0
			for _, u := range near[v] {
				pull[v] += places[u].X / vg.Length(len(near[v]))
			}
		}
		slices.SortStableFunc(row, func(a, b int) int {
			return cmp.Or(compareNames(n.Nodes[a].Group, n.Nodes[b].Group), cmp.Compare(pull[a], pull[b]))
		})
		for k, v := range row {
			places[v] = pt((vg.Length(k)+0.5)/vg.Length(len(row)), vg.Length(1-sweep%2))
		}
	}
	return places
}

package diagram

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
)

// placeInLayers puts the nodes of a two-mode network in two rows, at y = 1 and y = 0, with x between 0 and 1.
// Each row in turn is sorted by the mean place of its nodes' neighbours, which removes most
// crossings. This is the barycentre method of Sugiyama, Tagawa and Toda (1981).
func (g graph) placeInLayers(upper, lower []int) []vg.Point {
	const sweeps = 12
	rows := [2][]int{slices.Clone(upper), slices.Clone(lower)}
	positions := g.inLine()
	mean := make([]vg.Length, len(g))
	for sweep := range sweeps {
		row := rows[sweep%2]
		for _, v := range row {
			mean[v] = 0
			for _, u := range g[v] {
				mean[v] += positions[u].X / vg.Length(len(g[v]))
			}
		}
		slices.SortStableFunc(row, func(a, b int) int { return cmp.Compare(mean[a], mean[b]) })
		for k, v := range row {
			positions[v] = canvas.Pt((vg.Length(k)+0.5)/vg.Length(len(row)), vg.Length(1-sweep%2))
		}
	}
	return positions
}

// inLine gives the sweeps their start, since they cannot separate communities that begin mixed. It lays
// the components out side by side, each with its long axis along x.
func (g graph) inLine() []vg.Point {
	positions := make([]vg.Point, len(g))
	members, shapes := g.components()
	var left vg.Length
	for c, component := range members {
		size := normalise(shapes[c])
		for i, v := range component {
			positions[v].X = left + shapes[c][i].X
		}
		left += size.X + 1
	}
	return positions
}

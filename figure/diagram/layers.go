package diagram

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/portable"
)

// placeInLayers puts the nodes of a two-mode network in two rows, at y = 1 and y = 0, with x between 0 and 1.
// Each row in turn is sorted by the mean place of its nodes' neighbours, which removes most
// crossings. This is the barycentre method of Sugiyama, Tagawa and Toda (1981).
func (n Network) placeInLayers() []vg.Point {
	const sweeps = 12
	g := n.graph()
	// Sweeps cannot separate communities that begin mixed, so they start from the components side by side.
	positions := g.place(1e30)
	rows := n.modes()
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

// modes lists the nodes of the first mode, and those of the second.
func (n Network) modes() (modes [2][]int) {
	for v, node := range n.Nodes {
		mode := portable.OneIf(node.Second)
		modes[mode] = append(modes[mode], v)
	}
	return modes
}

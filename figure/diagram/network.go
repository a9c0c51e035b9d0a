// Package diagram draws a network as nodes and links, in a panel of a [figure.Figure]. Start at [Network].
//
// A network that is too large is first cut down (excerpt.go). Its links alone then place its nodes
// (placement.go, pack.go), and diagram.go fits those positions to the panel. Colours and sizes are in style.go, and the
// rest is drawn by links.go and labels.go.
package diagram

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/list"
)

// A Network is a plot. Its nodes are placed by its links alone. Panels with the
// same nodes and mostly the same links put the nodes in the same positions.
type Network struct {
	Nodes    []Node
	Links    []Link
	Directed bool // draw arrows
	Layers   bool // put the two modes in two rows, and not where forces take them
	Weights  bool // write the links' weights, as far as they fit
	Naming   Naming

	SizeBy  string   // what the nodes' Size is, if they differ in it
	ShadeBy string   // what their Shade is; if empty, they are coloured by Group
	Details []string // what their Details are
	Note    string   // written under the drawing
}

// Naming says which nodes have their names written, as far as they fit.
type Naming int

// The choices of names.
const (
	NoNames  Naming = iota
	HubNames        // of the largest few
	AllNames
)

// A Node is a circle, or a square if it is of the second mode.
type Node struct {
	ID      string // is not drawn
	Name    string
	Second  bool
	Group   string   // shown by colour; may be empty
	Shade   float64  // shown by colour, on a colour bar; may be NaN
	Size    float64  // shown by area; may be NaN
	Details []string // shown to a reader who points at it
	Out, In int      // how many links leave and reach it in the whole network, of which only some may be drawn
}

// A Link joins two different nodes, given by index, and is listed once. Heavier links are thicker.
type Link struct {
	From, To int
	Weight   float64
}

func (l Link) ends() [2]int { return [2]int{l.From, l.To} }

// Prepare implements [figure.Plot]. Of a very large network it draws the [Network.Excerpt].
func (n Network) Prepare(panel figure.Panel, all *figure.Shared) (figure.Prepared, error) {
	for _, l := range n.Links {
		if min(l.From, l.To) < 0 || max(l.From, l.To) >= len(n.Nodes) {
			return figure.Prepared{}, fmt.Errorf("a link joins nodes %d and %d, in a network of %d",
				l.From, l.To, len(n.Nodes))
		}
	}
	if len(n.Nodes) == 0 {
		return figure.Prepared{}, nil
	}
	n, _ = n.Excerpt()
	if sizes := n.sizes(); sizes.Lo < sizes.Hi {
		n.Note += fmt.Sprintf(" Node size shows %s, from %s to %s.", n.SizeBy, formatNumber(sizes.Lo), formatNumber(sizes.Hi))
	}
	d := &diagram{Network: n, layout: n.positions(all), noteText: all.NoteText}
	if n.ShadeBy != "" {
		d.colourByShade(all.Legend)
	} else {
		d.colourByGroup(all.Legend)
	}
	scene := &Scene{
		Title:        panel.Title,
		ColourBy:     cmp.Or(n.ShadeBy, all.Legend.Heading),
		PictureFirst: n.Weights || n.Layers || all.Panels > 1,
		diagram:      d,
	}
	all.Scenes = append(all.Scenes, scene)

	tallest := 130 + 28*vg.Length(math.Sqrt(float64(len(n.Nodes))))
	if n.Layers {
		tallest = min(tallest, 300)
	}
	if len(n.Links) > maxPaintedLinks { // the diagram's own note lacks this, as a web page shows them all
		n.Note += fmt.Sprintf(" This picture has %d of the %d links.", maxPaintedLinks, len(n.Links))
	}
	paint := func(s *canvas.Surface, area vg.Rectangle) {
		d.fit(area)
		d.paint(s)
		scene.fill()
	}
	return figure.Prepared{Tallest: tallest, Colour: d.bar, Note: n.Note, Paint: paint}, nil
}

// graph ignores directions.
func (n Network) graph() graph {
	g := make(graph, len(n.Nodes))
	for _, l := range n.Links {
		g[l.From] = append(g[l.From], l.To)
		g[l.To] = append(g[l.To], l.From)
	}
	for i := range g {
		slices.Sort(g[i])
		g[i] = slices.Compact(g[i])
	}
	return g
}

// positions lays the network out, unless an earlier panel's layout suits it.
func (n Network) positions(all *figure.Shared) []vg.Point {
	if n.Layers {
		return n.placeInLayers()
	}
	for _, earlier := range all.Scenes {
		if scene, ok := earlier.(*Scene); ok {
			if positions := scene.diagram.layoutFor(n); positions != nil {
				return positions
			}
		}
	}
	// In a dense network, such as a projection, the many light links would drown the heavy ones.
	const linksPerNode, landscape = 10, 1.4
	n.Links = n.heaviest(linksPerNode * len(n.Nodes))
	return n.graph().place(landscape)
}

// layoutFor gives the diagram's layout to a network that has the same nodes, and
// at least half of whose links the diagram has too. Any other gets nil.
func (d *diagram) layoutFor(n Network) []vg.Point {
	key := func(node Node) string { return fmt.Sprint(node.Second, node.ID) }
	number := map[string]int{} // from 1
	for v, node := range d.Nodes {
		number[key(node)] = v + 1
	}
	counterparts := list.Map(n.Nodes, func(node Node) int { return number[key(node)] - 1 })
	if d.Layers || len(number) != len(n.Nodes) || slices.Contains(counterparts, -1) {
		return nil
	}
	g := d.graph()
	known := list.Only(n.Links, func(l Link) bool {
		_, found := slices.BinarySearch(g[counterparts[l.From]], counterparts[l.To])
		return found
	})
	if 2*len(known) < len(n.Links) {
		return nil
	}
	return list.Map(counterparts, func(v int) vg.Point { return d.layout[v] })
}

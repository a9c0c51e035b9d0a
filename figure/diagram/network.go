// Package diagram draws a network as nodes and links, in a panel of a [figure.Figure]. Start at [Network].
//
// A network that is too large is first cut down (excerpt.go). Its links alone then place its nodes
// (placement.go), and diagram.go fits those positions to the panel. Colours and sizes are in style.go, and the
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

	SizeBy  string   // what the nodes' Size is; if empty, all are equally large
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

// A Link joins two nodes, given by index. Heavier links are thicker, and repeated ones add up.
type Link struct {
	From, To int
	Weight   float64
}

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
	d := &diagram{Network: n, colouring: n.colour(all.Legend), layout: n.positions(all), noteText: all.NoteText}
	scene := &Scene{
		Title:        panel.Title,
		ColourBy:     cmp.Or(n.ShadeBy, all.Legend.Heading),
		PictureFirst: n.Weights || n.Layers || all.Panels > 1,
		diagram:      d,
	}
	all.Scenes = append(all.Scenes, scene)

	drawing := figure.Prepared{
		Tallest: 130 + 28*vg.Length(math.Sqrt(float64(len(n.Nodes)))),
		Colour:  d.bar,
		Note:    n.Note + n.sizeNote(),
		Paint: func(s *canvas.Surface, area vg.Rectangle) {
			d.fit(area)
			d.paint(s)
			scene.fill()
		},
	}
	if len(n.Links) > maxPaintedLinks {
		drawing.Note += fmt.Sprintf(" This picture has %d of the %d links.", maxPaintedLinks, len(n.Links))
	}
	if n.Layers {
		drawing.Tallest = min(drawing.Tallest, 300)
	}
	return drawing, nil
}

// graph ignores directions and loops.
func (n Network) graph() graph {
	g := make(graph, len(n.Nodes))
	for _, l := range n.Links {
		if l.From != l.To {
			g[l.From] = append(g[l.From], l.To)
			g[l.To] = append(g[l.To], l.From)
		}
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
		var upper, lower []int
		for i, node := range n.Nodes {
			if node.Second {
				lower = append(lower, i)
			} else {
				upper = append(upper, i)
			}
		}
		return n.graph().placeInLayers(upper, lower)
	}
	for _, earlier := range all.Scenes {
		if scene, ok := earlier.(*Scene); ok {
			if positions := scene.diagram.layoutFor(n); positions != nil {
				return positions
			}
		}
	}
	// In a dense network, such as a projection, the many light links would drown the heavy ones.
	const linksPerNode = 10
	n.Links = n.heaviest(linksPerNode * len(n.Nodes))
	return n.graph().place()
}

// layoutFor gives the diagram's layout to a network that has the same nodes, and
// at least half of whose links are known. Any other gets nil.
func (d *diagram) layoutFor(n Network) []vg.Point {
	if d.Layers || len(n.Nodes) != len(d.Nodes) {
		return nil
	}
	type name struct {
		id     string
		second bool
	}
	unused := map[name]int{}
	for i, node := range d.Nodes {
		unused[name{node.ID, node.Second}] = i
	}
	var counterparts []int // the diagram's number for each of the network's nodes
	var positions []vg.Point
	for _, node := range n.Nodes {
		counterpart, ok := unused[name{node.ID, node.Second}]
		if !ok {
			return nil
		}
		delete(unused, name{node.ID, node.Second})
		counterparts = append(counterparts, counterpart)
		positions = append(positions, d.layout[counterpart])
	}
	g := d.graph()
	known := 0
	for _, l := range n.Links {
		if _, ok := slices.BinarySearch(g[counterparts[l.From]], counterparts[l.To]); ok || l.From == l.To {
			known++
		}
	}
	if 2*known < len(n.Links) {
		return nil
	}
	return positions
}

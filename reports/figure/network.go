package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Network is drawn as nodes and links, with the nodes of a group together.
// Panels with the same nodes and mostly the same links put the nodes in the
// same places. Of a network with more than 1000 nodes or 5000 links, the best
// connected part is drawn, with a note to say so.
type Network struct {
	Nodes    []Node
	Links    []Link
	Directed bool   // draw arrows
	Layers   bool   // put the two modes in two rows, and not where forces take them
	Names    bool   // write the nodes' names, as far as they fit
	Weights  bool   // write the links' weights, as far as they fit
	Note     string // written under the drawing
}

// A Node is a circle, or a square if it is of the second mode.
type Node struct {
	ID     string // is not drawn
	Name   string
	Group  string // its community, shown by colour; may be empty
	Second bool
}

// A Link joins two nodes, given by index. Heavier links are thicker, and
// repeated ones add up.
type Link struct {
	From, To int
	Weight   float64
}

func (n Network) prepare(_, _ Axis, all *shared) (drawing, error) {
	for _, l := range n.Links {
		if min(l.From, l.To) < 0 || max(l.From, l.To) >= len(n.Nodes) {
			return drawing{}, fmt.Errorf("a link joins nodes %d and %d, in a network of %d", l.From, l.To, len(n.Nodes))
		}
	}
	d := drawing{tallest: 130 + 28*vg.Length(math.Sqrt(float64(len(n.Nodes))))}
	if len(n.Nodes) == 0 {
		return d, nil
	}
	n = n.Excerpt()
	d.note = n.Note
	colours := n.colours(&all.legend)
	var places []vg.Point
	if n.Layers {
		places, d.tallest = n.layered(), min(d.tallest, 300)
	} else {
		places = all.places(n)
	}
	d.paint = func(s *sheet, area vg.Rectangle) { newDiagram(n, places, colours, area).paint(s) }
	return d, nil
}

// neighbours ignores directions and loops.
func (n Network) neighbours() [][]int {
	near := make([][]int, len(n.Nodes))
	for _, l := range n.Links {
		if l.From != l.To {
			near[l.From], near[l.To] = append(near[l.From], l.To), append(near[l.To], l.From)
		}
	}
	for i := range near {
		slices.Sort(near[i])
		near[i] = slices.Compact(near[i])
	}
	return near
}

// maxGroups is about as many colours as a reader can match to a legend.
const maxGroups = 14

// colours gives the largest groups a colour each, and the others grey.
func (n Network) colours(l *legend) []color.NRGBA {
	sizes := map[string]int{}
	for _, node := range n.Nodes {
		sizes[node.Group]++
	}
	delete(sizes, "")
	groups := slices.SortedFunc(maps.Keys(sizes), func(a, b string) int { return cmp.Or(sizes[b]-sizes[a], compareNames(a, b)) })
	groups = groups[:min(len(groups), maxGroups)]
	slices.SortFunc(groups, compareNames)
	byGroup := map[string]color.NRGBA{}
	for _, g := range groups {
		byGroup[g] = l.pen(g, func(p pen, s *sheet, at vg.Point) { nodeKey(s, at, p.solid()) }).solid()
	}
	if len(groups) < len(sizes) {
		l.others = true
	}
	colours := make([]color.NRGBA, len(n.Nodes))
	for i, node := range n.Nodes {
		colour, ok := byGroup[node.Group]
		switch {
		case ok:
			colours[i] = colour
		case len(groups) > 0:
			colours[i] = pale
		case node.Second:
			colours[i] = mix(hues[4], white, 0.4)
		default:
			colours[i] = mix(hues[5], white, 0.3)
		}
	}
	return colours
}

// compareNames puts 2 before 10.
func compareNames(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

func nodeKey(s *sheet, at vg.Point, colour color.NRGBA) {
	s.fill(colour, appendScaled(nil, circle(), at.Add(pt(keyWidth/2-5, 0)), 4.5))
}

// A layout is where an earlier panel put its nodes.
type layout struct {
	places map[nodeID]vg.Point
	linked map[[2]nodeID]bool
}

type nodeID struct {
	name   string
	second bool
}

func (n Network) id(i int) nodeID { return nodeID{n.Nodes[i].Name, n.Nodes[i].Second} }

// places reuses an earlier layout if one suits the network.
func (all *shared) places(n Network) []vg.Point {
	for _, l := range all.layouts {
		if places, ok := l.reuse(n); ok {
			return places
		}
	}
	places := n.spread()
	l := layout{map[nodeID]vg.Point{}, map[[2]nodeID]bool{}}
	for i, at := range places {
		l.places[n.id(i)] = at
	}
	for _, link := range n.Links {
		a, b := n.id(link.From), n.id(link.To)
		l.linked[[2]nodeID{a, b}], l.linked[[2]nodeID{b, a}] = true, true
	}
	all.layouts = append(all.layouts, l)
	return places
}

// reuse needs the same nodes, and at least half of the links to be known.
func (l layout) reuse(n Network) (places []vg.Point, ok bool) {
	unused := maps.Clone(l.places)
	for i := range n.Nodes {
		at, ok := unused[n.id(i)]
		if !ok {
			return nil, false
		}
		delete(unused, n.id(i))
		places = append(places, at)
	}
	known := 0
	for _, link := range n.Links {
		if l.linked[[2]nodeID{n.id(link.From), n.id(link.To)}] {
			known++
		}
	}
	return places, len(unused) == 0 && 2*known >= len(n.Links)
}

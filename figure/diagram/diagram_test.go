package diagram

import (
	"cmp"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/random"
)

// planted has groups of equal size. A link stays within its first node's group with the probability within.
func planted(nodes, groups, links int, within float64) Network {
	var n Network
	stream := random.New(7)
	for i := range nodes {
		n.Nodes = append(n.Nodes, Node{ID: strconv.Itoa(i), Group: strconv.Itoa(i % groups)})
	}
	for range links {
		a, b := stream.IntN(nodes), stream.IntN(nodes)
		if stream.Float64() < within {
			b = stream.IntN(nodes/groups)*groups + a%groups
		}
		n.Links = append(n.Links, Link{a, b, 1})
	}
	return n
}

// draw gives the diagram of each network, as the panels of one figure.
func draw(t *testing.T, networks ...Network) []*diagram {
	t.Helper()
	var f figure.Figure
	for _, n := range networks {
		f.Panels = append(f.Panels, figure.Panel{Plot: n})
	}
	picture, err := figure.Draw(f)
	if err != nil {
		t.Fatal(err)
	}
	var diagrams []*diagram
	for _, scene := range picture.Scenes {
		diagrams = append(diagrams, scene.(*Scene).diagram)
	}
	return diagrams
}

// purity is the share of nodes, among the first 500, whose nearest in the picture is of their own group.
func purity(d *diagram) float64 {
	sample := d.positions[:min(len(d.positions), 500)]
	alike := 0.0
	for i, at := range sample {
		nearest := slices.MinFunc(slices.Delete(indices(len(d.positions)), i, i+1), func(a, b int) int {
			return cmp.Compare(canvas.Distance(at, d.positions[a]), canvas.Distance(at, d.positions[b]))
		})
		if d.Nodes[nearest].Group == d.Nodes[i].Group {
			alike++
		}
	}
	return alike / float64(len(sample))
}

func TestColoursDoNotMoveNodes(t *testing.T) {
	for _, layers := range []bool{false, true} {
		coloured := planted(300, 3, 900, 0) // the groups have nothing to do with the links
		coloured.Layers = layers
		plain := coloured
		plain.Nodes = make([]Node, 300)
		d := draw(t, coloured)[0]
		if !slices.Equal(d.positions, draw(t, plain)[0].positions) {
			t.Errorf("layers %t: the groups changed the positions", layers)
		}
		if got := purity(d); !layers && got > 0.45 { // chance gives a third
			t.Errorf("a random graph is drawn in territories: purity %.2f", got)
		}
	}
}

func TestLinksAloneShowCommunities(t *testing.T) {
	for _, n := range []Network{planted(128, 4, 600, 0.9), planted(10_000, 50, 60_000, 0.75)} {
		if got := purity(draw(t, n)[0]); got < 0.9 {
			t.Errorf("%d nodes: purity %.2f", len(n.Nodes), got)
		}
	}
}

func TestHeavyLinksShapeADenseNetwork(t *testing.T) {
	n := planted(90, 3, 0, 0)
	for i := range n.Nodes {
		for j := range i {
			n.Links = append(n.Links, Link{i, j, map[bool]float64{true: 5, false: 1}[i%3 == j%3]})
		}
	}
	if got := purity(draw(t, n)[0]); got < 0.95 {
		t.Errorf("purity %.2f", got)
	}
}

func TestNodesStayApartAndInside(t *testing.T) {
	for _, n := range []Network{planted(6, 1, 0, 0), planted(128, 4, 600, 0.95), planted(300, 3, 160, 0.9)} {
		n.SizeBy = "number"
		for i := range n.Nodes {
			n.Nodes[i].Size = float64(i * i)
		}
		d := draw(t, n)[0]
		for i, at := range d.positions {
			for j, other := range d.positions[:i] {
				if !canvas.Inside(d.area, at) || canvas.Distance(at, other) < d.radii[i]+d.radii[j] {
					t.Fatalf("node %d of %d is outside, or on node %d", i, len(n.Nodes), j)
				}
			}
		}
	}
}

func TestNoGroupTakesAllTheNames(t *testing.T) {
	n := planted(300, 10, 900, 0.9)
	n.Naming = HubNames
	n.SizeBy = "group"
	for i := range n.Nodes {
		n.Nodes[i].Size = float64(i % 10)
	}
	d := draw(t, n)[0]
	named := d.namedNodes(d.graph())
	if groups := []int{named[0] % 10, named[1] % 10, named[2] % 10}; !slices.Equal(groups, []int{9, 9, 8}) {
		t.Errorf("the first names are of the groups %v", groups)
	}
}

func TestAStarHasOneHub(t *testing.T) {
	n := Network{Nodes: make([]Node, 100), Naming: HubNames}
	for leaf := range 99 {
		n.Links = append(n.Links, Link{leaf, 99, 1})
	}
	d := draw(t, n)[0]
	if got := d.namedNodes(d.graph()); !slices.Equal(got, []int{99}) {
		t.Errorf("the hubs are %v", got)
	}
}

func TestSizesAreNotExaggerated(t *testing.T) {
	n := Network{SizeBy: "age", Nodes: []Node{{Size: 100}, {Size: 121}}}
	if radii := n.radiiFor(2); radii[1]/radii[0] < 1.099 || radii[1]/radii[0] > 1.101 {
		t.Errorf("sizes 100 and 121 have radii %v", radii)
	}
}

func TestPanelsSharePlacesOnlyWhenLinksAgree(t *testing.T) {
	first := planted(20, 2, 60, 0.9)
	fewer := Network{Nodes: first.Nodes, Links: first.Links[:10]}
	unrelated := Network{Nodes: first.Nodes, Links: planted(20, 1, 12, 0).Links[6:]}
	d := draw(t, first, fewer, unrelated)
	if !slices.Equal(d[1].layout, d[0].layout) {
		t.Error("a subgraph was laid out afresh")
	}
	if slices.Equal(d[2].layout, d[0].layout) {
		t.Error("unrelated links kept the layout")
	}
}

func TestExcerptLeavesNoNodeWithoutLinks(t *testing.T) {
	n := planted(25_000, 3, 200_000, 0.9)
	for i := range n.Links {
		n.Links[i].Weight = float64(n.Links[i].From)
	}
	part, kept := n.Excerpt()
	if len(part.Nodes) != maxNodes || len(part.Links) != maxLinks || part.Nodes[99].ID != n.Nodes[kept[99]].ID {
		t.Errorf("%d nodes and %d links", len(part.Nodes), len(part.Links))
	}
	if i := slices.IndexFunc(part.graph(), func(near []int) bool { return len(near) == 0 }); i >= 0 {
		t.Errorf("node %d lost its links", i)
	}
}

func TestLinksGoRoundNodesInTheirWay(t *testing.T) {
	n := Network{Nodes: make([]Node, 3), Links: []Link{{0, 2, 1}, {2, 0, 1}}, Directed: true}
	d := &diagram{Network: n, layout: []vg.Point{{X: 0}, {X: 1}, {X: 2}}}
	d.fit(canvas.Rect(0, 0, 300, 200))
	there, back := d.curves[0].at(0.5), d.curves[1].at(0.5)
	if y := d.positions[1].Y; there.Y > y-d.radius || back.Y < y+d.radius {
		t.Errorf("the arcs pass %v and %v, by a node at %v", there, back, d.positions[1])
	}
}

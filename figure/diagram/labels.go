package diagram

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/reweave/reweave/figure/canvas"
	"github.com/reweave/reweave/internal/list"
)

var nameText = canvas.Style{Size: 9}

// labelBudget is how many of the wanted labels to write. Too many would hide the network, so it then gets few.
func labelBudget(wanted int) int {
	if wanted > 150 {
		return 25
	}
	return wanted
}

// A labeller writes labels where they cover no node and no other label.
type labeller struct {
	*canvas.Surface
	area  vg.Rectangle
	taken []vg.Rectangle
}

// write centres the text on the first free spot, and reports if there was one.
func (l *labeller) write(st canvas.Style, text string, backing color.NRGBA, spots []vg.Point) bool {
	for _, at := range spots {
		box := canvas.Around(at, reach(st, text))
		if l.isFree(box) {
			l.taken = append(l.taken, box)
			l.Fill(backing, box.Path())
			l.Text(st, at, canvas.Centred, text)
			return true
		}
	}
	return false
}

func (l *labeller) isFree(box vg.Rectangle) bool {
	overlaps := func(r vg.Rectangle) bool {
		return r.Min.X < box.Max.X && box.Min.X < r.Max.X && r.Min.Y < box.Max.Y && box.Min.Y < r.Max.Y
	}
	return canvas.Inside(l.area, box.Min) && canvas.Inside(l.area, box.Max) && !slices.ContainsFunc(l.taken, overlaps)
}

// reach is half the width and height of a label.
func reach(st canvas.Style, text string) vg.Point { return canvas.Pt(st.Width(text)/2+1, st.Size/2) }

func (d *diagram) name(node int) string { return nameText.Shorten(d.Nodes[node].Name, 110) }

// paintLabels writes what fits, and says below the area how much that was.
func (d *diagram) paintLabels(s *canvas.Surface) {
	l := &labeller{Surface: s, area: d.area}
	g := d.graph()
	named := d.namedNodes(g)
	for v, at := range d.positions {
		// Among many nodes, a hub's name finds room only if it may cover some of the others.
		if d.Naming != HubNames || slices.Contains(named, v) {
			l.taken = append(l.taken, canvas.Around(at, canvas.Pt(1, 1).Scale(d.radii[v]*canvas.HalfSquare)))
		}
	}
	names := d.writeNames(l, g, named)
	weights := 0
	if d.Weights {
		weights = d.writeWeights(l)
	}
	top := canvas.Pt(canvas.Middle(d.area).X, d.area.Min.Y+d.noteText.Leading()/2)
	s.Paragraph(d.noteText, top, canvas.Centred, d.shortfall(names, weights))
}

// shortfall gives the lines of a note on how many names and weights were written, if not all that were wanted.
func (d *diagram) shortfall(names, weights int) []string {
	var counts []string
	if d.Naming == AllNames && names < len(d.Nodes) {
		counts = append(counts, fmt.Sprintf("%d of %d names", names, len(d.Nodes)))
	}
	if d.Weights && weights < len(d.Links) {
		counts = append(counts, fmt.Sprintf("%d of %d weights", weights, len(d.Links)))
	}
	if counts == nil {
		return nil
	}
	return d.noteText.Wrap(strings.Join(counts, " and ")+" shown.", d.area.Size().X, 4)
}

// namedNodes lists the nodes whose names are wanted: the largest first, and then those with most links.
func (d *diagram) namedNodes(g graph) []int {
	order := indices(len(g))
	largerFirst := func(a, b int) int { return cmp.Or(cmp.Compare(d.radii[b], d.radii[a]), len(g[b])-len(g[a])) }
	slices.SortStableFunc(order, largerFirst)
	switch d.Naming {
	case NoNames:
		return nil
	case HubNames:
		// A node that is no larger than the median one is no hub.
		larger, _ := slices.BinarySearchFunc(order, order[len(order)/2], largerFirst)
		return d.hubs(order[:larger])
	}
	return order
}

// hubs takes the first few nodes, and one more for each 150 × 150 points or so.
// The groups share them, or one clique could take all.
func (d *diagram) hubs(order []int) []int {
	size := d.area.Size()
	wanted := 3 + int(size.X*size.Y/24_000)
	taken := map[string]int{} // by each group
	for _, node := range d.Nodes {
		taken[node.Group] = 0
	}
	hubs := list.Only(order, func(v int) bool {
		taken[d.Nodes[v].Group]++
		return taken[d.Nodes[v].Group] <= max(2, wanted/len(taken))
	})
	return hubs[:min(len(hubs), wanted)]
}

// writeNames writes the names of some nodes, as far as there is room, and counts them.
func (d *diagram) writeNames(l *labeller, g graph, nodes []int) (written int) {
	for _, v := range nodes {
		name := d.name(v)
		switch {
		case d.namesInside || name == "":
			style := nameText
			style.Colour = contrasting(d.colourOf(v))
			l.Text(style, d.positions[v], canvas.Centred, name)
		case d.namesRotated:
			d.writeRotated(l.Surface, v, nameText.Shorten(name, d.rotatedRoom()))
		case written >= labelBudget(len(nodes)):
			return written
		case !l.write(nameText, name, canvas.Translucent(canvas.White, 0.75), d.spotsBeside(v, g[v], name)):
			continue
		}
		written++
	}
	return written
}

// writeRotated writes above a node of the upper layer, or below one of the lower.
func (d *diagram) writeRotated(s *canvas.Surface, v int, name string) {
	s.Rotated(d.positions[v], math.Pi/2, func() {
		if d.Nodes[v].Second {
			s.Text(nameText, canvas.Pt(-d.radii[v]-3, 0), canvas.Right, name)
		} else {
			s.Text(nameText, canvas.Pt(d.radii[v]+3, 0), canvas.Left, name)
		}
	})
}

// spotsBeside lists positions for a node's name, first those that face away from
// its links.
func (d *diagram) spotsBeside(v int, neighbours []int, name string) []vg.Point {
	links := canvas.Pt(0, 0.01)
	for _, u := range neighbours {
		links = links.Add(canvas.Direction(d.positions[v], d.positions[u]))
	}
	spots := []vg.Point{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}}
	if !d.Layers {
		spots = append(spots, canvas.Pt(0.7, 1), canvas.Pt(-0.7, 1), canvas.Pt(0.7, -1), canvas.Pt(-0.7, -1))
	}
	slices.SortStableFunc(spots, func(a, b vg.Point) int {
		return cmp.Compare(canvas.Direction(vg.Point{}, a).Dot(links), canvas.Direction(vg.Point{}, b).Dot(links))
	})
	offset := reach(nameText, name).Add(canvas.Pt(d.radii[v]+1, d.radii[v]+1))
	for i, direction := range spots {
		spots[i] = d.positions[v].Add(canvas.Pt(direction.X*offset.X, direction.Y*offset.Y))
	}
	return spots
}

// writeWeights writes the weights that fit, from the heaviest down, and counts them.
func (d *diagram) writeWeights(l *labeller) (written int) {
	weightText := canvas.Style{Size: d.noteText.Size}
	slices.SortStableFunc(d.curves, func(a, b curve) int { return cmp.Compare(b.Weight, a.Weight) })
	for _, c := range d.curves[:labelBudget(len(d.curves))] {
		if l.write(weightText, formatNumber(c.Weight), canvas.White, d.spotsAlong(c)) {
			written++
		}
	}
	return written
}

// spotsAlong lists positions on a link from its middle outwards. Those near
// another link come last, as a weight there could belong to either.
func (d *diagram) spotsAlong(link curve) []vg.Point {
	spots := list.Map([]vg.Length{.5, .43, .57, .36, .64, .29, .71, .22, .78}, link.at)
	clearance := map[vg.Point]vg.Length{}
	for _, at := range spots {
		clearance[at] = d.clearance(at, link)
	}
	slices.SortStableFunc(spots, func(a, b vg.Point) int { return cmp.Compare(clearance[b], clearance[a]) })
	return spots
}

// clearance is the distance from a point to the nearest other link, or an ample one if none is that near.
func (d *diagram) clearance(at vg.Point, except curve) vg.Length {
	const samples, ample = 40, 13
	least := vg.Length(ample)
	for _, c := range d.curves {
		if c != except && canvas.Distance(canvas.Clamp(canvas.Bounds(c.points[:]), at), at) < least {
			for k := range samples {
				least = min(least, canvas.Distance(c.at(vg.Length(k)/samples), at))
			}
		}
	}
	return least
}

// contrasting is a colour in which text can be read on the background.
func contrasting(background color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 135 {
		return canvas.White
	}
	return canvas.Ink
}

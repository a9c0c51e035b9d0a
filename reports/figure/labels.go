package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

var (
	nameText   = style{size: 9}
	weightText = style{size: 8.5}
)

// labelBudget keeps a large network visible under its labels.
func labelBudget(wanted int) int {
	if wanted > 150 {
		return 25
	}
	return wanted
}

// A labeller writes labels where they cover no node and no other label.
type labeller struct {
	*sheet
	area  vg.Rectangle
	taken []vg.Rectangle
}

// write centres the text on the first free spot, and reports if there was one.
func (l *labeller) write(st style, text string, backing color.NRGBA, spots []vg.Point) bool {
	for _, at := range spots {
		box := around(at, st.reach(text))
		if inside(l.area, box.Min) && inside(l.area, box.Max) && !slices.ContainsFunc(l.taken, func(r vg.Rectangle) bool {
			return r.Min.X < box.Max.X && box.Min.X < r.Max.X && r.Min.Y < box.Max.Y && box.Min.Y < r.Max.Y
		}) {
			l.taken = append(l.taken, box)
			l.fill(backing, box.Path())
			l.text(st, at, centred, text)
			return true
		}
	}
	return false
}

// reach is half the size of a label.
func (st style) reach(text string) vg.Point { return pt(st.width(text)/2+1, st.size/2) }

func (d *diagram) name(node Node) string { return nameText.shorten(node.Name, 110) }

// paintLabels writes what fits, and says below the area how much that was.
func (d *diagram) paintLabels(s *sheet) {
	l := &labeller{sheet: s, area: d.area}
	for _, at := range d.places {
		l.taken = append(l.taken, around(at, pt(d.radius, d.radius).Scale(halfSquare)))
	}
	var shortfalls []string
	report := func(written, wanted int, what string) {
		if written < wanted {
			shortfalls = append(shortfalls, fmt.Sprintf("%d of %d %s", written, wanted, what))
		}
	}
	if d.Names {
		report(d.writeNames(l), len(d.Nodes), "names")
	}
	if d.Weights {
		report(d.writeWeights(l), len(d.Links), "weights")
	}
	if shortfalls != nil {
		note := noteText.shorten(strings.Join(shortfalls, " and ")+" shown.", d.area.Size().X)
		s.text(noteText, pt(middle(d.area).X, d.area.Min.Y), centred, note)
	}
}

// writeNames begins with the nodes that have most links.
func (d *diagram) writeNames(l *labeller) (written int) {
	near := d.neighbours()
	order := indices(len(near))
	slices.SortStableFunc(order, func(a, b int) int { return len(near[b]) - len(near[a]) })
	for _, v := range order {
		name, at := d.name(d.Nodes[v]), d.places[v]
		switch {
		case d.namesInside || name == "":
			l.colouredText(nameText, contrasting(d.colours[v]), at, centred, name)
		case d.namesUpright:
			gap, align := d.radius+3, vg.Length(left)
			if d.Nodes[v].Second {
				gap, align = -gap, right
			}
			l.turned(at, math.Pi/2, func() { l.text(nameText, pt(gap, 0), align, nameText.shorten(name, d.uprightRoom())) })
		case written >= labelBudget(len(order)) || !l.write(nameText, name, translucent(white, 0.75), d.spotsBeside(v, near[v], name)):
			continue
		}
		written++
	}
	return written
}

// spotsBeside lists places for a node's name, first those that face away from
// its links.
func (d *diagram) spotsBeside(v int, neighbours []int, name string) []vg.Point {
	links := pt(0, 0.01)
	for _, u := range neighbours {
		links = links.Add(direction(d.places[v], d.places[u]))
	}
	spots := []vg.Point{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}}
	if !d.Layers {
		spots = append(spots, pt(0.7, 1), pt(-0.7, 1), pt(0.7, -1), pt(-0.7, -1))
	}
	slices.SortStableFunc(spots, func(a, b vg.Point) int {
		return cmp.Compare(direction(vg.Point{}, a).Dot(links), direction(vg.Point{}, b).Dot(links))
	})
	reach := nameText.reach(name).Add(pt(d.radius+1, d.radius+1))
	for i, way := range spots {
		spots[i] = d.places[v].Add(pt(way.X*reach.X, way.Y*reach.Y))
	}
	return spots
}

// writeWeights begins with the heaviest links.
func (d *diagram) writeWeights(l *labeller) (written int) {
	order := indices(len(d.Links))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(d.Links[b].Weight, d.Links[a].Weight) })
	for _, i := range order[:labelBudget(len(order))] {
		if l.write(weightText, formatWeight(d.Links[i].Weight), white, d.spotsAlong(i)) {
			written++
		}
	}
	return written
}

// spotsAlong lists places on a link from its middle outwards. Those near
// another link come last, as a weight there could belong to either.
func (d *diagram) spotsAlong(link int) []vg.Point {
	var spots []vg.Point
	clearance := map[vg.Point]vg.Length{}
	for _, t := range []vg.Length{.5, .43, .57, .36, .64, .29, .71, .22, .78} {
		at := d.curves[link].at(t)
		spots, clearance[at] = append(spots, at), d.clearance(at, link)
	}
	slices.SortStableFunc(spots, func(a, b vg.Point) int { return cmp.Compare(clearance[b], clearance[a]) })
	return spots
}

// clearance is the distance to the nearest other link, up to what is ample.
func (d *diagram) clearance(at vg.Point, except int) vg.Length {
	const samples, ample = 40, 13
	least := vg.Length(ample)
	for i, c := range d.curves {
		if i != except && distance(clamp(bounds(c.points[:]), at), at) < least {
			for k := range samples {
				least = min(least, distance(c.at(vg.Length(k)/samples), at))
			}
		}
	}
	return least
}

// formatWeight keeps three significant digits, or all before the point.
func formatWeight(w float64) string {
	if size := math.Abs(w); size >= 100 && size < 1e6 {
		return minus(strconv.FormatFloat(w, 'f', 0, 64))
	}
	return minus(strconv.FormatFloat(w, 'g', 3, 64))
}

// contrasting is a colour in which text can be read on the background.
func contrasting(background color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 135 {
		return white
	}
	return ink
}

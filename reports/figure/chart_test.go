package figure

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		log    bool
		lo, hi float64
		want   string
	}{
		{false, 0.05, 1, "0.2 0.4 0.6 0.8 1.0"},
		{false, -0.25, 0.25, "−0.2 −0.1 0.0 0.1 0.2"},
		{false, 1, 3, "1 2 3"},
		{false, 0, 3e7, "0 5×10^6 1×10^7 1.5×10^7 2×10^7 2.5×10^7 3×10^7"},
		{true, 1, 1000, "1 10 100 1000"},
		{true, 1, 20, "1 2 5 10 20"},
		{true, 3, 7, "3 4 5 6 7"},
		{true, 1e-10, 1, "10^−10 10^−8 10^−6 10^−4 10^−2 10^0"},
	} {
		s := newScale(Axis{Log: c.log})
		s.include(c.lo, c.hi)
		if err := s.fit(0, 0); err != nil {
			t.Fatal(err)
		}
		var labels []string
		for _, tick := range s.ticks(140, false) {
			if tick.label != "" {
				labels = append(labels, strings.TrimSuffix(tick.label+"^"+tick.exponent, "^"))
			}
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%g to %g: %s, want %s", c.lo, c.hi, got, c.want)
		}
	}
}

func TestBins(t *testing.T) {
	for _, c := range []struct {
		axis         Axis
		bins         int
		values, want []float64
	}{
		{Axis{}, 0, []float64{1, 1, 2, 4, math.NaN()}, []float64{2, 1, 0, 1}},
		{Axis{}, 2, []float64{0, 0.4, 0.5, 1}, []float64{2, 2}},
		{Axis{Log: true}, 3, []float64{0, 1, 9, 10, 100, 1000}, []float64{2, 1, 2}},
		{Axis{Max: new(2.0)}, 0, []float64{1, 2, 2, 9}, []float64{1, 2}},
	} {
		s := newScale(c.axis)
		s.include(c.values...)
		if err := s.fit(0, 0); err != nil {
			t.Fatal(err)
		}
		if got := chooseBins(s, c.bins, len(c.values)).count(s, c.values); !slices.Equal(got, c.want) {
			t.Errorf("%v: %v, want %v", c.values, got, c.want)
		}
	}
}

func TestLinesAreSortedAndBreakAtGaps(t *testing.T) {
	s := Series{X: []float64{4, 1, 3, 2, 5}, Y: []float64{1, 1, math.NaN(), 1, 1}}
	if got, want := newChart(Axis{}, Axis{}).stretches(s), [][]int{{1, 3}, {0, 4}}; !reflect.DeepEqual(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestSeriesKeepTheirStyleAndAreListedOnce(t *testing.T) {
	var l legend
	if a, b := l.pen("a", lineKey), l.pen("b", lineKey); a == b || l.pen("b", areaKey) != b || len(l.entries) != 2 {
		t.Errorf("pens %v, %d entries", l.pens, len(l.entries))
	}
}

func TestLayoutShowsCommunitiesWithoutBeingTold(t *testing.T) {
	n := planted(128, 4, 600, 0.9)
	told := slices.Clone(n.Nodes)
	clear(n.Nodes)
	places := n.spread()
	strays := 0
	for i, at := range places {
		others := slices.Delete(indices(len(places)), i, i+1)
		nearest := slices.MinFunc(others, func(a, b int) int { return cmp.Compare(distance(at, places[a]), distance(at, places[b])) })
		if told[nearest].Group != told[i].Group {
			strays++
		}
	}
	if strays > 6 { // chance would give 96
		t.Errorf("%d nodes lie nearest to another group", strays)
	}
}

func TestNodesStayApartAndInside(t *testing.T) {
	for _, n := range []Network{planted(6, 1, 0, 0), planted(128, 4, 600, 0.95), planted(300, 3, 160, 0.9)} {
		area := rect(0, 0, 300, 240)
		d := newDiagram(n, n.spread(), nil, area)
		for i, at := range d.places {
			if !inside(area, at) || slices.ContainsFunc(d.places[:i], func(p vg.Point) bool { return distance(p, at) < 2*d.radius }) {
				t.Errorf("node %d of %d is outside, or on another", i, len(n.Nodes))
			}
		}
	}
}

func TestPanelsSharePlacesOnlyWhenLinksAgree(t *testing.T) {
	var all shared
	first := planted(20, 2, 60, 0.9)
	places := all.places(first)
	fewer := Network{Nodes: first.Nodes, Links: first.Links[:10]}
	if !slices.Equal(all.places(fewer), places) {
		t.Error("a subgraph was laid out afresh")
	}
	unrelated := Network{Nodes: first.Nodes, Links: []Link{{0, 2, 1}, {2, 4, 1}}}
	if slices.Equal(all.places(unrelated), places) {
		t.Error("unrelated links kept the layout")
	}
}

func TestExcerptLeavesNoNodeWithoutLinks(t *testing.T) {
	n := planted(1500, 3, 20000, 0.9)
	for i := range n.Links {
		n.Links[i].Weight = float64(n.Links[i].From)
	}
	part := n.Excerpt()
	if len(part.Nodes) != maxNodes || len(part.Links) != maxLinks {
		t.Errorf("%d nodes and %d links", len(part.Nodes), len(part.Links))
	}
	if i := slices.IndexFunc(part.neighbours(), func(near []int) bool { return len(near) == 0 }); i >= 0 {
		t.Errorf("node %d lost its links", i)
	}
}

func TestLinksGoRoundNodesInTheirWay(t *testing.T) {
	n := Network{Nodes: make([]Node, 3), Links: []Link{{0, 2, 1}, {2, 0, 1}}, Directed: true}
	d := newDiagram(n, []vg.Point{{X: 0}, {X: 1}, {X: 2}}, nil, rect(0, 0, 300, 200))
	there, back := d.curves[0].at(0.5), d.curves[1].at(0.5)
	if y := d.places[1].Y; there.Y > y-d.radius || back.Y < y+d.radius {
		t.Errorf("the arcs pass %v and %v, by a node at %v", there, back, d.places[1])
	}
}

func TestLongLabelsWidenThePageInsteadOfSqueezingTheFrames(t *testing.T) {
	names := Axis{Categories: []string{strings.Repeat("wide ", 8), "b"}}
	cells, all := make([]cell, 3), new(shared)
	for i := range cells {
		d, err := HeatMap{X: []float64{0, 1}, Y: []float64{0, 1}, Z: []float64{1, 2}}.prepare(Axis{}, names, all)
		if err != nil {
			t.Fatal(err)
		}
		cells[i].drawing = d
	}
	page := arrange(cells, 3, &all.legend)
	if frame := cells[2].area; frame.Size().X < fullWidth/7 || frame.Max.X > page.width {
		t.Errorf("the last frame is %v on a page of width %v", frame, page.width)
	}
}

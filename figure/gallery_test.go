package figure_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
	"github.com/reweave/reweave/figure/diagram"
	"github.com/reweave/reweave/internal/random"
)

// gallery has a figure of every kind, and awkward ones. All data are made up.
func gallery() map[string]figure.Figure {
	return map[string]figure.Figure{
		"lines-3": curves(6), "lines-2": curves(4), "lines-1": curves(1),
		"heat": heatMaps(), "mixed": mixed(), "awkward": awkward(), "crowded": crowded(),
		"coinciding": coinciding(), "toys": toys(), "networks": networks(),
		"two-mode": {Legend: "group", Panels: []figure.Panel{{Plot: planted(128, 4, 512, 0.9)}}},
	}
}

func sampled(name string, n int, f func(x float64) float64) charts.Series {
	s := charts.Series{Name: name}
	for i := 1; i <= n; i++ {
		x := float64(i) / float64(n)
		s.X, s.Y, s.Err = append(s.X, x), append(s.Y, f(x)), append(s.Err, 0.02*f(x))
	}
	return s
}

func curves(panels int) figure.Figure {
	f := figure.Figure{Legend: "method"}
	for p := range panels {
		var lines charts.Lines
		for k, name := range []string{"CN", "TCN", "Jac", "TJac"} {
			lines = append(lines, sampled(name, 10+10*(p%2), func(x float64) float64 {
				return 0.5 + float64(k+2)*x*math.Exp(-float64(4+p)*x)/1.2
			}))
		}
		f.Panels = append(f.Panels, figure.Panel{Title: "Barabási–Albert, ⟨k⟩ = 10", X: figure.Axis{Label: "infection rate β"}, Y: figure.Axis{Label: "AUC"}, Plot: lines})
	}
	return f
}

// coinciding has five curves that begin as one, and two that never part.
func coinciding() (f figure.Figure) {
	for _, points := range []int{7, 30, 300, 1} {
		var lines charts.Lines
		for k, name := range []string{"SWP", "HWP", "CTP", "WRAP", "IERCP"} {
			s := sampled(name, points, func(x float64) float64 { return x/4 + max(x-0.5, 0)*float64(min(k, 3)) })
			s.Err = nil
			lines = append(lines, s)
		}
		f.Panels = append(f.Panels, figure.Panel{Plot: lines})
	}
	f.Columns = 2
	return f
}

func surface(columns, rows int, z func(x, y float64) float64) (h charts.HeatMap) {
	for i := range columns * rows {
		x, y := float64(i%columns+1)/float64(columns), float64(i/columns+1)/float64(rows)
		h.X, h.Y, h.Z = append(h.X, x), append(h.Y, y), append(h.Z, z(x, y))
	}
	return h
}

func heatMaps() (f figure.Figure) {
	for p := range 6 {
		h := surface(20, 10, func(x, y float64) float64 { return 9 * x * math.Exp(-float64(3+p)*x) * math.Sqrt(y) })
		h.Colour.Label = []string{"AUC", "precision", "correlation"}[p%3]
		f.Panels = append(f.Panels, figure.Panel{Title: "small world", X: figure.Axis{Label: "β"}, Y: figure.Axis{Label: "f"}, Plot: h})
	}
	return f
}

func mixed() figure.Figure {
	stream := random.New(1)
	degrees, a, b, sizes := charts.Series{Name: "before"}, charts.Sample{Name: "before"}, charts.Sample{Name: "after"}, charts.Sample{}
	for k := 1.0; k < 300; k++ {
		degrees.X, degrees.Y = append(degrees.X, k), append(degrees.Y, math.Floor(2e4/k/k*(0.5+stream.Float64()))/4e4)
		a.Values = append(a.Values, stream.Float64()+stream.Float64())
		b.Values = append(b.Values, 0.7+stream.Float64()+stream.Float64())
		sizes.Values = append(sizes.Values, math.Floor(1/(stream.Float64()+0.06)))
	}
	x := []float64{0, 1, 2}
	return figure.Figure{Columns: 2, Panels: []figure.Panel{
		{Title: "Degrees", X: figure.Axis{Label: "k", Log: true}, Y: figure.Axis{Label: "P(k)", Log: true}, Plot: charts.Scatter{degrees}},
		{Title: "Bars", X: figure.Axis{Categories: []string{"Dolphins", "Jazz", "Email"}}, Plot: charts.Bars{
			{Name: "before", X: x, Y: []float64{0.4, 0.7, 0}, Err: []float64{0.05, 0.02, 0}},
			{Name: "after", X: x, Y: []float64{0.6, math.NaN(), 0.3}}}},
		{Title: "Scores", Plot: charts.Histogram{Samples: []charts.Sample{a, b}}},
		{Title: "Sizes", Y: figure.Axis{Log: true}, Plot: charts.Histogram{Samples: []charts.Sample{sizes}}},
	}}
}

func awkward() figure.Figure {
	nan, long := math.NaN(), strings.Repeat("a very long label ", 12)
	x := []float64{0, 1, 2, 3, 4}
	holed := surface(4, 3, func(x, y float64) float64 { return math.Sqrt(x - y) })
	return figure.Figure{Panels: []figure.Panel{
		{Title: "no data"},
		{Title: "one point", Plot: charts.Lines{{Name: "one", X: []float64{3}, Y: []float64{0.25}, Err: []float64{0.01}}}},
		{Title: "constant, 网络 <b>&$x^2$ k₁ x⁻²", Plot: charts.Lines{{X: x, Y: []float64{5, 5, 5, 5, 5}}}},
		{Title: "gaps", Y: figure.Axis{Log: true}, Plot: charts.Lines{{Name: "one", X: x, Y: []float64{1, 0, 20, 30, nan}, Err: []float64{0.5, 0, 25, 2, 1}}}},
		{Title: long, X: figure.Axis{Label: long, Categories: []string{"first network", long, "c"}}, Y: figure.Axis{Label: long},
			Plot: charts.Bars{{Name: long, X: x[:3], Y: []float64{-2e7, 3e7, 1e7}}}},
		{Title: "fixed range", Y: figure.Axis{Min: new(0.2), Max: new(0.6)}, Plot: charts.Lines{sampled("one", 500, func(x float64) float64 { return x + math.Sin(20*x)/5 })}},
		{Title: "holes", Plot: holed},
		{Title: "narrow log", X: figure.Axis{Log: true}, Y: figure.Axis{Log: true}, Plot: charts.Scatter{{X: []float64{3, 4, 7}, Y: []float64{1e-30, 1, 1e40}}}},
		{Title: "one value", Plot: charts.Histogram{Samples: []charts.Sample{{Values: []float64{2, 2}}}}},
	}}
}

func crowded() figure.Figure {
	var lines charts.Lines
	for k := range 30 {
		lines = append(lines, sampled(fmt.Sprint("series ", k), 8, func(x float64) float64 { return float64(k) * math.Sqrt(x) }))
	}
	return figure.Figure{Panels: []figure.Panel{{Plot: lines}}}
}

// planted links the two modes, within a group with probability within.
func planted(nodes, groups, links int, within float64) (n diagram.Network) {
	stream := random.New(2)
	for i := range nodes {
		n.Nodes = append(n.Nodes, diagram.Node{ID: strconv.Itoa(i), Name: strconv.Itoa(i), Group: strconv.Itoa(i/2%groups + 1), Second: i%2 == 1})
	}
	for range links {
		a, b := stream.IntN(nodes/2), stream.IntN(nodes/2)
		for inside := stream.Float64() < within; inside && a%groups != b%groups; {
			b = stream.IntN(nodes / 2)
		}
		n.Links = append(n.Links, link(2*a, 2*b+1, 1))
	}
	return n
}

func toys() (f figure.Figure) {
	nodes := []diagram.Node{{ID: "A", Name: "A"}, {ID: "B", Name: "B"}, {ID: "C", Name: "C"}, {ID: "D", Name: "D"}, {ID: "E", Name: "E"}}
	links := []diagram.Link{link(0, 1, 2), link(0, 2, 0.5), link(1, 2, 1.0/3), link(1, 3, 1), link(2, 3, 0.25), link(0, 3, 0.75), link(3, 4, 1.5)}
	both := slices.Clone(links)
	for _, l := range links {
		both = append(both, link(l.To, l.From, l.Weight/3))
	}
	layers := planted(10, 1, 12, 0)
	layers.Layers = true
	layers.Naming = diagram.AllNames
	for i := range layers.Nodes {
		layers.Nodes[i].Group = ""
	}
	for _, n := range []diagram.Network{
		layers,
		{Nodes: nodes, Links: links, Naming: diagram.AllNames, Weights: true},
		{Nodes: nodes, Links: both, Naming: diagram.AllNames, Weights: true, Directed: true},
		{Nodes: nodes, Links: links[:5], Naming: diagram.AllNames, Weights: true, Directed: true},
	} {
		f.Panels = append(f.Panels, figure.Panel{Title: "projection", Plot: n})
	}
	return f
}

func networks() figure.Figure {
	named, layers, plain := planted(34, 2, 80, 0.85), planted(60, 3, 150, 0.9), planted(200, 5, 800, 0.92)
	named.Naming = diagram.AllNames
	layers.Layers = true
	for i := range named.Nodes {
		named.Nodes[i].Name = fmt.Sprint("Member ", i)
	}
	for i := range plain.Nodes {
		plain.Nodes[i] = diagram.Node{Name: strconv.Itoa(i), Shade: float64(i / 2 % 5), Size: float64(i * i * i)}
	}
	plain.ShadeBy, plain.SizeBy = "age", "wealth"
	plain.Naming = diagram.HubNames
	upright, complete := named, diagram.Network{Nodes: make([]diagram.Node, 7), Weights: true}
	upright.Layers = true
	for i := range complete.Nodes {
		for j := range i {
			complete.Links = append(complete.Links, link(i, j, float64(i+j)))
		}
	}
	return figure.Figure{Columns: 2, Panels: []figure.Panel{
		{Title: "names", Plot: named}, {Title: "layers", Plot: layers},
		{Title: "complete", Plot: complete}, {Title: "long names", Plot: upright},
		{Title: "fragments", Plot: planted(300, 3, 160, 0.9)}, {Title: "shades and sizes", Plot: plain},
	}}
}

func link(from, to int, weight float64) diagram.Link {
	return diagram.Link{From: from, To: to, Weight: weight}
}

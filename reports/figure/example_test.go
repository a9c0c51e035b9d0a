package figure_test

import (
	"bytes"
	"fmt"

	"github.com/reweave/reweave/reports/figure"
)

func ExampleRender() {
	beta := []float64{0.1, 0.2, 0.4}
	svg, err := figure.Render(figure.Figure{Panels: []figure.Panel{
		{
			X: figure.Axis{Label: "β"},
			Y: figure.Axis{Label: "AUC", Max: new(1.0)},
			Plot: figure.Lines{
				{Name: "static", X: beta, Y: []float64{0.7, 0.8, 0.6}},
				{Name: "temporal", X: beta, Y: []float64{0.8, 0.9, 0.9}, Err: []float64{0.03, 0.02, 0.02}},
			},
		},
		{
			Plot: figure.Network{
				Nodes: []figure.Node{{Name: "Ana"}, {Name: "Bo"}, {Name: "Cy"}},
				Links: []figure.Link{{From: 0, To: 1, Weight: 2}, {From: 1, To: 2, Weight: 0.5}},
				Names: true, Weights: true,
			},
		},
	}}, "svg")
	fmt.Println(bytes.Contains(svg, []byte(">temporal</text>")), err)
	// Output: true <nil>
}

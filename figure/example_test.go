package figure_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/reweave/reweave/figure"
	"github.com/reweave/reweave/figure/charts"
)

func Example() {
	beta := []float64{0.1, 0.2, 0.4}
	picture, err := figure.Draw(figure.Figure{Panels: []figure.Panel{{
		X: figure.Axis{Label: "β"},
		Y: figure.Axis{Label: "AUC", Max: new(1.0)},
		Plot: charts.Lines{
			{Name: "static", X: beta, Y: []float64{0.7, 0.8, 0.6}},
			{Name: "temporal", X: beta, Y: []float64{0.8, 0.9, 0.9}, Err: []float64{0.03, 0.02, 0.02}},
		},
	}}})
	if err != nil {
		log.Fatal(err)
	}
	svg, err := picture.Encode("svg")
	fmt.Println(bytes.Contains(svg, []byte(">temporal</text>")), err)
	// Output: true <nil>
}

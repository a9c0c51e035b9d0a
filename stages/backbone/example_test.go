package backbone_test

import (
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/backbone"
)

func ExampleFilter() {
	// The hub 0 puts nine tenths of its weight on one of its four links, so p = 0.1³.
	star := &data.Network{Nodes: data.Numbered(5), Links: data.Links{
		From:    []int32{0, 0, 0, 0},
		To:      []int32{1, 2, 3, 4},
		Weights: []float64{1, 27, 1, 1},
	}}
	kept, err := backbone.Filter(star, backbone.Params{})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%v %v %.3f\n", kept.Links.From, kept.Links.To, kept.PValues)
	// Output: [0] [2] [0.001]
}

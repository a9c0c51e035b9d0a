package stages_test

import (
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
)

// Passed to cli.Main, this stage gets its help, checks and schema from the one declaration.
func ExampleNew() {
	type params struct {
		MinWeight float64 `doc:"The least weight of a heavy link." min:"0"`
	}
	type inputs struct {
		Network *data.Network `doc:"The network to look at."`
	}
	heavy := stages.New(stages.Spec[params, inputs, *data.Table]{
		Name:     "heavy",
		Doc:      "Counts the heavy links.",
		Defaults: params{MinWeight: 2},
		Run: func(_ *stages.Env, p params, in inputs) (*data.Table, error) {
			links := 0.0
			for e := range in.Network.Links.Len() {
				if in.Network.Links.Weight(e) >= p.MinWeight {
					links++
				}
			}
			return &data.Table{Columns: []data.Column{data.Numbers("links", links)}}, nil
		},
	})

	_, err := heavy.Params[0].Parse("-1")
	fmt.Println(err)
	path := &data.Network{Nodes: data.Numbered(3), Links: data.Links{From: []int32{0, 1}, To: []int32{1, 2}, Weights: []float64{1, 5}}}
	result, _ := heavy.Run(new(stages.Env), heavy.Defaults, path)
	fmt.Println(result.Table().Column("links").Text(0))
	// Output:
	// min_weight must be at least 0, not -1
	// 1
}

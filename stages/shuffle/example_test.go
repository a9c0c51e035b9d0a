package shuffle_test

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/centrality"
	"github.com/reweave/reweave/stages/shuffle"
)

func ExampleNetwork() {
	path := &data.Network{Nodes: data.Numbered(6), Links: data.Links{
		From: []int32{0, 1, 2, 3, 4},
		To:   []int32{1, 2, 3, 4, 5},
	}}
	shuffled, err := shuffle.Network(context.Background(), path, 1)
	if err != nil {
		panic(err)
	}
	fmt.Println(centrality.Degree(path), centrality.Degree(shuffled))
	// Output: [1 2 2 2 2 1] [1 2 2 2 2 1]
}

func ExampleCounts() {
	visits := &data.TwoMode{First: data.Numbered(2), Second: data.Numbered(2), Links: data.Links{
		From:    []int32{0, 1},
		To:      []int32{0, 1},
		Weights: []float64{30, 10},
	}}
	shuffled, err := shuffle.Counts(visits, 1)
	if err != nil {
		panic(err)
	}
	fmt.Println(centrality.Strength(visits), centrality.Strength(shuffled))
	// Output: [30 10 30 10] [30 10 30 10]
}

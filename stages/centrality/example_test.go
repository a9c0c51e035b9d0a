package centrality_test

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/centrality"
)

// kite is the triangle 0 → 1 → 2 → 0, with a tail 2 → 3 that weighs 4.
func kite(directed bool) *data.Network {
	return &data.Network{Nodes: data.Numbered(4), Directed: directed, Links: data.Links{
		From:    []int32{0, 1, 2, 2},
		To:      []int32{1, 2, 0, 3},
		Weights: []float64{1, 1, 1, 4},
	}}
}

func ExampleDegree() {
	fmt.Println(centrality.Degree(kite(false)))
	// Output: [2 2 3 1]
}

func ExampleInDegree() {
	fmt.Println(centrality.InDegree(kite(true)))
	// Output: [1 1 1 1]
}

func ExampleOutDegree() {
	fmt.Println(centrality.OutDegree(kite(true)))
	// Output: [1 1 2 0]
}

func ExampleStrength() {
	fmt.Println(centrality.Strength(kite(false)))
	// Output: [2 2 6 4]
}

func ExampleCore() {
	fmt.Println(centrality.Core(kite(false)))
	// Output: [2 2 2 1]
}

func ExamplePageRank() {
	// The middle of a path has p = 0.05 + 0.85 (1 − p), which is 0.9/1.85.
	path := &data.Network{Nodes: data.Numbered(3), Links: data.Links{From: []int32{0, 1}, To: []int32{1, 2}}}
	rank, err := centrality.PageRank(context.Background(), path)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.3f\n", rank)
	// Output: [0.257 0.486 0.257]
}

func ExampleBetweenness() {
	// The paths from 0 and from 1 to 3 pass through 2.
	betweenness, err := centrality.Betweenness(context.Background(), kite(false), centrality.Sample{}, 1)
	if err != nil {
		panic(err)
	}
	fmt.Println(betweenness)
	// Output: [0 0 2 0]
}

func ExampleRolesOf() {
	roles := centrality.RolesOf(kite(false), []int32{0, 0, 1, 1})
	fmt.Printf("%.2f\n", roles.Participation)
	// Output: [0.50 0.50 0.44 0.00]
}

func ExampleOf() {
	degree, err := centrality.Of(context.Background(), "degree", kite(false), 1)
	if err != nil {
		panic(err)
	}
	fmt.Println(degree)
	// Output: [2 2 3 1]
}

package score_test

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/score"
)

func ExampleBest() {
	// One cascade goes ann, bob, cy, and another goes bob, ann.
	cascades := &data.Cascades{
		Nodes: data.Nodes{IDs: []string{"ann", "bob", "cy"}},
		Names: []string{"first", "second"},
		Start: []int32{0, 3, 5},
		Node:  []int32{0, 1, 2, 1, 0},
		Time:  []float64{0, 1, 2, 0, 1},
		Steps: true,
	}
	scores, _ := score.Best(context.Background(), cascades, score.Index{Method: "tcn"}, 10, 1)
	for e, from := range scores.Pairs.From {
		fmt.Println(scores.Nodes.IDs[from], scores.Nodes.IDs[scores.Pairs.To[e]], scores.Pairs.Weights[e])
	}
	// Output:
	// ann bob 2
	// bob cy 1
	// ann cy 0.25
}

func ExamplePredict() {
	// In the path ann–bob–cy–di, the pairs two steps apart share a neighbour of degree 2.
	path := &data.Network{
		Nodes: data.Nodes{IDs: []string{"ann", "bob", "cy", "di"}},
		Links: data.Links{From: []int32{0, 1, 2}, To: []int32{1, 2, 3}},
	}
	scores, _ := score.Predict(context.Background(), path, "ra", 0, 1)
	pairs := scores.Listed()
	for e, from := range pairs.From {
		fmt.Println(scores.Nodes.IDs[from], scores.Nodes.IDs[pairs.To[e]], pairs.Weights[e])
	}
	// Output:
	// ann cy 0.5
	// bob di 0.5
}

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

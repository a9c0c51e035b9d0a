package posterior_test

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/score/posterior"
)

// One cascade reaches a, and then b and c together. Neither of those can be
// the other's parent.
func ExampleInfer() {
	cascades := &data.Cascades{
		Nodes: data.Nodes{IDs: []string{"a", "b", "c"}},
		Names: []string{"c1"}, Start: []int32{0, 3},
		Node: []int32{0, 1, 2}, Time: []float64{0, 1, 1}, Steps: true,
	}
	result, err := posterior.Infer(context.Background(), cascades, posterior.Options{})
	if err != nil {
		panic(err)
	}
	pairs, ids := result.Scores.Pairs, cascades.Nodes.IDs
	for k := range pairs.Len() {
		fmt.Println(ids[pairs.From[k]], ids[pairs.To[k]], pairs.Weights[k] > 0.9)
	}
	// Unordered output:
	// a b true
	// a c true
}

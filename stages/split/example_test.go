package split_test

import (
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/split"
)

func ExampleHoldOut() {
	path := &data.Network{Nodes: data.Numbered(5), Links: data.Links{
		From: []int32{0, 1, 2, 3},
		To:   []int32{1, 2, 3, 4},
	}}
	train, test, err := split.HoldOut(path, split.Params{Test: 0.25, Pick: "last"}, 0)
	if err != nil {
		panic(err)
	}
	fmt.Println(train.Links.From, train.Links.To)
	fmt.Println(test.Links.From, test.Links.To)

	_, _, err = split.HoldOut(path, split.Params{Test: 25}, 0)
	fmt.Println(err)
	// Output:
	// [0 1 2] [1 2 3]
	// [3] [4]
	// test must be at most 1, not 25
}

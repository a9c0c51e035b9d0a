package transform_test

import (
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/stages/transform"
)

func ExampleApply() {
	nodes := table.New(data.Texts("node", "a", "b", "c"), data.Numbers("degree", 1, 5, 3))
	hubs, err := transform.Apply(nodes, nil, transform.Params{Keep: "degree > 2", Sort: []string{"degree"}})
	if err != nil {
		panic(err)
	}
	for row := range hubs.Len() {
		fmt.Println(hubs.Column("node").Text(row), hubs.Column("degree").Text(row))
	}
	// Output:
	// c 3
	// b 5
}

package command_test

import (
	"context"
	"fmt"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/command"
)

func ExampleRun() {
	degrees := &data.Table{Columns: []data.Column{data.Numbers("degree", 5, 3, 1)}}
	p := command.Params{Run: "head -n 3 degrees.csv > first.csv", Writes: stages.ByOutput{"": "first.csv"}}
	first, err := command.Run(context.Background(), p, map[string]data.Value{"degrees": degrees})
	if err != nil {
		panic(err)
	}
	fmt.Println(first.Table().Column("degree").Numbers)
	// Output: [5 3]
}

package words_test

import (
	"fmt"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/views/words"
)

func ExampleWithError() {
	fmt.Println(words.WithError(12.5, 0.6455))
	fmt.Println(words.WithError(-0.001, 0.25))
	fmt.Println(words.WithError(-1.0/3, 1e-17))
	// Output:
	// 12.50 ± 0.65
	// 0.00 ± 0.25
	// −0.333333
}

func ExampleLabels_Point() {
	labels := words.Labels{"beta": "β", "model.ba": "Barabási–Albert"}
	point := table.New(table.Axis("model", []string{"ba"}, nil), table.Axis("beta", []string{"0.10"}, nil))
	fmt.Println(labels.Point(point, 0, point.Names()))
	// Output: Barabási–Albert, β = 0.10
}

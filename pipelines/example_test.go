package pipelines_test

import (
	"fmt"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/stages/builtin"
)

func ExampleCompile() {
	source := pipelines.Source{Path: "spread.yaml", Text: []byte(`
cells:
  - {id: network, stage: generate, repeat: 2}
  - {id: cascades, stage: simulate, from: network, sweep: {beta: [0.1, 0.2]}}`)}
	plan, err := pipelines.Compile(source, pipelines.Options{Stages: builtin.Stages()})
	if err != nil {
		fmt.Println(err)
		return
	}
	for job := range plan.Jobs {
		fmt.Println(plan.Describe(job))
	}
	// Output:
	// network (repeat=1)
	// network (repeat=2)
	// cascades (repeat=1, beta=0.1)
	// cascades (repeat=1, beta=0.2)
	// cascades (repeat=2, beta=0.1)
	// cascades (repeat=2, beta=0.2)
}

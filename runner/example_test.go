package runner_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages/builtin"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleStart() {
	source := pipelines.Source{Path: "size.yaml", Text: []byte(`
cells:
  - {id: network, stage: generate, with: {model: watts-strogatz, nodes: 50, mean_degree: 4}}
  - {id: size, stage: evaluate, from: network}`)}
	plan, err := pipelines.Compile(source, pipelines.Options{Stages: builtin.Stages()})
	check(err)
	dir, err := os.MkdirTemp("", "cache")
	check(err)
	defer os.RemoveAll(dir)
	cache, err := store.Open(dir)
	check(err)
	defer cache.Close()

	size := plan.Step("size")
	for range 2 {
		run := runner.Start(context.Background(), plan, runner.Options{Store: cache, Hold: []*pipelines.Step{size}})
		check(run.Wait())
		value, err := run.Value(size.First)
		check(err)
		fmt.Println(value.Table().Column("edges").Text(0), "edges;", runner.Sum(run.Status()).Jobs[runner.Ran], "jobs ran")
	}
	// Output:
	// 100 edges; 2 jobs ran
	// 100 edges; 0 jobs ran
}

package reports_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/reports"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages/builtin"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleBuild() {
	source := pipelines.Source{Path: "ring.yaml", Text: []byte(`
cells:
  - {id: network, stage: generate, with: {model: watts-strogatz, nodes: 50, mean_degree: 4}}
  - {id: size, stage: evaluate, from: network}
  - {claim: links, says: Rewiring keeps the links., from: size, measure: edges, equals: 100}`)}
	plan, err := pipelines.Compile(source, pipelines.Options{Stages: builtin.Stages()})
	check(err)
	dir, err := os.MkdirTemp("", "ring")
	check(err)
	defer os.RemoveAll(dir)
	cache, err := store.Open(filepath.Join(dir, "cache"))
	check(err)
	defer cache.Close()

	run := runner.Start(context.Background(), plan, runner.Options{Store: cache})
	check(run.Wait())
	report, err := reports.Build(context.Background(), plan, run, reports.Options{Command: "reweave run ring.yaml"})
	check(err)
	check(reports.Write(filepath.Join(dir, "out"), nil, report))
	fmt.Println(report.Claims[0].Expected, "is", report.Claims[0].Verdict)
	// Output: edges = 100 is reproduced
}

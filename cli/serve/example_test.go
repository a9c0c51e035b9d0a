package serve_test

import (
	"context"
	"fmt"
	"log"

	"github.com/reweave/reweave/cli/serve"
	"github.com/reweave/reweave/pipelines"
	"github.com/reweave/reweave/runner"
	"github.com/reweave/reweave/runner/store"
	"github.com/reweave/reweave/stages/builtin"
)

func ExampleServe() {
	cache, err := store.Open("cache")
	if err != nil {
		log.Fatal(err)
	}
	defer cache.Close()
	err = serve.Serve(context.Background(), serve.Options{
		Path:    "notebook.yaml",
		Compile: pipelines.Options{Stages: builtin.Stages()},
		Run:     runner.Options{Store: cache},
		Command: func(*pipelines.Plan) string { return "reweave run notebook.yaml" },
	}, func(url string) { fmt.Println("open", url) })
	log.Print(err)
}

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/formats"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/evaluate"
	"github.com/reweave/reweave/stages/simulate"
)

// read reads a file as a value of some kind.
func read[T data.Value](path string, kind data.Kind) T {
	value, _, err := formats.Read(path, must(os.ReadFile(path)), kind, formats.Options{})
	return must(value, err).(T)
}

// email is the first paper's Email network.
func email() *data.Network { return read[*data.Network](dataSet("email.txt"), data.KindNetwork) }

// emailCascades spread over the Email network as in the paper, but with exponential delays.
var emailCascades = written("email-cascades.csv", func(b *bytes.Buffer, r *random.Stream) {
	p := simulate.Defaults
	p.Delay = "exponential"
	c := must(simulate.Spread(context.Background(), email(), p, r.Uint64()))
	b.WriteString("cascade,node,time\n")
	for cascade := range c.Len() {
		nodes, times := c.Arrivals(cascade)
		for k, node := range nodes {
			fmt.Fprintf(b, "%d,%s,%.6f\n", cascade, c.Nodes.IDs[node], times[k])
		}
	}
})

// inferEmail runs the default method, and gives the precision of as many pairs as there are links.
func inferEmail(t *track) (seconds, precision float64) {
	truth := email()
	seconds = t.cold("infer", emailCascades(t), "--edges", fmt.Sprint(truth.Links.Len()), "--out", t.path("links.csv")).cpu
	scores := read[*data.Scores](t.path("links.csv"), data.KindScores)
	return seconds, must(evaluate.Reconstruction(scores, truth, 0)).Precision
}

// inferReport sets infer with a page beside infer alone, so its ratio is below 1.
func inferReport(t *track) result {
	args := []string{"infer", emailCascades(t), "--out", t.path("links.csv")}
	alone := t.cold(args...)
	links := text(t.path("links.csv"))
	withPage := t.cold(append(args, "--report", t.path("out"))...)
	return result{"infer alone", withPage.cpu, alone.cpu, "the same links", text(t.path("links.csv")) == links}
}

// reproduceAll runs every notebook in full, on two threads. With --strict it stops the benchmark
// unless every claim gets the verdict that its notebook expects, so the share of those is 1.
func reproduceAll(t *track) (seconds, expected float64) {
	return t.cold("reproduce", "--strict", "--out", t.path("out"), "--jobs", "2").cpu, 1
}

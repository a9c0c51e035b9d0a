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

// emailFile is the first paper's Email network.
var emailFile = os.Getenv("REWEAVE_DATA") + "/papers/email.txt"

// withEmail skips a race if that network is missing.
func withEmail(run func(*track) result) func(*track) result {
	return func(t *track) result {
		if _, err := os.Stat(emailFile); err != nil {
			return result{answers: "skipped: REWEAVE_DATA does not hold the data set", agree: true}
		}
		return run(t)
	}
}

func read[T data.Value](path string, kind data.Kind) T {
	value, _, err := formats.Read(path, must(os.ReadFile(path)), kind, formats.Options{})
	return must(value, err).(T)
}

// emailCascades spread over the Email network as in the paper, but with exponential delays.
var emailCascades = written("email-cascades.csv", func(b *bytes.Buffer, r *random.Stream) {
	p := simulate.Defaults
	p.Delay = "exponential"
	c := must(simulate.Spread(context.Background(), read[*data.Network](emailFile, data.KindNetwork), p, r.Uint64()))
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
	truth := read[*data.Network](emailFile, data.KindNetwork)
	seconds = t.cold("infer", emailCascades(t), "--edges", fmt.Sprint(truth.Links.Len()), "--out", t.path("links.csv")).cpu
	return seconds, must(evaluate.Reconstruction(read[*data.Scores](t.path("links.csv"), data.KindScores), truth, 0)).Precision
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

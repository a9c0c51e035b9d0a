// Command bench times reweave beside its peers in one run, checks that the
// answers agree, and prints the ratios as a Markdown table.
//
// Run it from the top of the repository, after building ./reweave. PEERS names
// a conda environment with the peers; docs/performance.md says how to make it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// A race is one piece of work, done by reweave and by a peer.
type race struct {
	name string
	run  func(*track) result
}

type result struct {
	peer         string
	ours, theirs float64 // seconds
	answers      string  // how they compare
	agree        bool
}

func main() {
	only := flag.String("only", "", "run the races whose names match this `regexp`")
	rounds := flag.Int("rounds", 3, "take the best of this many runs, for a command of under 10 seconds")
	largest := flag.Int("largest", 200_000, "the most `nodes` in a planted graph; 1000000 takes the peers several minutes")
	flag.Parse()
	log.SetFlags(0)
	if os.Getenv("PEERS") == "" {
		log.Fatal("bench: set PEERS to the peers' conda environment; see docs/performance.md")
	}
	scratch := must(os.MkdirTemp("", "reweave-bench"))
	t := &track{reweave: must(filepath.Abs("reweave")), peers: os.Getenv("PEERS"), scratch: scratch, rounds: *rounds}
	agreed := runAll(t, regexp.MustCompile(*only), *largest)
	if !agreed {
		log.Fatal("bench: some answers do not agree")
	}
}

func runAll(t *track, only *regexp.Regexp, largest int) (agreed bool) {
	defer os.RemoveAll(t.scratch)
	agreed = true
	fmt.Println("| work | reweave, s | against | s | ratio | answers |\n|---|--:|---|--:|--:|---|")
	for _, r := range races(largest) {
		if !only.MatchString(r.name) {
			continue
		}
		got := r.run(t)
		if !got.agree {
			agreed, got.answers = false, "**disagree:** "+got.answers
		}
		fmt.Printf("| %s | %.3g | %s | %.3g | %.2f× | %s |\n", r.name, got.ours, got.peer, got.theirs, got.theirs/got.ours, got.answers)
	}
	return agreed
}

// must ends the benchmark on an error, by a panic so that the scratch folder is removed.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

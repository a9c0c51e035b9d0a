// Command bench times reweave beside its peers in one run, checks that the
// answers agree, and prints the ratios as a Markdown table.
//
// Run it from the top of the repository, after building ./reweave. PEERS names
// a conda environment with the peers; docs/performance.md says how to make it.
// REWEAVE_DATA names a folder with email.txt and condmat-two-mode.txt in its subfolder papers.
// EARLIER names an earlier build of reweave, for the races in which that is the peer.
//
//	go run ./bench               every race
//	go run ./bench -list         their names
//	go run ./bench plm auto-20k  those whose names begin with these
//
// Start reading at [races].
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A race is one piece of work, done by reweave and by a peer.
type race struct {
	name string // for the command line
	work string // for the table
	run  func(*track) result
}

// A result is a row of the table.
type result struct {
	peer         string
	ours, theirs float64 // seconds
	answers      string  // how they compare
	agree        bool
}

func main() {
	list := flag.Bool("list", false, "list the races, and run none")
	rounds := flag.Int("rounds", 3, "take the best of this many runs, for a command of under 10 seconds")
	flag.Parse()
	log.SetFlags(0)
	chosen, err := choose(races(), flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	if *list {
		for _, r := range chosen {
			fmt.Printf("%-22s%s\n", r.name, r.work)
		}
		return
	}
	if os.Getenv("PEERS") == "" || os.Getenv("REWEAVE_DATA") == "" {
		log.Fatal("bench: set PEERS to the peers' conda environment, and REWEAVE_DATA; see docs/performance.md")
	}
	t := &track{
		reweave:  must(filepath.Abs("reweave")),
		peers:    os.Getenv("PEERS"),
		scratch:  must(os.MkdirTemp("", "reweave-bench")),
		rounds:   *rounds,
		outcomes: map[string]outcome{},
	}
	if !runAll(t, chosen) {
		log.Fatal("bench: some answers do not agree")
	}
}

// choose keeps the races whose names begin with any of the prefixes, or all if there are none.
func choose(all []race, prefixes []string) ([]race, error) {
	for _, prefix := range prefixes {
		if !slices.ContainsFunc(all, func(r race) bool { return strings.HasPrefix(r.name, prefix) }) {
			return nil, fmt.Errorf("bench: no race begins with %q; -list gives their names", prefix)
		}
	}
	return slices.DeleteFunc(all, func(r race) bool {
		named := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(r.name, prefix) })
		return len(prefixes) > 0 && !named
	}), nil
}

func runAll(t *track, races []race) (agreed bool) {
	defer os.RemoveAll(t.scratch)
	agreed = true
	fmt.Println("| work | reweave, s | against | s | ratio | answers |\n|---|--:|---|--:|--:|---|")
	for _, r := range races {
		got := r.run(t)
		if !got.agree {
			agreed = false
			got.answers = "**disagree:** " + got.answers
		}
		fmt.Printf("| %s | %.3g | %s | %.3g | %.2f× | %s |\n",
			r.work, got.ours, got.peer, got.theirs, got.theirs/got.ours, got.answers)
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

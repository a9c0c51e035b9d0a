package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func races(largest int) []race {
	all := []race{{"sweep.yaml: 400 simulations, 8 indices, 3 measures", sweep}}
	for _, algorithm := range []string{"infomap", "leiden"} {
		all = append(all, race{algorithm + ", cond-mat", clustering(algorithm, condMat)})
		for _, nodes := range []int{20_000, 200_000, 1_000_000} {
			if nodes <= largest {
				all = append(all, race{fmt.Sprintf("%s, planted, %d nodes", algorithm, nodes), clustering(algorithm, planted(nodes))})
			}
		}
		all = append(all, race{algorithm + ", small world, 50000 nodes", clustering(algorithm, lattice(50_000))})
	}
	return append(all,
		race{"girvan-newman, 64 nodes, start-up aside", clustering("girvan-newman", dense)},
		race{"project, few large events", projection(attendance(20_000, 4_050, 135))},
		race{"project, many small events", projection(attendance(300_000, 200_000, 12))},
		race{"5000 commands, cold", commands(false)},
		race{"5000 commands, no-op", commands(true)},
		race{"two threads: sweep.yaml", threads(func(*track) string { return "examples/sweep.yaml" }, "run")},
		race{"two threads: ten Infomap trials", threads(planted(20_000), "cluster", "--algorithm", "infomap")},
		race{"two threads: infer tcn, 5 million arrivals", threads(cascades(100_000, 100_000), "infer", "--method", "tcn")},
		race{"two threads: project", threads(attendance(20_000, 4_050, 135), "project")},
	)
}

// sweep compares each index's three measures, averaged over β. The two programs draw different cascades.
func sweep(t *track) result {
	ours := t.cold("run", "examples/sweep.yaml", "--out", t.path("out"))
	theirs := t.best(func() timing {
		run := t.python("reconstruction.py")
		run.cpu = number(run.stderr)
		return run
	})
	a, b := meansOverBeta(string(must(os.ReadFile(t.path("out/sweep/tables/means.csv"))))), meansOverBeta(theirs.stdout)
	gap := 0.0
	for key := range b {
		gap = max(gap, math.Abs(a[key]-b[key]))
	}
	return result{"NumPy, Numba", ours.cpu, theirs.cpu, fmt.Sprintf("%d means within %.3f", len(b), gap), len(a) == len(b) && gap < 0.02}
}

func meansOverBeta(text string) map[string]float64 {
	rows, means := must(csv.NewReader(strings.NewReader(text)).ReadAll()), map[string]float64{}
	cell := func(row []string, name string) string { return row[slices.Index(rows[0], name)] }
	for _, row := range rows[1:] {
		for _, measure := range []string{"auc", "precision", "correlation"} {
			means[cell(row, "model")+cell(row, "method")+measure] += number(cell(row, measure)) / 20
		}
	}
	return means
}

var qualityNote = regexp.MustCompile(`(codelength|modularity) (-?[0-9.]+)`)

// clustering agrees if our answer is at most 0.2% worse than the peer's.
func clustering(algorithm string, graph input) func(*track) result {
	return func(t *track) result {
		path := graph(t)
		if path == "" {
			return result{answers: "skipped: REWEAVE_DATA does not hold the data set", agree: true}
		}
		ours := t.cold("cluster", path, "--algorithm", algorithm, "--trials", "1", "--out", t.path("groups.csv"))
		seconds, theirs := t.communities(algorithm, path)
		note := qualityNote.FindStringSubmatch(ours.stderr)
		change := number(note[2])/theirs - 1
		r := result{"igraph", ours.cpu, seconds, fmt.Sprintf("%s %+.2f%%", note[1], 100*change), change >= -0.002}
		switch algorithm {
		case "infomap":
			r.peer, r.agree = "C++ Infomap", change <= 0.002
		case "girvan-newman":
			r.ours -= t.best(func() timing { return once(t.reweave, "--version") }).cpu
		}
		return r
	}
}

func projection(twoMode input) func(*track) result {
	return func(t *track) result {
		ours := t.cold("project", twoMode(t), "--out", t.path("ours.csv"))
		seconds, theirs := t.communities("project", twoMode(t), t.path("theirs.csv"))
		_, rows, _ := strings.Cut(string(must(os.ReadFile(t.path("ours.csv")))), "\n")
		total, links := 0.0, 0
		for row := range strings.Lines(rows) {
			total, links = total+number(row[strings.LastIndexByte(row, ',')+1:]), links+1
		}
		agree := math.Abs(total/theirs-1) < 1e-6 && links+1 == strings.Count(string(must(os.ReadFile(t.path("theirs.csv")))), "\n")
		return result{"SciPy, Arrow", ours.cpu, seconds, fmt.Sprintf("%d links of total weight %.2f", links, total), agree}
	}
}

func commands(again bool) func(*track) result {
	return func(t *track) result {
		args, dir := []string{"run", trivialNotebook(t), "--out", t.path("out")}, t.path("ninja")
		ninja := func() timing { return once(filepath.Join(t.peers, "bin", "ninja"), "-C", dir, "-j", "1") }
		ours := t.cold(args...)
		theirs := t.best(func() timing {
			trivialNinja(dir)
			return ninja()
		})
		if again {
			ours, theirs = t.best(func() timing { return t.warm(args...) }), t.best(ninja)
		}
		rows := strings.Count(string(must(os.ReadFile(t.path("out/trivial/tables/all.csv")))), "\n") - 1
		built := len(must(filepath.Glob(dir + "/*.csv")))
		return result{"ninja", ours.cpu, theirs.cpu, fmt.Sprint(rows, " results"), rows == trivialJobs && built == trivialJobs}
	}
}

// threads compares wall time on two threads with that on one.
func threads(file input, command ...string) func(*track) result {
	return func(t *track) result {
		out, answer := t.path("answer.csv"), t.path("answer.csv")
		if command[0] == "run" {
			out, answer = t.path("out"), t.path("out/sweep/tables/means.csv")
		}
		var wall [2]float64
		var answers [2]string
		for i, jobs := range []string{"1", "2"} {
			wall[i] = t.cold(append(command, file(t), "--out", out, "--jobs", jobs)...).wall
			answers[i] = string(must(os.ReadFile(answer)))
		}
		return result{"one thread (wall time)", wall[1], wall[0], "the same bytes", answers[0] == answers[1]}
	}
}

package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// races lists the rows of the table.
func races() []race {
	small, medium, large := planted(20_000), planted(200_000), planted(1_000_000)
	smallWorld := lattice(50_000)
	largeEvents := attendance(20_000, 4_050, 135)
	smallEvents := attendance(300_000, 200_000, 12)
	arrivals := cascades(100_000, 100_000)
	sweepNotebook := func(*track) string { return "examples/sweep.yaml" }
	return []race{
		{"sweep", "sweep.yaml: 400 simulations, 8 indices, 3 measures", sweep},
		{"auto-20k", "auto, planted, 20,000 nodes", recovery(blockModel, small)},
		{"auto-1m", "auto, planted, 1,000,000 nodes", recovery(cppInfomap, large)},
		{"auto-lfr-1k", "auto, LFR, 1,000 nodes", recovery(cppInfomap, lfr(1_000))},
		{"auto-lfr-20k", "auto, LFR, 20,000 nodes", recovery(cppInfomap, lfr(20_000))},
		{"auto-lfr-1m", "auto, LFR, 1,000,000 nodes", recovery(cppInfomap, lfr(1_000_000))},
		{"auto-weak-1k", "auto, four weak groups, 1,000 nodes", recovery(cppInfomap, weakGroups(1_000))},
		{"auto-weak-100k", "auto, four weak groups, 100,000 nodes", recovery(cppInfomap, weakGroups(100_000))},
		{"earlier-auto", "auto, four weak groups, 100,000 nodes", sinceEarlier("AMI", 0.005, byDefault(weakGroups(100_000)))},
		{"earlier-infer", "infer, Email with delays", sinceEarlier("precision", 0.005, inferEmail)},
		{"earlier-reproduce", "reproduce, in full", sinceEarlier("share of expected verdicts", 0, reproduceAll)},
		{"infer-report", "infer --report, Email with delays", inferReport},
		{"infomap-cond-mat", "infomap, cond-mat", search("infomap", cppInfomap, condMat)},
		{"infomap-20k", "infomap, planted, 20,000 nodes", search("infomap", cppInfomap, small)},
		{"infomap-1m", "infomap, planted, 1,000,000 nodes", search("infomap", cppInfomap, large)},
		{"infomap-small-world", "infomap, small world, 50,000 nodes", search("infomap", cppInfomap, smallWorld)},
		{"leiden-cond-mat", "leiden, cond-mat", search("leiden", igraphLeiden, condMat)},
		{"leiden-20k", "leiden, planted, 20,000 nodes", search("leiden", igraphLeiden, small)},
		{"leiden-small-world", "leiden, small world, 50,000 nodes", search("leiden", igraphLeiden, smallWorld)},
		{"plm-200k", "leiden, planted, 200,000 nodes", search("leiden", plm, medium)},
		{"plm-1m", "leiden, planted, 1,000,000 nodes", search("leiden", plm, large)},
		{"girvan-newman", "girvan-newman, 64 nodes, start-up aside", search("girvan-newman", igraphDivisive, dense)},
		{"project-large", "project, few large events", projection(largeEvents)},
		{"project-small", "project, many small events", projection(smallEvents)},
		{"predict", "link prediction, a million links", prediction(hubs)},
		{"graphml", "read a million links of GraphML", reading(graphML(medium))},
		{"commands-cold", "5,000 commands, cold", commands(false)},
		{"commands-no-op", "5,000 commands, no-op", commands(true)},
		{"threads-sweep", "two threads: sweep.yaml", threads(sweepNotebook, "run")},
		{"threads-auto", "two threads: auto, 200,000 nodes", threads(medium, "cluster")},
		{"threads-infomap", "two threads: ten Infomap trials", threads(small, "cluster", "--algorithm", "infomap")},
		{"threads-infer", "two threads: infer tcn, 5 million arrivals", threads(arrivals, "infer", "--method", "tcn")},
		{"threads-email", "two threads: infer, Email with delays", threads(emailCascades, "infer")},
		{"threads-project", "two threads: project", threads(largeEvents, "project")},
	}
}

// sweep compares each index's three measures, averaged over β. The two programs draw different cascades.
func sweep(t *track) result {
	ours := t.cold("run", "examples/sweep.yaml", "--out", t.path("out"))
	theirs := t.best(func() timing {
		run := t.python("reconstruction.py")
		run.cpu = number(run.stderr)
		return run
	})
	a := meansOverBeta(text(t.path("out/sweep/tables/means.csv")))
	b := meansOverBeta(theirs.stdout)
	gap := 0.0
	for key := range b {
		gap = max(gap, math.Abs(a[key]-b[key]))
	}
	answers := fmt.Sprintf("%d means within %.3f", len(b), gap)
	return result{"NumPy, Numba", ours.cpu, theirs.cpu, answers, len(a) == len(b) && gap < 0.02}
}

func meansOverBeta(table string) map[string]float64 {
	rows := must(csv.NewReader(strings.NewReader(table)).ReadAll())
	means := map[string]float64{}
	cell := func(row []string, name string) string { return row[slices.Index(rows[0], name)] }
	for _, row := range rows[1:] {
		for _, measure := range []string{"auc", "precision", "correlation"} {
			means[cell(row, "model")+cell(row, "method")+measure] += number(cell(row, measure)) / 20
		}
	}
	return means
}

// projection compares the number of links and their total weight.
func projection(twoMode input) func(*track) result {
	return func(t *track) result {
		ours := t.cold("project", twoMode(t), "--out", t.path("ours.csv"))
		theirs := t.peer("communities.py", "project", twoMode(t), t.path("theirs.csv"))
		total := sumOfLastColumn(t.path("ours.csv"))
		links := countRows(t.path("ours.csv"))
		agree := math.Abs(total/theirs.quality-1) < 1e-6 && links == countRows(t.path("theirs.csv"))
		answers := fmt.Sprintf("%d links of total weight %.2f", links, total)
		return result{"SciPy, Arrow", ours.cpu, theirs.seconds, answers, agree}
	}
}

// predicted is how many pairs the race of link prediction lists.
const predicted = 100_000

// prediction compares the total score of the best pairs, by resource allocation.
func prediction(graph input) func(*track) result {
	return func(t *track) result {
		notebook := t.path("predict.yaml")
		check(os.WriteFile(notebook, fmt.Appendf(nil, `cells:
  - {stage: load, with: {file: %s}}
  - {stage: score, from: load, with: {edges: %d}}
`, filepath.Base(graph(t)), predicted), 0o666))
		ours := t.cold("get", notebook, "score", "--out", t.path("ours.csv"))
		theirs := t.peer("communities.py", "predict", graph(t), fmt.Sprint(predicted), t.path("theirs.csv"))
		total := sumOfLastColumn(t.path("ours.csv"))
		answers := fmt.Sprintf("%d pairs of total score %.2f", countRows(t.path("ours.csv")), total)
		return result{"SciPy, Arrow", ours.cpu, theirs.seconds, answers, math.Abs(total/theirs.quality-1) < 1e-6}
	}
}

func sumOfLastColumn(path string) (total float64) {
	_, rows, _ := strings.Cut(text(path), "\n")
	for row := range strings.Lines(rows) {
		total += number(row[strings.LastIndexByte(row, ',')+1:])
	}
	return total
}

// reading times how long it takes to read a GraphML file.
func reading(file input) func(*track) result {
	return func(t *track) result {
		ours := t.best(func() timing { return once(t.reweave, "describe", file(t), "--json") })
		theirs := t.peer("communities.py", "graphml", file(t))
		var described struct{ Edges float64 }
		check(json.Unmarshal([]byte(ours.stdout), &described))
		answers := fmt.Sprintf("%.0f links", described.Edges)
		return result{"igraph", ours.cpu, theirs.seconds, answers, described.Edges == theirs.quality}
	}
}

// countRows counts the lines below the header.
func countRows(path string) int { return strings.Count(text(path), "\n") - 1 }

// commands runs many trivial commands, or runs them again when nothing has changed.
func commands(again bool) func(*track) result {
	return func(t *track) result {
		args := []string{"run", trivialNotebook(t), "--out", t.path("out")}
		dir := t.path("ninja")
		ninja := func() timing { return once(filepath.Join(t.peers, "bin", "ninja"), "-C", dir, "-j", "1") }
		ours := t.cold(args...)
		theirs := t.best(func() timing {
			trivialNinja(dir)
			return ninja()
		})
		if again {
			ours = t.best(func() timing { return t.warm(args...) })
			theirs = t.best(ninja)
		}
		rows := countRows(t.path("out/trivial/tables/all.csv"))
		built := len(must(filepath.Glob(dir + "/*.csv")))
		agree := rows == trivialJobs && built == trivialJobs
		return result{"ninja", ours.cpu, theirs.cpu, fmt.Sprint(rows, " results"), agree}
	}
}

// threads compares wall time on two threads with that on one.
func threads(file input, command ...string) func(*track) result {
	return func(t *track) result {
		out := t.path("answer.csv")
		answer := out
		if command[0] == "run" {
			out = t.path("out")
			answer = t.path("out/sweep/tables/means.csv")
		}
		var wall [2]float64
		var answers [2]string
		for i, jobs := range []string{"1", "2"} {
			wall[i] = t.cold(append(command, file(t), "--out", out, "--jobs", jobs)...).wall
			answers[i] = text(answer)
		}
		return result{"one thread (wall time)", wall[1], wall[0], "the same bytes", answers[0] == answers[1]}
	}
}

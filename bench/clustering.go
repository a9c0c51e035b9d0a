package main

import (
	"fmt"
	"regexp"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/evaluate"
)

// A rival is a peer that finds communities.
type rival struct {
	name        string
	script, job string
	slack       float64 // the share by which our answer may be worse
}

var (
	cppInfomap     = rival{"C++ Infomap", "groups.py", "infomap", 0.002}
	plm            = rival{"NetworKit's PLM", "groups.py", "plm", 0.0005}
	blockModel     = rival{"graph-tool's block model", "groups.py", "blockmodel", 0}
	igraphLeiden   = rival{"igraph", "communities.py", "leiden", 0.002}
	igraphDivisive = rival{"igraph", "communities.py", "girvan-newman", 0.002}
)

// run gives the rival's outcome on a graph, and the file of its partition if it writes one.
func (r rival) run(t *track, graph string) (o outcome, partition string) {
	if r.script != "groups.py" {
		return t.peer(r.script, r.job, graph), ""
	}
	partition = graph + "." + r.job + ".csv"
	return t.peer(r.script, r.job, graph, partition), partition
}

var qualityNote = regexp.MustCompile(`(codelength|modularity) (-?[0-9.]+)`)

// search races one trial of a named algorithm, and compares the codelength or the modularity.
func search(algorithm string, against rival, graph input) func(*track) result {
	return func(t *track) result {
		path := graph(t)
		ours := t.cold("cluster", path, "--algorithm", algorithm, "--trials", "1", "--out", t.path("groups.csv"))
		if algorithm == "girvan-newman" {
			ours.cpu -= t.best(func() timing { return once(t.reweave, "--version") }).cpu
		}
		theirs, _ := against.run(t, path)
		note := qualityNote.FindStringSubmatch(ours.stderr)
		change := number(note[2])/theirs.quality - 1
		loss := -change
		if note[1] == "codelength" {
			loss = change
		}
		answers := fmt.Sprintf("%s %+.2f%%", note[1], 100*change)
		return result{against.name, ours.cpu, theirs.seconds, answers, loss <= against.slack}
	}
}

// recovery races the default algorithm on a planted graph. Its AMI may be at most 0.02 below the rival's.
func recovery(against rival, graph input) func(*track) result {
	return func(t *track) result {
		path := graph(t)
		ours := t.cold("cluster", path, "--out", t.path("groups.csv"))
		theirs, theirGroups := against.run(t, path)
		ourAMI, theirAMI := ami(t.path("groups.csv"), path), ami(theirGroups, path)
		answers := fmt.Sprintf("AMI %.3f against %.3f", ourAMI, theirAMI)
		return result{against.name, ours.cpu, theirs.seconds, answers, ourAMI >= theirAMI-0.02}
	}
}

// byDefault is an attempt of the default algorithm on a planted graph, whose accuracy is the AMI.
func byDefault(graph input) attempt {
	return func(t *track) (seconds, accuracy float64) {
		seconds = t.cold("cluster", graph(t), "--out", t.path("groups.csv")).cpu
		return seconds, ami(t.path("groups.csv"), graph(t))
	}
}

// ami compares a file of groups with those that were planted in a graph.
func ami(groups, graph string) float64 {
	found := read[*data.Partition](groups, data.KindPartition)
	return must(evaluate.Compare(found, read[*data.Partition](truthOf(graph), data.KindPartition))).AMI
}

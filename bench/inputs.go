package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/generate"
)

// An input makes a file in the scratch folder, and returns its path.
type input func(*track) string

// made builds a file only the first time.
func made(name string, build func(t *track, path string)) input {
	return func(t *track) string {
		if _, err := os.Stat(t.path(name)); err != nil {
			build(t, t.path(name))
		}
		return t.path(name)
	}
}

func written(name string, write func(*bytes.Buffer, *random.Stream)) input {
	return made(name, func(_ *track, path string) {
		var b bytes.Buffer
		write(&b, new(random.New(1)))
		check(os.WriteFile(path, b.Bytes(), 0o666))
	})
}

// planted is a graph with unequal groups and degrees. Its groups are in the file [truthOf] it.
func planted(nodes int) input {
	return made(fmt.Sprint("planted-", nodes, ".csv"), func(t *track, path string) {
		t.python("communities.py", "planted", strconv.Itoa(nodes), path, truthOf(path))
	})
}

// weakGroups has four groups and a mean degree of 10.
// Half of the links fall anywhere, so Infomap and Leiden all but miss the groups.
func weakGroups(nodes int) input {
	return generated(fmt.Sprint("weak-", nodes, ".csv"), func() (*data.Network, error) {
		return generate.Blocks(nodes, 4, 10, 0.5, 1)
	})
}

// lfr is the benchmark of Lancichinetti, Fortunato and Radicchi,
// with a mean degree of 20 and half of the links between groups.
func lfr(nodes int) input {
	p := generate.Defaults
	p.Nodes, p.MeanDegree, p.Mixing = nodes, 20, 0.5
	return generated(fmt.Sprint("lfr-", nodes, ".csv"), func() (*data.Network, error) { return generate.LFR(p, 1) })
}

// generated writes a network, and its planted groups in the file [truthOf] it.
func generated(name string, draw func() (*data.Network, error)) input {
	return made(name, func(_ *track, path string) {
		network := must(draw())
		links := []byte("source,target,weight\n")
		for e, from := range network.Links.From {
			links = fmt.Appendf(links, "%d,%d,1\n", from, network.Links.To[e])
		}
		groups := []byte("node,community\n")
		for v, group := range network.Nodes.Groups {
			groups = fmt.Appendf(groups, "%d,%d\n", v, group)
		}
		check(os.WriteFile(path, links, 0o666))
		check(os.WriteFile(truthOf(path), groups, 0o666))
	})
}

func truthOf(path string) string { return path + ".truth.csv" }

// graphML is a graph as igraph writes it.
func graphML(edges input) input {
	return made("graph.graphml", func(t *track, path string) {
		t.python("communities.py", "to-graphml", edges(t), path)
	})
}

// condMat is the IERCP projection of the second paper's network.
var condMat = made("cond-mat.csv", func(t *track, path string) {
	t.warm("project", dataSet("condmat-two-mode.txt"), "--min-degree-second", "2", "--min-degree", "1", "--out", path)
})

// dataSet is the path of one of the papers' files.
func dataSet(name string) string { return filepath.Join(os.Getenv("REWEAVE_DATA"), "papers", name) }

// lattice is a small-world ring with random weights: a graph unlike the planted ones.
func lattice(nodes int) input {
	return written(fmt.Sprint("lattice-", nodes, ".csv"), func(b *bytes.Buffer, r *random.Stream) {
		b.WriteString("source,target,weight\n")
		for i := range nodes {
			for step := 1; step <= 4; step++ {
				fmt.Fprintf(b, "%d,%d,%.3f\n", i, (i+step)%nodes, 0.1+r.Float64())
			}
			if r.Float64() < 0.3 {
				fmt.Fprintf(b, "%d,%d,%.3f\n", i, (i+5+r.IntN(nodes/2-10))%nodes, 0.1+r.Float64())
			}
		}
	})
}

// hubs is a Barabási–Albert network with a million links.
var hubs = generated("hubs.csv", func() (*data.Network, error) { return generate.BarabasiAlbert(200_000, 10, 1) })

// dense has 64 nodes in four groups, and about 1,200 weighted links.
var dense = written("dense.csv", func(b *bytes.Buffer, r *random.Stream) {
	b.WriteString("source,target,weight\n")
	for i := range 64 {
		for j := range i {
			if i/16 == j/16 {
				fmt.Fprintf(b, "%d,%d,%.4f\n", j, i, 2+4*r.Float64())
			} else if r.Float64() < 0.47 {
				fmt.Fprintf(b, "%d,%d,%.4f\n", j, i, 1+r.Float64())
			}
		}
	}
})

// attendance is a two-mode network whose events have 2 to largest members, and whose people are unequally active.
func attendance(people, events, largest int) input {
	name := fmt.Sprint("attendance-", people, "-", events, ".csv")
	return written(name, func(b *bytes.Buffer, r *random.Stream) {
		b.WriteString("source,target\n")
		for event := range events {
			var members []int // a repeated row would be a weight to one program, and not to the other
			for range 2 + int(float64(largest-1)*math.Pow(r.Float64(), 4)) {
				if person := int(float64(people) * math.Pow(r.Float64(), 1.5)); !slices.Contains(members, person) {
					members = append(members, person)
					fmt.Fprintf(b, "%d,%d\n", person, event)
				}
			}
		}
	})
}

// cascades are small random walks on a ring of nodes.
func cascades(nodes, count int) input {
	return written(fmt.Sprint("cascades-", nodes, ".csv"), func(b *bytes.Buffer, r *random.Stream) {
		b.WriteString("cascade,node,time\n")
		for cascade := range count {
			node := r.IntN(nodes)
			for step := range 50 {
				fmt.Fprintf(b, "%d,%d,%d\n", cascade, node, step)
				node = (node + 1 + r.IntN(5)) % nodes
			}
		}
	})
}

const trivialJobs = 5000

var trivialNotebook = written("trivial.yaml", func(b *bytes.Buffer, _ *random.Stream) {
	fmt.Fprintf(b, `cells:
  - stage: command
    with: {run: printf 'x\n%%s\n' $i > out.csv, writes: out.csv}
    sweep: {i: {from: 1, to: %d, step: 1}}
  - {table: all, from: command}
`, trivialJobs)
})

func trivialNinja(dir string) {
	b := bytes.NewBufferString("rule step\n  command = printf 'x\\n%s\\n' $i > $out\n")
	for i := range trivialJobs {
		fmt.Fprintf(b, "build %d.csv: step\n  i = %[1]d\n", i+1)
	}
	check(os.RemoveAll(dir))
	check(os.Mkdir(dir, 0o777))
	check(os.WriteFile(dir+"/build.ninja", b.Bytes(), 0o666))
}

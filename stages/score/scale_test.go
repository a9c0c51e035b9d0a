package score

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/generate"
)

// BenchmarkBest ranks 100,000 nodes from five million arrivals in cascades of 20.
func BenchmarkBest(b *testing.B) {
	const nodes, cascades, size = 100_000, 250_000, 20
	r := rand.New(rand.NewPCG(1, 0))
	c := &data.Cascades{Nodes: data.Numbered(nodes), Names: make([]string, cascades), Start: []int32{0}}
	for range cascades {
		first, time := len(c.Node), 0.0
		for len(c.Node) < first+size {
			if node := r.Int32N(nodes); !slices.Contains(c.Node[first:], node) {
				time += r.ExpFloat64()
				c.Node, c.Time = append(c.Node, node), append(c.Time, time)
			}
		}
		c.Start = append(c.Start, int32(len(c.Node)))
	}
	for b.Loop() {
		must(Best(b.Context(), c, Index{Method: "tjac"}, bestPerNode*nodes, runtime.GOMAXPROCS(0)))
		c.Release()
	}
}

// BenchmarkPredict ranks the unlinked pairs of a scale-free network with a million links.
func BenchmarkPredict(b *testing.B) {
	network := must(generate.BarabasiAlbert(200_000, 10, 1))
	for b.Loop() {
		must(Predict(b.Context(), network, "ra", 100_000, runtime.GOMAXPROCS(0)))
	}
}

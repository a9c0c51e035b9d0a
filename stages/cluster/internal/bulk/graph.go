package bulk

import (
	"math"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/disjoint"
)

// A graph lists each link at both ends.
type graph struct {
	start     []int32 // node v has the arcs start[v]:start[v+1]
	arcs      []arc
	strengths []strength
}

// An arc has a link's share of the total weight, which is never 0.
type arc struct {
	to     int32
	weight float32
}

// A strength is the share of the weight that leaves, and the share that arrives, times √resolution.
type strength struct{ out, in float32 }

func (a strength) plus(b strength) strength  { return strength{a.out + b.out, a.in + b.in} }
func (a strength) minus(b strength) strength { return strength{a.out - b.out, a.in - b.in} }

// expected is the weight between two nodes or modules in modularity's null model.
func (a strength) expected(b strength) float32 { return a.out*b.in + a.in*b.out }

func newGraph(network *data.Network, resolution float64) *graph {
	links, nodes := network.Links, network.Nodes.Len()
	next := make([]int32, nodes+2)
	total := 0.0
	for e, from := range links.From {
		next[from+2]++
		next[links.To[e]+2]++
		total += links.Weight(e)
	}
	for v := 2; v < len(next); v++ {
		next[v] += next[v-1]
	}
	g := &graph{start: next[:nodes+1], arcs: make([]arc, 2*links.Len()), strengths: make([]strength, nodes)}
	sums := make([]struct{ out, in float64 }, nodes)
	for e, from := range links.From {
		to, share := links.To[e], max(links.Weight(e)/total, 1e-36)
		g.arcs[next[from+1]] = arc{to, float32(share)}
		next[from+1]++
		g.arcs[next[to+1]] = arc{from, float32(share)}
		next[to+1]++
		sums[from].out += share
		sums[to].in += share
	}
	scale := math.Sqrt(resolution)
	for v, sum := range sums {
		if !network.Directed {
			sum.out = (sum.out + sum.in) / 2
			sum.in = sum.out
		}
		g.strengths[v] = strength{float32(scale * sum.out), float32(scale * sum.in)}
	}
	return g
}

func (g *graph) nodes() int { return len(g.strengths) }

func (g *graph) arcsOf(v int32) []arc { return g.arcs[g.start[v]:g.start[v+1]] }

// total gives the strength of each label.
func (g *graph) total(label []int32, labels int) []strength {
	totals := make([]strength, labels)
	for v, l := range label {
		totals[l] = totals[l].plus(g.strengths[v])
	}
	return totals
}

// pieces splits each module into its connected parts, and names each after its first node.
func (g *graph) pieces(module []int32) []int32 {
	pieces := disjoint.New[int32](g.nodes())
	for v, m := range module {
		for _, a := range g.arcsOf(int32(v)) {
			if a.to < int32(v) && module[a.to] == m {
				pieces.Join(int32(v), a.to)
			}
		}
	}
	return pieces.Labels()
}

// merge gives the graph that has a node for each part of g.
func (s *search) merge(g *graph, part []int32, parts int) *graph {
	members := table.Members(part, parts)
	merged := &graph{start: make([]int32, parts+1), strengths: g.total(part, parts)}
	size := 1 + parts/chunks
	lists := make([][]arc, (parts+size-1)/size)
	s.inChunks(parts, size, func(t *tally, first, end int) {
		arcs := t.merged[:0]
		for p := int32(first); p < int32(end); p++ {
			t.add(t.gather(g, members.Neighbours(p), part))
			for _, other := range t.labels {
				if other != p {
					arcs = append(arcs, arc{other, t.weight[other]})
					merged.start[p+1]++
				}
			}
			t.clear()
		}
		lists[first/size] = slices.Clone(arcs)
		t.merged = arcs
	})
	for p := range parts {
		merged.start[p+1] += merged.start[p]
	}
	merged.arcs = slices.Concat(lists...)
	return merged
}

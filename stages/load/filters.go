package load

import (
	"slices"

	"github.com/reweave/reweave/data"
)

// flat is a graph with its nodes in one range: a two-mode network's second set follows its first.
type flat struct {
	links  data.Links
	nodes  int
	offset int32 // what to add to links.To
}

func flatten(g data.Graph) flat {
	if t, ok := g.(*data.TwoMode); ok {
		return flat{t.Links, t.First.Len() + t.Second.Len(), int32(t.First.Len())}
	}
	n := g.(*data.Network)
	return flat{n.Links, n.Nodes.Len(), 0}
}

// Unweighted gives every link the weight 1.
func Unweighted[G data.Graph](g G) G {
	links := flatten(g).links
	links.Weights = nil
	return rebuild(g, links, func(nodes data.Nodes, _ int) data.Nodes { return nodes })
}

// MinDegree drops the nodes with fewer than k links, counting both directions.
// It makes one pass, so it is not the k-core. In a two-mode network it looks at the first set alone.
func MinDegree[G data.Graph](g G, k int) G {
	f := flatten(g)
	degree := make([]int, f.nodes)
	for e, from := range f.links.From {
		degree[from]++
		degree[f.links.To[e]+f.offset]++
	}
	_, twoMode := any(g).(*data.TwoMode)
	return induce(g, func(i int32) bool { return degree[i] >= k || twoMode && i >= f.offset })
}

// Giant keeps the (weakly) connected component with the most nodes; of equals, that with the earliest node.
func Giant[G data.Graph](g G) G { return induce(g, flatten(g).inGiant()) }

func (f flat) inGiant() func(node int32) bool {
	parent := make([]int32, f.nodes)
	for i := range parent {
		parent[i] = int32(i)
	}
	root := func(i int32) int32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	for e, from := range f.links.From {
		a, b := root(from), root(f.links.To[e]+f.offset)
		parent[max(a, b)] = min(a, b)
	}
	size := make([]int32, f.nodes+1)
	for i := range parent {
		size[root(int32(i))]++
	}
	giant := int32(slices.Index(size, slices.Max(size)))
	return func(node int32) bool { return root(node) == giant }
}

// induce keeps some nodes, in their order, and the links among them.
func induce[G data.Graph](g G, keep func(node int32) bool) G {
	f := flatten(g)
	place, next := make([]int32, f.nodes), int32(0)
	for i := range int32(f.nodes) {
		if i == f.offset {
			next = 0
		}
		if place[i] = -1; keep(i) {
			place[i] = next
			next++
		}
	}
	if !slices.Contains(place, -1) {
		return g
	}
	var links data.Links
	for e, from := range f.links.From {
		if from, to := place[from], place[f.links.To[e]+f.offset]; from >= 0 && to >= 0 {
			links.From, links.To = append(links.From, from), append(links.To, to)
			if f.links.Weights != nil {
				links.Weights = append(links.Weights, f.links.Weights[e])
			}
		}
	}
	return rebuild(g, links, func(nodes data.Nodes, start int) data.Nodes {
		place := place[start:]
		return data.Nodes{IDs: placed(nodes.IDs, place), Labels: placed(nodes.Labels, place), Groups: placed(nodes.Groups, place)}
	})
}

func placed[T any](items []T, place []int32) (kept []T) {
	for i, item := range items {
		if place[i] >= 0 {
			kept = append(kept, item)
		}
	}
	return kept
}

// rebuild returns a graph like g with other links. It passes each set of nodes, and where it starts in the flat range, through change.
func rebuild[G data.Graph](g G, links data.Links, change func(nodes data.Nodes, start int) data.Nodes) G {
	var rebuilt data.Graph
	switch g := any(g).(type) {
	case *data.TwoMode:
		rebuilt = &data.TwoMode{First: change(g.First, 0), Second: change(g.Second, g.First.Len()), Links: links}
	case *data.Network:
		rebuilt = &data.Network{Nodes: change(g.Nodes, 0), Links: links, Directed: g.Directed}
	}
	return rebuilt.(G)
}

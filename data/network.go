package data

import "slices"

// Links is a list of links between numbered nodes.
type Links struct {
	From, To []int32
	Weights  []float64 // nil if every link weighs 1
}

// Len is the number of links.
func (l Links) Len() int { return len(l.From) }

// Append adds a link to a list that has weights.
func (l *Links) Append(from, to int32, weight float64) {
	l.From = append(l.From, from)
	l.To = append(l.To, to)
	l.Weights = append(l.Weights, weight)
}

// Weight is the weight of link e.
func (l Links) Weight(e int) float64 {
	if l.Weights == nil {
		return 1
	}
	return l.Weights[e]
}

func (l Links) table(from, to Nodes, weight string) *Table {
	if l.Len() == 0 {
		from = from.Pick(nil)
		to = to.Pick(nil)
	}
	sources, sourceLabels := from.columns("source", l.From)
	targets, targetLabels := to.columns("target", l.To)
	weights := l.Weights
	if weights == nil {
		weights = slices.Repeat([]float64{1}, l.Len())
	}
	numbers := []Column{Numbers(weight, weights...)}
	return &Table{Columns: slices.Concat(sources, targets, numbers, sourceLabels, targetLabels)}
}

// Network is a one-mode network. It lists each link once, an undirected one
// in either direction, and has no self-loops.
type Network struct {
	Nodes    Nodes
	Links    Links
	Directed bool
	// PValues has, for each link of a backbone, the chance of so heavy a link
	// under its null model. It is nil in any other network.
	PValues []float64
	// Known, in a network of held-out links, has the other links of the whole. A method
	// was not asked to find those, so they count neither for nor against it. It is often nil.
	Known *Network
	// Source, in a projection, is the two-mode network that was projected onto its first set.
	// It tells the cliques that events leave from real groups. It is nil in any other network.
	Source *TwoMode
	Memo   Memo
}

// Kind is KindNetwork.
func (*Network) Kind() Kind { return KindNetwork }
func (*Network) graph()     {}

// Table has the columns source, target and weight, then any labels.
func (n *Network) Table() *Table { return n.Links.table(n.Nodes, n.Nodes, "weight") }

// Network is n itself.
func (n *Network) Network() *Network { return n }

// outLinks is the key under which a memo keeps the result of Out.
type outLinks struct{}

// Out lists each node's neighbours: in a directed network, those that it links to.
func (n *Network) Out() *Adjacency {
	return Derive(&n.Memo, outLinks{}, func() *Adjacency {
		return NewAdjacency(n.Nodes.Len(), n.Links, !n.Directed)
	})
}

// TwoMode is a two-mode (bipartite) network. It lists each link once, from a
// node of First to a node of Second. The two sets may use the same ids.
type TwoMode struct {
	First, Second Nodes
	Links         Links
	Memo          Memo
}

// Kind is KindTwoMode.
func (*TwoMode) Kind() Kind { return KindTwoMode }
func (*TwoMode) graph()     {}

// Table has the columns source, target and weight, then any labels.
func (t *TwoMode) Table() *Table { return t.Links.table(t.First, t.Second, "weight") }

// Transposed swaps the two node sets.
func (t *TwoMode) Transposed() *TwoMode {
	return &TwoMode{First: t.Second, Second: t.First, Links: t.Links.Reversed()}
}

// Reversed turns every link around.
func (l Links) Reversed() Links { return Links{From: l.To, To: l.From, Weights: l.Weights} }

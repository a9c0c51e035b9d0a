package data

// Adjacency lists links by the node that they leave, as compressed sparse rows.
type Adjacency struct {
	Start   []int32 // node i has the entries Start[i]:Start[i+1]
	To      []int32
	Weights []float64 // nil if every link weighs 1
}

// NewAdjacency groups links by their From end, in their given order.
// With bothWays it also lists each link at its To end.
func NewAdjacency(nodes int, links Links, bothWays bool) *Adjacency {
	next := make([]int32, nodes+2)
	for e, from := range links.From {
		next[from+2]++
		if bothWays {
			next[links.To[e]+2]++
		}
	}
	for i := 2; i < len(next); i++ {
		next[i] += next[i-1]
	}
	a := &Adjacency{Start: next[:nodes+1], To: make([]int32, next[nodes+1])}
	if links.Weights != nil {
		a.Weights = make([]float64, len(a.To))
	}
	place := func(e int, from, to int32) {
		at := next[from+1]
		next[from+1]++
		a.To[at] = to
		if a.Weights != nil {
			a.Weights[at] = links.Weights[e]
		}
	}
	for e, from := range links.From {
		place(e, from, links.To[e])
		if bothWays {
			place(e, links.To[e], from)
		}
	}
	return a
}

// Len is the number of nodes.
func (a *Adjacency) Len() int { return len(a.Start) - 1 }

// Neighbours are the nodes that i links to.
func (a *Adjacency) Neighbours(i int32) []int32 { return a.To[a.Start[i]:a.Start[i+1]] }

// Degree counts the neighbours of i.
func (a *Adjacency) Degree(i int32) int { return int(a.Start[i+1] - a.Start[i]) }

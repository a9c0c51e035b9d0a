package data

import "sync"

// Scores says how likely each pair of nodes is to be linked. A pair that is
// not listed scores 0.
type Scores struct {
	Nodes    Nodes
	Pairs    Links // the weights are the scores
	Directed bool
	// Open says that Nodes are only those that the pairs name, as in a file,
	// and not all those that were considered.
	Open bool
	// Dense, if not nil, stands in for Pairs. It has a score for each unordered
	// pair, at its [PairIndex], and none is negative.
	Dense []float32
	// Rates has, for each of Pairs, the number of arrivals that the link is
	// expected to cause in a cascade that reaches its source. It is nil if the
	// method gives none.
	Rates []float64
	// Meaning says in a sentence how to read a score, if the method says so.
	Meaning string
	// Known is the network whose missing links the scores predict, or nil. Its own links were not scored.
	Known *Network
}

// PairIndex is the place of the pair j < i in the order (1, 0), (2, 0), (2, 1),
// (3, 0), …. So n nodes have PairIndex(n, 0) pairs.
func PairIndex(i, j int) int { return i*(i-1)/2 + j }

var spareScores sync.Pool // of *[]float32

// NewDenseScores returns dense scores, all of which the caller must set.
func NewDenseScores(nodes Nodes) *Scores {
	pairs := PairIndex(nodes.Len(), 0)
	if spare, ok := spareScores.Get().(*[]float32); ok && cap(*spare) >= pairs {
		return &Scores{Nodes: nodes, Dense: (*spare)[:pairs]}
	}
	return &Scores{Nodes: nodes, Dense: make([]float32, pairs)}
}

// Release offers the memory of dense scores for reuse. It is optional, and s
// must not be used afterwards.
func (s *Scores) Release() {
	if dense := s.Dense; dense != nil {
		s.Dense = nil
		spareScores.Put(&dense)
	}
}

// Kind is KindScores.
func (*Scores) Kind() Kind { return KindScores }

// Listed gives Pairs or, for dense scores, the pairs that score above 0.
func (s *Scores) Listed() Links {
	if s.Dense == nil {
		return s.Pairs
	}
	var pairs Links
	for i := range s.Nodes.Len() {
		for j, score := range s.Dense[PairIndex(i, 0):][:i] {
			if score > 0 {
				pairs.Append(int32(j), int32(i), float64(score))
			}
		}
	}
	return pairs
}

// Among returns the same scores over more nodes: these, in their order, and then any others that s has.
// A method that was measured only on the nodes that it names would gain by leaving the hard ones out.
// Scores that share no node with these stay as they are.
func (s *Scores) Among(nodes Nodes) *Scores {
	all, position := nodes.Union(s.Nodes)
	if len(position) > 0 && all.Len() == nodes.Len()+len(position) {
		return s
	}
	pairs := s.Listed()
	pairs.From = pick(position, pairs.From, 0)
	pairs.To = pick(position, pairs.To, 0)
	return &Scores{Nodes: all, Pairs: pairs, Directed: s.Directed, Rates: s.Rates, Meaning: s.Meaning}
}

// Network links the listed pairs, with their scores as weights.
func (s *Scores) Network() *Network {
	return &Network{Nodes: s.Nodes, Links: s.Listed(), Directed: s.Directed}
}

// Table has the columns source, target and score, then any labels.
func (s *Scores) Table() *Table { return s.Listed().table(s.Nodes, s.Nodes, "score") }

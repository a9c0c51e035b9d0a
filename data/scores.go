package data

import (
	"math"
	"slices"
	"sync"
)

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
				pairs.From, pairs.To = append(pairs.From, int32(j)), append(pairs.To, int32(i))
				pairs.Weights = append(pairs.Weights, float64(score))
			}
		}
	}
	return pairs
}

// Among gives the scores all these nodes, in their order, and then any others of
// their own. A method that was measured only on the nodes that it names would
// gain by leaving the hard ones out. Scores that share no node with them stay as they are.
func (s *Scores) Among(nodes Nodes) *Scores {
	number, all := nodes.Find(s.Nodes), Nodes{IDs: slices.Clip(nodes.IDs), Labels: slices.Clip(nodes.Labels)}
	if len(number) > 0 && slices.Max(number) < 0 {
		return s
	}
	for i, id := range s.Nodes.IDs {
		if number[i] < 0 {
			number[i], all = int32(all.Len()), all.With(id)
		}
	}
	pairs := s.Listed()
	pairs.From, pairs.To = slices.Clone(pairs.From), slices.Clone(pairs.To)
	for e := range pairs.Len() {
		pairs.From[e], pairs.To[e] = number[pairs.From[e]], number[pairs.To[e]]
	}
	return &Scores{Nodes: all, Pairs: pairs, Directed: s.Directed}
}

// Network links the listed pairs, with their scores as weights.
func (s *Scores) Network() *Network {
	return &Network{Nodes: s.Nodes, Links: s.Listed(), Directed: s.Directed}
}

// Table has the columns source, target and score, then any labels.
func (s *Scores) Table() *Table { return s.Listed().table(s.Nodes, s.Nodes, "score") }

func (s *Scores) codeDense(c *codec) {
	var bits []int32
	for _, score := range s.Dense {
		bits = append(bits, int32(math.Float32bits(score)))
	}
	if c.ints(&bits); c.reading {
		for _, b := range bits {
			s.Dense = append(s.Dense, math.Float32frombits(uint32(b)))
		}
	}
}

package data

// Scores says how likely each pair of nodes is to be linked. A pair that is
// not listed scores 0.
type Scores struct {
	Nodes    Nodes
	Pairs    Links // the weights are the scores
	Directed bool
}

// Kind is KindScores.
func (*Scores) Kind() Kind { return KindScores }

// Table has the columns source, target and score, then any labels.
func (s *Scores) Table() *Table { return s.Pairs.table(s.Nodes, s.Nodes, "score") }

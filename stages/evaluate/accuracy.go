package evaluate

import (
	"math"
	"slices"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// Accuracy says how well scores rebuild a network of E links (Liao and Zeng, 2015).
// A measure that is undefined, as all are without links, is NaN.
type Accuracy struct {
	// AUC is the exact probability that a link outscores a pair with no link. A tie counts half.
	AUC float64
	// Precision is the share of links among the E best pairs.
	Precision float64
	// Correlation is Pearson's, between the true degrees and those that the E best pairs give.
	Correlation float64
}

// Reconstruction measures scores against the true network, over the nodes that
// both have. Ties for the last of the E places are drawn at random.
//
// A directed network has its ordered pairs ranked, and its in-degrees compared;
// an undirected score then serves both directions. Against an undirected
// network, a pair with directed scores takes the higher.
//
// The links that the truth or the scores have as Known are left out of the ranking.
func Reconstruction(scores *data.Scores, truth *data.Network, seed uint64) (Accuracy, error) {
	return accuracy(&stages.Env{Seed: seed}, inputs{Scores: scores, Truth: truth})
}

func measureAccuracy(env *stages.Env, _ Params, in inputs) (*data.Table, error) {
	a, err := accuracy(env, in)
	return oneRow(a.AUC, a.Precision, a.Correlation), err
}

func accuracy(env *stages.Env, in inputs) (Accuracy, error) {
	t, err := targetOf(env, in)
	if err != nil || len(t.links) == 0 {
		return Accuracy{math.NaN(), math.NaN(), math.NaN()}, err
	}
	r, err := t.ranking(in.Scores)
	if err != nil {
		return Accuracy{}, err
	}
	s := spareStandings.Get().(*standing)
	defer spareStandings.Put(s)
	s.wins, s.above, s.tied = 0, s.above[:0], s.tied[:0]
	r.survey(t, s)

	hits := 0
	degree := make([]float64, t.nodes.Len())
	for _, p := range s.best(r, t, env.Seed) {
		hits += portable.OneIf(t.isLink.Has(p))
		t.count(degree, p)
	}
	// Among themselves the links score E²/2 wins, whatever their order.
	e := float64(len(t.links))
	return Accuracy{
		AUC:         (s.wins - float64(e*e/2)) / (e * float64(t.pairs-len(t.links))),
		Precision:   float64(hits) / e,
		Correlation: pearson(t.degree, degree, len(degree)),
	}, nil
}

// ranking gives a score to each pair of a target. It is a [triangle] or a [listing].
type ranking interface {
	score(graphs.Pair) float64
	// survey fills in an empty standing.
	survey(*target, *standing)
}

func (t *target) ranking(scores *data.Scores) (ranking, error) {
	dense := triangle(scores.Dense)
	scored := func(p graphs.Pair) bool { return dense.score(p) != 0 }
	if dense != nil && slices.Equal(scores.Nodes.IDs, t.nodes.IDs) && !slices.ContainsFunc(t.known, scored) {
		return dense, nil
	}
	return t.listing(scores)
}

// standing says where the links stand in a ranking, and which pairs compete for the E places.
type standing struct {
	wins  float64       // over the links, the pairs that score lower plus half of those that score the same
	above []graphs.Pair // the pairs that outscore the Eth best
	tied  []graphs.Pair // the pairs that equal it, unless it scores 0
	zeros int           // the number of pairs that score 0

	// The rest is memory, which is kept for the next ranking.
	drawn graphs.PairSet
	surveyMemory
}

var spareStandings = sync.Pool{New: func() any { return new(standing) }}

// best returns the E best pairs. It fills the open places by drawing among the tied ones.
func (s *standing) best(r ranking, t *target, seed uint64) []graphs.Pair {
	stream := random.New(seed)
	open := len(t.links) - len(s.above)
	if len(s.tied) == 0 && s.zeros >= max(2*open, t.pairs/8) {
		// The tied pairs score 0. They are too many to list, and easy to hit by chance.
		s.drawn.Reset(open)
		for len(s.above) < len(t.links) {
			p := t.pair(int32(stream.IntN(t.nodes.Len())), int32(stream.IntN(t.nodes.Len())))
			if t.isCandidate(p) && r.score(p) == 0 && s.drawn.Add(p) {
				s.above = append(s.above, p)
			}
		}
		return s.above
	}
	if len(s.tied) == 0 {
		s.tied = appendZeros(s.tied, r, t)
	}
	for i := range open {
		j := i + stream.IntN(len(s.tied)-i)
		s.above = append(s.above, s.tied[j])
		s.tied[j] = s.tied[i]
	}
	return s.above
}

// appendZeros appends the pairs that score 0.
func appendZeros(list []graphs.Pair, r ranking, t *target) []graphs.Pair {
	for i := range int32(t.nodes.Len()) {
		for j := range int32(t.nodes.Len()) {
			p := graphs.Pair{From: i, To: j}
			if t.pair(i, j) == p && t.isCandidate(p) && r.score(p) == 0 {
				list = append(list, p)
			}
		}
	}
	return list
}

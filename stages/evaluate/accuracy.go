package evaluate

import (
	"errors"
	"math"
	"sync"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
)

// Accuracy says how well scores rebuild a network of E links. A measure that
// is undefined, as all are without links, is NaN.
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
func Reconstruction(scores *data.Scores, truth *data.Network, seed uint64) (Accuracy, error) {
	scores = closed(scores, truth)
	t, number, err := newTarget(scores.Nodes, truth)
	if err != nil {
		return Accuracy{}, err
	}
	links := len(t.links)
	if links == 0 {
		return Accuracy{math.NaN(), math.NaN(), math.NaN()}, nil
	}
	s := spareStandings.Get().(*standing)
	defer spareStandings.Put(s)
	s.wins, s.above, s.tied = 0, s.above[:0], s.tied[:0]
	var r ranking
	if scores.Dense != nil && number == nil {
		r = triangle(scores.Dense)
	} else if r, err = newListing(scores, number, t); err != nil {
		return Accuracy{}, err
	}
	r.survey(t, s)

	best := s.draw(r, t, seed)
	hits, degree := 0, make([]int32, t.nodes)
	for _, p := range best {
		if t.isLink.has(p) {
			hits++
		}
		t.count(degree, p)
	}
	// Among themselves the links score E²/2 wins, whatever their order.
	e := float64(links)
	return Accuracy{
		AUC:         (s.wins - float64(e*e/2)) / (e * float64(t.pairs-links)),
		Precision:   float64(hits) / e,
		Correlation: pearson(t.degree, degree),
	}, nil
}

// A ranking gives each of a target's pairs a score.
type ranking interface {
	score(pair) float64
	survey(*target, *standing)
}

// standing is where the links stand in a ranking, and who competes for the E places.
type standing struct {
	wins  float64 // over the links, the pairs that score lower plus half of those that score the same
	above []pair  // the pairs that outscore the Eth best
	tied  []pair  // the pairs that equal it, unless it scores 0
	zeros int     // the number of pairs that score 0
	drawn pairSet
}

var spareStandings = sync.Pool{New: func() any { return new(standing) }}

// draw returns the E best pairs.
func (s *standing) draw(r ranking, t *target, seed uint64) []pair {
	stream, open := random.New(seed), len(t.links)-len(s.above)
	if len(s.tied) == 0 && s.zeros >= max(2*open, t.pairs/8) {
		// Zeros are too many to list, and easy to hit.
		s.drawn.reset(open)
		for len(s.above) < len(t.links) {
			p := t.pair(int32(stream.IntN(t.nodes)), int32(stream.IntN(t.nodes)))
			if p.from != p.to && r.score(p) == 0 && s.drawn.add(p) {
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
		s.above, s.tied[j] = append(s.above, s.tied[j]), s.tied[i]
	}
	return s.above
}

func appendZeros(pairs []pair, r ranking, t *target) []pair {
	for i := range int32(t.nodes) {
		for j := range int32(t.nodes) {
			if p := (pair{i, j}); i != j && t.pair(i, j) == p && r.score(p) == 0 {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// pearson is NaN if either list is constant.
func pearson(x, y []int32) float64 {
	var sumX, sumY int
	for i := range x {
		sumX, sumY = sumX+int(x[i]), sumY+int(y[i])
	}
	meanX, meanY := float64(sumX)/float64(len(x)), float64(sumY)/float64(len(y))
	var xx, xy, yy float64
	for i := range x {
		dx, dy := float64(x[i])-meanX, float64(y[i])-meanY
		xx, xy, yy = xx+float64(dx*dx), xy+float64(dx*dy), yy+float64(dy*dy)
	}
	return xy / math.Sqrt(xx*yy)
}

// Calibration sorts the pairs into ten bins by a score that is a probability.
// For each bin with any pairs it gives the midpoint (bin), their mean score
// (predicted), the share that are links (observed) and their number (pairs).
// Nodes and directions are matched as in [Reconstruction].
func Calibration(scores *data.Scores, truth *data.Network) (*data.Table, error) {
	scores = closed(scores, truth)
	t, number, err := newTarget(scores.Nodes, truth)
	if err != nil {
		return nil, err
	}
	l, err := newListing(scores, number, t)
	if err != nil {
		return nil, err
	}
	const bins = 10
	var sum, links, pairs [bins]float64
	bin := func(score float64) int { return min(int(score*bins), bins-1) }
	pairs[0] = float64(t.pairs - len(l))
	for _, e := range l {
		if e.score < 0 || e.score > 1 {
			return nil, errors.New("per: bin needs scores that are probabilities, such as those of method: bayes")
		}
		sum[bin(e.score)] += e.score
		pairs[bin(e.score)]++
	}
	for _, p := range t.links {
		links[bin(l.score(p))]++
	}
	var rows [][]float64
	for b, n := range pairs {
		if n > 0 {
			rows = append(rows, []float64{(float64(b) + 0.5) / bins, sum[b] / n, links[b] / n, n})
		}
	}
	return numberTable(calibrationColumns, rows...), nil
}

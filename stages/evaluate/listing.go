package evaluate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/data"
)

// listing ranks scores of any form by sorting them. It holds the pairs that
// do not score 0, in order of pair.
type listing []scoredPair

type scoredPair struct {
	pair
	score float64
}

func newListing(scores *data.Scores, number []int32, t *target) (listing, error) {
	pairs := scores.Listed()
	l := make(listing, 0, pairs.Len())
	for e, from := range pairs.From {
		to, score := pairs.To[e], pairs.Weight(e)
		if math.IsNaN(score) {
			return nil, fmt.Errorf("the score of %q and %q is not a number", scores.Nodes.IDs[from], scores.Nodes.IDs[to])
		}
		if number != nil {
			from, to = number[from], number[to]
		}
		if min(from, to) < 0 || from == to || score == 0 {
			continue
		}
		l = append(l, scoredPair{t.pair(from, to), score})
		if t.directed && !scores.Directed {
			l = append(l, scoredPair{pair{to, from}, score})
		}
	}
	slices.SortFunc(l, func(a, b scoredPair) int {
		if a.pair != b.pair {
			return cmp.Compare(a.key(), b.key())
		}
		return cmp.Compare(b.score, a.score)
	})
	return slices.CompactFunc(l, func(a, b scoredPair) bool { return a.pair == b.pair }), nil
}

func (l listing) score(p pair) float64 {
	i := sort.Search(len(l), func(i int) bool { return l[i].key() >= p.key() })
	if i == len(l) || l[i].pair != p {
		return 0
	}
	return l[i].score
}

func (l listing) survey(t *target, s *standing) {
	s.zeros = t.pairs - len(l)
	sorted := make([]float64, len(l))
	for i, e := range l {
		sorted[i] = e.score
	}
	slices.Sort(sorted)
	// below counts the pairs that score less than x, listed or not.
	below := func(x float64) int {
		n, _ := slices.BinarySearch(sorted, x)
		if x > 0 {
			n += s.zeros
		}
		return n
	}
	for _, p := range t.links {
		x := l.score(p)
		upTo := t.pairs
		if !math.IsInf(x, 1) {
			upTo = below(math.Nextafter(x, math.Inf(1)))
		}
		s.wins += float64(below(x)+upTo) / 2
	}

	cut, losers := 0.0, t.pairs-len(t.links)
	if negative := below(0); losers < negative {
		cut = sorted[losers]
	} else if losers >= negative+s.zeros {
		cut = sorted[losers-s.zeros]
	}
	for _, e := range l {
		if e.score > cut {
			s.above = append(s.above, e.pair)
		} else if e.score == cut {
			s.tied = append(s.tied, e.pair)
		}
	}
	if cut < 0 {
		s.above = appendZeros(s.above, l, t)
	}
}

package evaluate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// listing ranks scores of any form by sorting them. It holds the pairs that
// do not score 0, in order of pair.
type listing []scoredPair

type scoredPair struct {
	graphs.Pair
	score float64
}

// newListing takes the number in the space of each scored node, or −1; nil keeps the numbers.
// A pair that is scored twice keeps its higher score.
func newListing(scores *data.Scores, number []int32, space pairSpace) (listing, error) {
	listed := scores.Listed()
	l := make(listing, 0, listed.Len())
	for e := range listed.Len() {
		from, to := listed.From[e], listed.To[e]
		score := listed.Weight(e)
		if math.IsNaN(score) {
			return nil, fmt.Errorf("the score of %q and %q is not a number",
				scores.Nodes.IDs[from], scores.Nodes.IDs[to])
		}
		if number != nil {
			from, to = number[from], number[to]
		}
		if min(from, to) < 0 || from == to || score == 0 {
			continue
		}
		l = append(l, scoredPair{space.pair(from, to), score})
		if space.directed && !scores.Directed {
			l = append(l, scoredPair{space.pair(to, from), score})
		}
	}
	slices.SortFunc(l, func(a, b scoredPair) int {
		if a.Pair != b.Pair {
			return cmp.Compare(a.Key(), b.Key())
		}
		return cmp.Compare(b.score, a.score)
	})
	return slices.CompactFunc(l, func(a, b scoredPair) bool { return a.Pair == b.Pair }), nil
}

func (l listing) score(p graphs.Pair) float64 {
	i := sort.Search(len(l), func(i int) bool { return l[i].Key() >= p.Key() })
	if i == len(l) || l[i].Pair != p {
		return 0
	}
	return l[i].score
}

func (l listing) survey(t *target, s *standing) {
	s.zeros = t.pairs - len(l)
	sorted := make([]float64, len(l))
	for i, entry := range l {
		sorted[i] = entry.score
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
		notAbove := t.pairs
		if !math.IsInf(x, 1) {
			notAbove = below(math.Nextafter(x, math.Inf(1)))
		}
		s.wins += float64(below(x)+notAbove) / 2
	}

	// The cut is the Eth best score. In rising order, the zeros come after the negative scores.
	losers := t.pairs - len(t.links)
	negative := below(0)
	cut := 0.0
	if losers < negative {
		cut = sorted[losers]
	} else if losers >= negative+s.zeros {
		cut = sorted[losers-s.zeros]
	}
	for _, entry := range l {
		if entry.score > cut {
			s.above = append(s.above, entry.Pair)
		} else if entry.score == cut {
			s.tied = append(s.tied, entry.Pair)
		}
	}
	if cut < 0 {
		s.above = appendZeros(s.above, l, t)
	}
}

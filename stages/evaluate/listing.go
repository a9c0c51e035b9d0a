package evaluate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// listing ranks scores of any form by sorting them. It holds the pairs that
// do not score 0, in order of pair.
type listing []scoredPair

type scoredPair struct {
	graphs.Pair
	score float64
}

// newListing keeps the higher score of a pair that is scored twice.
func newListing(scores *data.Scores, space pairSpace) (listing, error) {
	network := scores.Network()
	links := network.Links
	if e := slices.IndexFunc(links.Weights, math.IsNaN); e >= 0 {
		return nil, fmt.Errorf("the score of %q and %q is not a number",
			scores.Nodes.IDs[links.From[e]], scores.Nodes.IDs[links.To[e]])
	}
	l := make(listing, 0, links.Len())
	space.each(network, func(p graphs.Pair, e int) {
		if links.Weight(e) != 0 {
			l = append(l, scoredPair{p, links.Weight(e)})
		}
	})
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
	sorted := list.Map(l, func(entry scoredPair) float64 { return entry.score })
	slices.Sort(sorted)
	for _, p := range t.links {
		x := l.score(p)
		below := sort.SearchFloat64s(sorted, x) + s.zeros*portable.OneIf(x > 0)
		notAbove := sort.Search(len(l), func(i int) bool { return sorted[i] > x }) + s.zeros*portable.OneIf(x >= 0)
		s.wins += float64(below+notAbove) / 2
	}

	// The cut is the Eth best score. In rising order, the zeros come after the negative scores.
	losers := t.pairs - len(t.links)
	negative := sort.SearchFloat64s(sorted, 0)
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

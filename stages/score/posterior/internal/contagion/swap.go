package contagion

import (
	"cmp"
	"context"
	"math"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/vector"
)

// A slot is a pair on the list of one of its nodes.
type slot struct {
	*candidate
	secure bool // its link has met no serious rival on this list, so it is left alone
}

// listRivals gives each node with few links a list of them, and of the pairs that are likeliest to take their place.
func (s *Sampler) listRivals() {
	const fewLinks = 12
	s.swaps = make([][]slot, s.Nodes.Len())
	offer := func(node int32, c *candidate) {
		if degree := s.prior.target.degree[node]; 0 < degree && degree <= fewLinks {
			s.swaps[node] = append(s.swaps[node], slot{candidate: c})
		}
	}
	for c := range s.candidates {
		offer(c.to, c)
		if !s.directed {
			offer(c.from, c)
		}
	}
	linksFirst := func(a, b slot) int {
		return cmp.Or(portable.OneIf(b.linked)-portable.OneIf(a.linked), cmp.Compare(b.asRival, a.asRival))
	}
	for node, list := range s.swaps {
		if n := int(s.prior.target.degree[node]) + s.budget.rivals; n < len(list) {
			vector.Nth(list, n, linksFirst)
			s.swaps[node] = list[:n]
		}
	}
}

// swap moves the links on each node's list. Single flips cannot do that, since on the way the node's arrivals would
// be unexplained, or would have two parents that often fail. A chain without swaps is sure of whichever parent
// came first.
func (s *Sampler) swap(ctx context.Context) {
	for _, list := range s.swaps {
		var links []*slot
		for k := range list {
			if link := &list[k]; link.linked && !link.secure && ctx.Err() == nil {
				links = append(links, link)
			}
		}
		random.Shuffle(&s.stream, links)
		for _, link := range links {
			s.relocate(link, list)
		}
	}
}

// relocate takes a link away, and puts it on a free slot, perhaps the same, in
// proportion to their odds. It draws that slot by the Gumbel-max trick: the largest log-odds plus noise.
func (s *Sampler) relocate(link *slot, list []slot) {
	const margin = 8 // the lead in log-odds that makes a link secure
	w := s.workers[0]
	s.flip(link.candidate, w.shared(link.from, link.to))
	winner := link
	best := math.Inf(-1)  // the winner's score, with its noise
	own := 0.0            // the link's score
	rival := math.Inf(-1) // and the best of the others'
	for k := range list {
		c := &list[k]
		if c.linked {
			continue
		}
		gain, loss := s.likelihoodRatio(c.candidate, w.shared(c.from, c.to))
		score := math.Log(s.prior.odds(c.candidate)*gain) - loss
		if c == link {
			own = score
		} else {
			rival = max(rival, score)
		}
		noisy := score - math.Log(-math.Log(s.stream.Float64()))
		if noisy > best {
			winner = c
			best = noisy
		}
	}
	s.flip(winner.candidate, w.shared(winner.from, winner.to))
	link.secure = own > rival+margin
	if winner != link && link.chance > 0.5 {
		for _, c := range []*slot{link, winner} {
			c.contested = true
			c.period = 1
		}
	}
}

package contagion

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/random"
)

// A slot is a place on a node's shortlist, among which its links may move.
type slot struct {
	*candidate
	secure bool // its link met no serious rival here, so it is left alone
}

// shortlist gives each node with few links a list of them and of their
// most promising rivals.
func (s *Sampler) shortlist() {
	const rivals = 30
	lists := make([][]slot, s.Nodes.Len())
	links := make([][]slot, s.Nodes.Len())
	offer := func(node int32, c *candidate) {
		degree := int(s.prior.target.degree[node])
		list := lists[node]
		switch {
		case degree == 0 || degree > s.effort.few:
		case c.linked:
			links[node] = append(links[node], slot{candidate: c})
		case len(list) < rivals || c.promise > list[rivals-1].promise:
			at := len(list)
			for at > 0 && c.promise > list[at-1].promise {
				at--
			}
			lists[node] = slices.Insert(list[:min(len(list), rivals-1)], at, slot{candidate: c})
		}
	}
	for c := range s.candidates {
		offer(c.to, c)
		if !s.directed {
			offer(c.from, c)
		}
	}
	for node := range lists {
		lists[node] = append(lists[node], links[node]...)
	}
	s.lists = lists
}

// swap moves the links on each shortlist. Single flips cannot do that: they
// would have to leave the node's arrivals unexplained, or pay for the failures
// of two parents. A chain without swaps is sure of whichever parent came first.
func (s *Sampler) swap(ctx context.Context) error {
	var links []*slot
	for _, list := range s.lists {
		if ctx.Err() != nil {
			break
		}
		links = links[:0]
		for k := range list {
			if link := &list[k]; link.linked && !link.secure {
				links = append(links, link)
			}
		}
		random.Shuffle(&s.stream, links)
		for _, link := range links {
			s.relocate(link, list)
		}
	}
	return ctx.Err()
}

// relocate takes a link away, and puts it on a free slot, perhaps the same, in
// proportion to their odds: the largest log-odds plus Gumbel noise.
func (s *Sampler) relocate(link *slot, list []slot) {
	const margin = 8 // the lead in log-odds that makes a link secure
	m := s.workers[0].matcher
	s.flip(link.candidate, m.shared(link.from, link.to))
	winner := link
	best := math.Inf(-1)  // the winner's score, with its noise
	own := 0.0            // the link's score
	rival := math.Inf(-1) // and the best of the others'
	for k := range list {
		c := &list[k]
		if c.linked {
			continue
		}
		gain, loss := s.evidence(c.candidate, m.shared(c.from, c.to))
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
	s.flip(winner.candidate, m.shared(winner.from, winner.to))
	link.secure = own > rival+margin
	if winner != link && link.chance > 0.5 {
		for _, c := range []*slot{link, winner} {
			c.contested = true
			c.period = 1
		}
	}
}

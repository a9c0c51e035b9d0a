package posterior

import (
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/data"
)

// swap moves one link of each node with at most few. Single flips cannot do that:
// they would have to leave the node's arrivals unexplained, or pay for the
// failures of two parents.
func (s *sampler) swap(ctx context.Context, few int) error {
	all := slices.Collect(s.candidates)
	var ends data.Links // from a node to the numbers of its candidates
	for k, c := range all {
		ends.From, ends.To = append(ends.From, c.to), append(ends.To, int32(k))
		if !s.directed {
			ends.From, ends.To = append(ends.From, c.from), append(ends.To, int32(k))
		}
	}
	byNode := data.NewAdjacency(s.Nodes.Len(), ends, false)
	var links, free []*candidate
	for node := int32(0); int(node) < byNode.Len() && ctx.Err() == nil; node++ {
		if k := s.prior.target.degree[node]; k == 0 || int(k) > few {
			continue
		}
		links, free = links[:0], free[:0]
		for _, k := range byNode.Neighbours(node) {
			if c := all[k]; c.linked {
				links = append(links, c)
			} else {
				free = append(free, c)
			}
		}
		s.relocate(links[s.stream.IntN(len(links))], free)
	}
	return ctx.Err()
}

// relocate takes a link away, and puts it back there or on one of the free
// pairs, in proportion to their odds: the largest log-odds plus Gumbel noise.
func (s *sampler) relocate(link *candidate, free []*candidate) {
	m := s.workers[0].matcher
	toggle := func(c *candidate) {
		s.flip(c, m.shared(c.from, c.to))
		c.period = 1
	}
	toggle(link)
	best := math.Inf(-1)
	for _, c := range append(free, link) {
		gain, loss := s.evidence(c, m.shared(c.from, c.to))
		if score := math.Log(s.prior.odds(c)*gain/-math.Log(s.stream.Float64())) - loss; score > best {
			link, best = c, score
		}
	}
	toggle(link)
}

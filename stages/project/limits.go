package project

import (
	"fmt"

	"github.com/reweave/reweave/data"
)

// The default limit leaves room to cluster the result in 2 GB.
//
// A filter keeps the result small, but each pair of an event's members still
// takes time. The limit on pairs rises with max_links.
const (
	defaultMaxLinks = 25_000_000
	pairsPerLink    = 400
	maxPairs        = pairsPerLink * defaultMaxLinks
)

// estimate is what the degrees alone say about the size of a projection.
type estimate struct {
	pairs            int // of members, summed over the events
	nodes            int
	largest, members int // the largest event, and its degree
}

func pairsOf(n int) int { return n * (n - 1) / 2 }

func (k *kernel) estimate() estimate {
	size := estimate{nodes: k.events.Len()}
	for l := range k.members.Len() {
		degree := k.members.Degree(int32(l))
		if k.psi[degree] == 0 {
			continue
		}
		size.pairs += pairsOf(degree)
		if degree > size.members {
			size.largest = l
			size.members = degree
		}
	}
	return size
}

func linksOf(pairs int, directed bool) int {
	if directed {
		return 2 * pairs
	}
	return pairs
}

func (e estimate) fewestLinks(directed bool) int { return linksOf(pairsOf(e.members), directed) }

func (e estimate) tooLarge(events data.Nodes, limit int, directed, filtered bool) error {
	fewest := limit + 1
	most := linksOf(min(e.pairs, pairsOf(e.nodes)), directed)
	if !filtered {
		fewest = max(fewest, e.fewestLinks(directed))
	}
	size := fmt.Sprintf("between %d and %d", fewest, most)
	if fewest == most {
		size = fmt.Sprint(most)
	}
	return fmt.Errorf("the projection would have %s links, over the limit of %d; %s; "+
		"keep fewer links with `min_weight` (--min-weight) or a `backbone` (--backbone), %s",
		size, limit, e.describeLargest(events), waysOn)
}

func (e estimate) tooSlow(events data.Nodes) error {
	return fmt.Errorf("the projection would have to weigh %d possible links, which is too many; %s; %s",
		e.pairs, e.describeLargest(events), waysOn)
}

const waysOn = "leave out the largest events with `max_event_size` (--max-event-size), " +
	"project `onto` (--onto) the other set, or raise `max_links` (--max-links)"

func (e estimate) describeLargest(events data.Nodes) string {
	return fmt.Sprintf("the largest event, %q, has %d members", events.Label(e.largest), e.members)
}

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

// load is what the degrees alone say about the size of a projection.
type load struct {
	pairs            int // of members, summed over the events
	nodes            int
	largest, members int // the largest event, and its degree
}

func pairsOf(n int) int { return n * (n - 1) / 2 }

func (k *kernel) load() load {
	size := load{nodes: k.events.Len()}
	for l := range k.members.Len() {
		if degree := k.members.Degree(int32(l)); k.psi[degree] > 0 {
			size.pairs += pairsOf(degree)
			if degree > size.members {
				size.largest, size.members = l, degree
			}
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

func (l load) fewestLinks(directed bool) int { return linksOf(pairsOf(l.members), directed) }

func (l load) tooLarge(events data.Nodes, limit int, directed, filtered bool) error {
	fewest, most := limit+1, linksOf(min(l.pairs, pairsOf(l.nodes)), directed)
	if !filtered {
		fewest = max(fewest, l.fewestLinks(directed))
	}
	size := fmt.Sprintf("between %d and %d", fewest, most)
	if fewest == most {
		size = fmt.Sprint(most)
	}
	return fmt.Errorf("the projection would have %s links, over the limit of %d; %s; "+
		"keep fewer links with `min_weight` or a `backbone`, %s", size, limit, l.describeLargest(events), waysOn)
}

func (l load) tooSlow(events data.Nodes) error {
	return fmt.Errorf("the projection would have to weigh %d possible links, which is too many; %s; %s",
		l.pairs, l.describeLargest(events), waysOn)
}

const waysOn = "leave out the largest events with `max_event_size`, project `onto` the other set, or raise `max_links`"

func (l load) describeLargest(events data.Nodes) string {
	return fmt.Sprintf("the largest event, %q, has %d members", events.Label(l.largest), l.members)
}

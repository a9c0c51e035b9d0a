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
)

// estimate is what the degrees alone say about the size of a projection.
type estimate struct {
	pairs    int   // of members, summed over the events, which is the work
	most     int   // links
	tooLarge error // for a projection that turns out to pass the limit
}

func pairsOf(n int) int { return n * (n - 1) / 2 }

func (m method) linksOf(pairs int) int {
	if m.directed {
		return 2 * pairs
	}
	return pairs
}

// estimate refuses a projection that the degrees show to be past a limit.
func (p *projector) estimate(events data.Nodes) (size estimate, err error) {
	largest, members := 0, 0 // the largest event, and its degree
	for l := range events.Len() {
		degree := p.kernel.members.Degree(int32(l))
		if p.kernel.psi[degree] > 0 || p.Backbone != "none" { // a backbone counts every event
			size.pairs += pairsOf(degree)
			if degree > members {
				largest, members = l, degree
			}
		}
	}
	if size.pairs == 0 {
		return size, nil
	}
	size.most = p.linksOf(min(size.pairs, pairsOf(len(p.own))))
	culprit := fmt.Sprintf("the largest event, %q, has %d members", events.Label(largest), members)
	const waysOn = "leave out the largest events with `max_event_size` (--max-event-size), " +
		"project `onto` (--onto) the other set, or raise `max_links` (--max-links)"
	size.tooLarge = fmt.Errorf("the projection would have up to %d links, and passes the limit of %d; %s; "+
		"keep fewer links with `min_weight` (--min-weight) or a `backbone` (--backbone), %s",
		size.most, p.MaxLinks, culprit, waysOn)
	switch {
	case size.pairs > pairsPerLink*max(p.MaxLinks, defaultMaxLinks):
		err = fmt.Errorf("the projection would have to weigh %d possible links, which is too many; %s; %s",
			size.pairs, culprit, waysOn)
	case p.keepsAll() && p.linksOf(pairsOf(members)) > p.MaxLinks:
		err = size.tooLarge
	}
	return size, err
}

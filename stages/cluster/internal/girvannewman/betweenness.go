package girvannewman

import "github.com/reweave/reweave/data"

// betweenness keeps, while links are removed, each link's share of the
// shortest paths between all pairs of nodes. It stores the paths of every pair, so as
// to mend only those that a removal breaks. Package centrality, which measures
// nodes once and at any size, stores those of one source at a time.
type betweenness[S set] struct {
	neighbours []S
	views      []view[S]
	slot       []uint16 // where the link between i and j is, at i × n + j

	// The links that remain.
	links  []link
	score  []float64
	length []float64 // 1/weight

	near, far    []int // the nodes nearer to each end of the last link removed
	list         []int
	lost         []pair
	atU, atV, at load[S] // from each end of that link, and from any other source
}

// A link joins u and v. Its rank is its position in the network.
type link struct{ u, v, rank int32 }

// A pair is a source and a target, as they were before a removal.
type pair struct {
	target, distance int
	count            float64
}

// newBetweenness takes undirected, weighted links.
func newBetweenness[S set](n int, links data.Links) *betweenness[S] {
	m := links.Len()
	b := &betweenness[S]{
		neighbours: make([]S, n),
		views:      make([]view[S], n),
		slot:       make([]uint16, n*n),
		links:      make([]link, m),
		score:      make([]float64, m),
		length:     make([]float64, m),
	}
	for e, u := range links.From {
		v := links.To[e]
		insert(&b.neighbours[u], int(v))
		insert(&b.neighbours[v], int(u))
		b.links[e] = link{u, v, int32(e)}
		b.length[e] = 1 / links.Weights[e]
		b.place(e)
	}
	for _, l := range []*load[S]{&b.atU, &b.atV, &b.at} {
		l.weight = make([]float64, n)
		l.targets = make([]S, n)
	}
	distances := make([]int16, n*n)
	counts := make([]float64, n*n)
	for s := range b.views {
		from := &b.views[s]
		from.source = s
		from.distance = distances[s*n:][:n]
		from.count = counts[s*n:][:n]
		b.explore(from)
		for t, count := range from.count[:s] {
			if count > 0 {
				b.at.add(t, int(from.distance[t]), 1/count)
			}
		}
		b.spread(from, &b.at)
	}
	return b
}

// place notes the slot of link i.
func (b *betweenness[S]) place(i int) {
	n := len(b.views)
	u, v := int(b.links[i].u), int(b.links[i].v)
	b.slot[u*n+v], b.slot[v*n+u] = uint16(i), uint16(i)
}

// tie is the relative difference below which two scores are equal.
const tie = 1e-9

// busiest finds the link with the most betweenness for its weight, and the
// first in the network of equals.
func (b *betweenness[S]) busiest() (best int) {
	low, high := 0.0, 0.0
	for i := 0; i < len(b.score); i = nextAtLeast(low, b.score, b.length, i+1) {
		if x := b.score[i] * b.length[i]; x > high || b.links[i].rank < b.links[best].rank {
			best = i
			low, high = x*(1-tie), x*(1+tie)
		}
	}
	return best
}

// nextAtLeast finds the first place from i on where x times y is at least low, or the end.
//
//go:noinline
func nextAtLeast(low float64, x, y []float64, i int) int {
	y = y[:len(x)]
	for uint(i) < uint(len(x)) && x[i]*y[i] < low {
		i++
	}
	return i
}

// cut removes link i, between u and v, and reports whether that parts them.
// If so, b.near and b.far are the two components.
//
// Only the pairs s, t with a shortest path s ⇝ u – v ⇝ t change. Each such path
// loses its weight of 1/σ, which for all pairs together is one load from u and
// one from v. The pair's other paths, or its new ones, are topped up to 1/σ′.
func (b *betweenness[S]) cut(i int) (parted bool) {
	u, v := &b.views[b.links[i].u], &b.views[b.links[i].v]
	last := len(b.links) - 1
	b.links[i], b.score[i], b.length[i] = b.links[last], b.score[last], b.length[last]
	b.place(i)
	b.links, b.score, b.length = b.links[:last], b.score[:last], b.length[:last]
	remove(&b.neighbours[u.source], v.source)
	remove(&b.neighbours[v.source], u.source)

	var near, far S
	for d := range 3 {
		unite(&near, u.ring(d), v.ring(d+1))
		unite(&far, v.ring(d), u.ring(d+1))
	}
	b.near, b.far = members(b.near[:0], &near), members(b.far[:0], &far)
	if len(b.near) > len(b.far) {
		u, v = v, u
		b.near, b.far = b.far, b.near
	}
	for _, s := range b.near {
		b.reroute(&b.views[s], u, v)
	}
	b.spread(u, &b.atU)
	b.spread(v, &b.atV)
	return u.count[v.source] == 0
}

// exact bounds the path counts that can be subtracted without rounding.
const exact = 1 << 53

// reroute mends the pairs of a source s that is nearer to u than to v. Their
// targets are v and all that lies behind it.
func (b *betweenness[S]) reroute(s, u, v *view[S]) {
	toU := s.count[u.source]
	dU := int(s.distance[u.source])
	topUp := func(t, distance int, weight float64) {
		// Most pairs have u or v at one end, and can share its load.
		switch {
		case s == u:
			b.atU.add(t, distance, weight)
		case t == v.source:
			b.atV.add(s.source, distance, weight)
		default:
			b.at.add(t, distance, weight)
		}
	}
	lost := b.lost[:0] // the pairs whose paths must be found again
	gone := 0.0
	b.list = append(b.list[:0], v.source)
	for d := dU + 1; len(b.list) > 0; d++ {
		var behind S
		further := s.ring(d + 1)
		for _, t := range b.list {
			unite(&behind, &b.neighbours[t], further)
			count := s.count[t]
			share := 1 / count
			gone += v.count[t] * share
			if t != v.source {
				b.atV.add(t, d-dU-1, -toU*share)
			}
			if left := count - toU*v.count[t]; left > 0 && count < exact {
				s.count[t], b.views[t].count[s.source] = left, left
				topUp(t, d, 1/left-share)
			} else {
				lost = append(lost, pair{t, d, count})
			}
		}
		b.list = members(b.list[:0], &behind)
	}
	if s != u {
		b.atU.add(s.source, dU, -gone)
	}
	b.lost = lost
	if len(lost) > 0 {
		var missing S
		for _, p := range lost {
			s.forget(p.target)
			b.views[p.target].forget(s.source)
			insert(&missing, p.target)
		}
		b.recount(s, missing, lost)
	}
	for _, p := range lost {
		count := s.count[p.target]
		d := int(s.distance[p.target])
		if count == 0 {
			continue
		}
		b.views[p.target].learn(s.source, d, count)
		weight := 1 / count
		if d == p.distance {
			weight -= 1 / p.count
		}
		topUp(p.target, d, weight)
	}
	if b.at.deepest > 0 {
		b.spread(s, &b.at)
	}
}

package contagion

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/vector"
)

// An entry is an arrival in a list that is ordered by time.
type entry struct{ tick, node int32 }

// chooseCandidates screens the pairs, since there are too many to sample them all. It keeps the present links, and
// gives each node the parents that would add most to the likelihood. In a later round those are the parents of
// what is still unexplained. It also adds the most active nodes, in step with the share of arrivals that are
// unexplained or have no time.
func (s *Sampler) chooseCandidates(ctx context.Context) error {
	order, err := s.inOrder(ctx)
	base := s.baseScores()
	byActivity := int(float64(s.budget.parents) * max(s.outside, s.untimed*s.untimed))
	chosen := make([][]scored, s.Nodes.Len())
	scoring := s.each(ctx, len(chosen), func(w *worker, child int, _ *random.Stream) {
		s.scoreParents(w, int32(child), order)
		byEvidence := s.budget.parents + 2*int(s.prior.target.degree[child])
		chosen[child] = slices.Concat(
			w.best(byEvidence, func(parent int32) float32 { return base[parent] + w.scores[parent] }),
			w.best(byActivity, func(parent int32) float32 { return float32(s.activity(parent)) }),
		)
	})
	return cmp.Or(err, scoring, s.setCandidates(ctx, chosen), s.weighTriangles(ctx, s.network()))
}

// inOrder lists each cascade by its present times. Ties are in a random order if the window could split them.
func (s *Sampler) inOrder(ctx context.Context) ([]entry, error) {
	order := make([]entry, len(s.arrivals))
	return order, s.eachCascade(ctx, func(w *worker, cascade, _ int, stream *random.Stream) {
		entries := order[s.Start[cascade]:s.Start[cascade+1]]
		for k, node := range w.nodes {
			entries[k] = entry{w.tickOf[node], node}
		}
		if len(entries) > s.budget.window {
			random.Shuffle(stream, entries)
		}
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.tick, b.tick) })
	})
}

// baseScores gives each node the log-odds of a link from it that fails in all its cascades.
// Cascades that are longer than the window are left out, here and where scoreParents corrects for them.
func (s *Sampler) baseScores() []float32 {
	scores := make([]float32, s.Nodes.Len())
	for node := range int32(len(scores)) {
		scores[node] = float32(math.Log(s.prior.source.weight(node, 0)))
		for _, cascade := range s.byNode.Neighbours(node) {
			if int(s.Start[cascade+1]-s.Start[cascade]) <= s.budget.window {
				scores[node] -= float32(s.link.total)
			}
		}
	}
	return scores
}

// scoreParents lists each node that may have come before a child, and scores it by what
// their shared cascades add to the log-likelihood of a link, beyond its base score.
func (s *Sampler) scoreParents(w *worker, child int32, order []entry) {
	for _, node := range w.parents {
		w.seen[node] = false
	}
	w.parents = w.parents[:0]
	window := s.budget.window
	refund := float32(s.link.total * (1 + s.bothWays)) // in a cascade that reaches both, neither failed to reach the other
	w.later = w.later[:0]
	for k, cascade := range s.byNode.Neighbours(child) {
		a := s.arrivals[int(s.byNode.Start[child])+k]
		entries := order[s.Start[cascade]:s.Start[cascade+1]]
		earlier := sort.Search(len(entries), func(k int) bool { return entries[k].tick >= a.tick })
		if len(entries) > window {
			w.addGains(a, entries[max(0, earlier-window):earlier], s.link, 0)
			continue
		}
		w.addGains(a, entries[:earlier], s.link, refund)
		w.later = append(w.later, entries[earlier:])
		// Where a time is unknown, the present order rules nobody out.
		nodes := s.Node[s.Start[cascade]:s.FirstTimed(int(cascade))]
		if slices.Contains(nodes, child) {
			nodes, _ = s.Arrivals(int(cascade))
		}
		for _, node := range nodes {
			if node != child {
				w.addParent(node)
			}
		}
	}
	// These come last, since addParent resets a score.
	scores := w.scores
	for _, entries := range w.later {
		for _, e := range entries {
			scores[e.node] += refund
		}
	}
}

// addParent lists a node as a possible parent, with a score of 0, unless it is listed already.
func (w *worker) addParent(node int32) {
	if !w.seen[node] {
		w.seen[node] = true
		w.scores[node] = 0
		w.parents = append(w.parents, node)
	}
}

// addGains adds to the score of each node that came before an arrival. Delays in one bin count alike.
func (w *worker) addGains(a arrival, earlier []entry, link *hazard, refund float32) {
	// Timing is noisier than sharing cascades, and fewer true links are missed if it counts for less.
	const gainWeight = 0.7
	scores := w.scores
	seen := w.seen[:len(scores)]
	for k := len(earlier) - 1; k >= 0; {
		delay := a.tick - earlier[k].tick
		odds, waited := link.at(delay)
		gain := float32(gainWeight*portable.Log(1+odds+odds/a.odds)-waited) + refund
		for oldest := a.tick - link.bin[binOf(delay)].longest; k >= 0 && earlier[k].tick >= oldest; k-- {
			node := earlier[k].node
			if !seen[node] {
				w.addParent(node)
			}
			scores[node] += gain
		}
	}
}

// A scored node is a possible parent.
type scored struct {
	node  int32
	score float32
}

// best returns up to n parents with the highest scores, in no order.
func (w *worker) best(n int, score func(parent int32) float32) (leaders []scored) {
	floor := float32(math.Inf(-1)) // n of the leaders score at least this
	for k, parent := range w.parents {
		if value := score(parent); value > floor {
			leaders = append(leaders, scored{parent, value})
		}
		if len(leaders) > 2*n || len(leaders) > n && k == len(w.parents)-1 {
			floor = vector.Nth(leaders, n, func(a, b scored) int { return cmp.Compare(b.score, a.score) }).score
			leaders = leaders[:n]
		}
	}
	return leaders
}

// setCandidates makes the present links, and the pairs of each child with its parents, the only candidates.
func (s *Sampler) setCandidates(ctx context.Context, parents [][]scored) error {
	for b, block := range &s.blocks {
		s.blocks[b] = slices.DeleteFunc(block, func(c candidate) bool { return !c.linked })
	}
	for child := range parents {
		for _, parent := range parents[child] {
			c := candidate{from: parent.node, to: int32(child)}
			if !s.directed && c.from > c.to {
				c.from, c.to = c.to, c.from
			}
			s.blocks[c.block()] = append(s.blocks[c.block()], c)
		}
	}
	s.sweeps = 0
	return s.each(ctx, len(s.blocks), func(_ *worker, b int, _ *random.Stream) {
		// If a pair is listed twice, this puts its link first, so that the link is kept.
		key := func(c candidate) int64 { return int64(c.from)<<32 | int64(c.to)<<1 | int64(portable.OneIf(!c.linked)) }
		slices.SortFunc(s.blocks[b], func(x, y candidate) int { return cmp.Compare(key(x), key(y)) })
		s.blocks[b] = slices.CompactFunc(s.blocks[b], func(x, y candidate) bool { return key(x)>>1 == key(y)>>1 })
	})
}

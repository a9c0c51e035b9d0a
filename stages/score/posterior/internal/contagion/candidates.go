package contagion

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
)

// nominate chooses the candidates: the present links, and for each node the
// quota of others, plus twice its degree, that would do most to explain its
// arrivals. Asked again later, it finds the parents of what is still unexplained.
// The more arrivals are unexplained or have no time, the more of the most active nodes it adds.
func (s *Sampler) nominate(ctx context.Context) error {
	order, err := s.inOrder(ctx)
	if err != nil {
		return err
	}
	start := s.startingScores()
	untimed := float64(s.untimed) / float64(len(s.arrivals))
	byActivity := int(float64(s.effort.quota) * max(s.outside, untimed*untimed))
	var chosen [parts][]uint64
	err = s.each(ctx, parts, func(w *worker, part int, _ *random.Stream) {
		progress.Report(ctx, float64(part)/parts)
		for node := int32(part); int(node) < len(start) && ctx.Err() == nil; node += parts {
			s.scoreNominees(&w.nomination, node, order)
			choose := func(n int, score func(parent int32) float32) {
				for _, parent := range w.best(n, score) {
					chosen[part] = append(chosen[part], s.key(parent.node, node))
				}
			}
			byEvidence := s.effort.quota + 2*int(s.prior.target.degree[node])
			choose(byEvidence, func(parent int32) float32 { return start[parent] + w.score[parent] })
			choose(byActivity, func(parent int32) float32 { return float32(s.activity(parent)) })
		}
	})
	if err != nil {
		return err
	}
	return cmp.Or(s.replace(ctx, chosen[:]), s.findClosures(ctx, s.network()))
}

// startingScores scores each node as a parent that failed in all its cascades. A child
// then repays it for those that they share. Cascades beyond the window do neither.
func (s *Sampler) startingScores() []float32 {
	scores := make([]float32, s.Nodes.Len())
	for node := range int32(len(scores)) {
		scores[node] = float32(math.Log(s.prior.source.weight(node, 0)))
		for _, cascade := range s.byNode.Neighbours(node) {
			if int(s.Start[cascade+1]-s.Start[cascade]) <= s.effort.window {
				scores[node] -= float32(s.link.total)
			}
		}
	}
	return scores
}

// inOrder lists each cascade by its present times. Ties are in a random order if the window could split them.
func (s *Sampler) inOrder(ctx context.Context) ([]entry, error) {
	order := make([]entry, len(s.arrivals))
	return order, s.eachCascade(ctx, func(sc *scene, cascade, _ int, stream *random.Stream) {
		entries := order[s.Start[cascade]:s.Start[cascade+1]]
		for k, node := range sc.nodes {
			entries[k] = entry{s.arrivals[sc.places[k]].tick, node}
		}
		if len(entries) > s.effort.window {
			random.Shuffle(stream, entries)
		}
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.tick, b.tick) })
	})
}

// key packs a pair so that keys sort by the first node, and then with a linked
// pair, whose lowest bit is cleared, before its unlinked twin.
func (s *Sampler) key(from, to int32) uint64 {
	if !s.directed && from > to {
		from, to = to, from
	}
	return uint64(from)<<33 | uint64(to)<<1 | 1
}

// unpack undoes key.
func unpack(key uint64) candidate {
	return candidate{from: int32(key >> 33), to: int32(uint32(key >> 1)), linked: key&1 == 0}
}

// replace makes the chosen pairs and the present links the only candidates.
func (s *Sampler) replace(ctx context.Context, chosen [][]uint64) error {
	var keys [groups * groups][]uint64
	for _, part := range chosen {
		for _, key := range part {
			c := unpack(key)
			b := blockOf(c.from, c.to)
			keys[b] = append(keys[b], key)
		}
	}
	return s.each(ctx, len(keys), func(_ *worker, b int, _ *random.Stream) {
		for _, c := range s.blocks[b] {
			if c.linked {
				keys[b] = append(keys[b], s.key(c.from, c.to)&^1)
			}
		}
		slices.Sort(keys[b])
		distinct := slices.CompactFunc(keys[b], func(x, y uint64) bool { return x>>1 == y>>1 })
		s.blocks[b] = make([]candidate, len(distinct))
		for k, key := range distinct {
			s.blocks[b][k] = unpack(key)
		}
	})
}

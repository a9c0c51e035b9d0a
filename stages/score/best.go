package score

import (
	"cmp"
	"context"
	"hash/fnv"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages"
	"github.com/reweave/reweave/stages/internal/graphs"
	"github.com/reweave/reweave/stages/internal/vector"
)

// Best lists the n best pairs, best first, in memory that follows the arrivals
// and n. It never lists a pair that scores 0, so it may list fewer. Ties go by
// a hash of the two ids, which knows nothing of the order of nodes or rows.
func Best(ctx context.Context, c *data.Cascades, x Index, n, threads int) (*data.Scores, error) {
	f, err := x.parse()
	if err = cmp.Or(err, checkListed(n)); err != nil {
		return nil, err
	}
	top := newShortlist(c.Nodes, n, x.Directed)
	if err = top.offerRows(ctx, c, f, threads); err != nil {
		return nil, err
	}
	return top.scores(), nil
}

func checkListed(n int) error {
	if n < 0 || n > MaxListed {
		return stages.Blame("edges", "must be between 0 and %d, not %d", MaxListed, n)
	}
	return nil
}

// offerRows offers every pair that shares a cascade.
func (s *shortlist) offerRows(ctx context.Context, c *data.Cascades, f formula, threads int) error {
	in := newIncidence(c)
	if f.kernel.shape == constant {
		return in.eachStatic(ctx, f, threads, func(i int32, partners []int32, scores []float64) {
			s.offer(i, partners, scores, s.directed, true)
		})
	}
	return in.each(ctx, f.kernel, threads, func(r *row) {
		r.scores = r.scores[:0]
		for _, j := range r.partners {
			sum, weighted := r.sums[j].totals()
			if f.base == "ra" {
				sum = weighted
			}
			r.scores = append(r.scores, sum/f.divisor(in.byNode.Degree(r.node), in.byNode.Degree(j), int(r.sums[j].shared)))
		}
		s.offer(r.node, r.partners, r.scores, s.directed, !s.directed)
	})
}

// shortlist keeps the best pairs that it is offered, from any number of threads.
// Pairs have a total order, so the order of offers does not matter.
type shortlist struct {
	nodes    data.Nodes
	size     int
	directed bool
	hashes   []uint64       // of the ids
	linked   graphs.PairSet // the pairs that it never lists, or nil

	last    atomic.Pointer[entry] // no pair behind it can be among the best
	mutex   sync.Mutex
	entries []entry
}

// entry is a pair on a shortlist.
type entry struct {
	score    float64
	tieBreak uint64 // a hash of the two ids
	from, to int32
}

// rounded is a positive score to about 11 digits, so that sums which differ only by rounding tie.
func rounded(score float64) uint64 { return (math.Float64bits(score) + 1<<15) >> 16 }

func bestFirst(a, b entry) int {
	x, y := rounded(a.score), rounded(b.score)
	if x != y {
		return cmp.Compare(y, x)
	}
	return cmp.Or(cmp.Compare(a.tieBreak, b.tieBreak), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
}

func newShortlist(nodes data.Nodes, size int, directed bool) *shortlist {
	s := &shortlist{nodes: nodes, size: size, directed: directed, hashes: make([]uint64, nodes.Len())}
	for i, id := range nodes.IDs {
		hash := fnv.New64a()
		hash.Write([]byte(id))
		s.hashes[i] = hash.Sum64()
	}
	s.last.Store(new(entry))
	return s
}

// offer offers the pairs that lead from a node to its partners, those that lead to it from them, or both.
// The list may grow by half before it is trimmed, so that trimming takes constant time for each entry.
func (s *shortlist) offer(node int32, partners []int32, scores []float64, leaving, entering bool) {
	last := *s.last.Load()
	least := rounded(last.score)
	batch := make([]entry, 0, 16)
	add := func(from, to int32, score float64) {
		a, b := s.hashes[from], s.hashes[to]
		if !s.directed && a > b {
			a, b = b, a
		}
		e := entry{score: score, tieBreak: random.Split(a, b), from: from, to: to}
		if bestFirst(e, last) < 0 && (s.linked == nil || !s.linked.Has(graphs.PairOf(from, to, s.directed))) {
			batch = append(batch, e)
		}
	}
	for p, score := range scores {
		if rounded(score) >= least && score > 0 {
			if leaving {
				add(node, partners[p], score)
			}
			if entering {
				add(partners[p], node, score)
			}
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.entries = append(s.entries, batch...)
	if len(s.entries) > s.size+s.size/2+1024 {
		s.trim()
	}
}

// trim keeps the best entries, in no order.
func (s *shortlist) trim() {
	if len(s.entries) > s.size {
		s.last.Store(new(vector.Nth(s.entries, s.size, bestFirst)))
		s.entries = s.entries[:s.size]
	}
}

// scores lists the best pairs in order. Those that tie get the very same score.
func (s *shortlist) scores() *data.Scores {
	s.trim()
	slices.SortFunc(s.entries, bestFirst)
	n := len(s.entries)
	pairs := data.Links{From: make([]int32, n), To: make([]int32, n), Weights: make([]float64, n)}
	for i, e := range s.entries {
		if i > 0 && rounded(e.score) == rounded(pairs.Weights[i-1]) {
			e.score = pairs.Weights[i-1]
		}
		pairs.From[i], pairs.To[i] = e.from, e.to
		pairs.Weights[i] = e.score
	}
	return &data.Scores{Nodes: s.nodes, Pairs: pairs, Directed: s.directed}
}

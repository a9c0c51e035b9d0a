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
)

// Best lists the n best pairs, best first, in memory that follows the arrivals
// and n. It never lists a pair that scores 0, so it may list fewer. Ties go by
// a hash of the two ids, which knows nothing of the order of nodes or rows.
func Best(ctx context.Context, c *data.Cascades, x Index, n, threads int) (*data.Scores, error) {
	f, err := x.parse()
	if err != nil {
		return nil, err
	}
	if n < 0 || n > MaxListed {
		return nil, stages.Blame("edges", "must be between 0 and %d, not %d", MaxListed, n)
	}
	w, top := newWalker(c), newPodium(c.Nodes, n, x.Directed)
	err = w.each(ctx, f.kernel, threads, func(r *row) {
		var room [64]entry
		batch := room[:0]
		for _, j := range r.partners {
			score := f.score(r.sums[j], w.byNode.Degree(r.node), w.byNode.Degree(j))
			if f.kernel.forward || x.Directed {
				batch = top.offer(batch, r.node, j, score)
			}
			if !f.kernel.forward {
				batch = top.offer(batch, j, r.node, score)
			}
		}
		top.admit(batch)
	})
	if err != nil {
		return nil, err
	}
	return top.scores(), nil
}

// bestOf lists the n best of some scores, as Best does.
func bestOf(s *data.Scores, n int) *data.Scores {
	top, pairs := newPodium(s.Nodes, n, s.Directed), s.Listed()
	batch := make([]entry, 0, 64)
	for e, from := range pairs.From {
		batch = top.offer(batch, from, pairs.To[e], pairs.Weight(e))
	}
	top.admit(batch)
	return top.scores()
}

// podium keeps the best pairs that it is offered, from any number of threads.
// Pairs have a total order, so the order of offers does not matter.
type podium struct {
	nodes    data.Nodes
	size     int
	directed bool
	hashes   []uint64 // of the ids

	last    atomic.Pointer[entry] // no pair behind it can be among the best
	mutex   sync.Mutex
	entries []entry
}

type entry struct {
	score    float64
	lot      uint64 // settles ties
	from, to int32
}

// grade is a positive score to about 11 digits, so that sums which differ only by rounding tie.
func grade(score float64) uint64 { return (math.Float64bits(score) + 1<<15) >> 16 }

func bestFirst(a, b entry) int {
	if x, y := grade(a.score), grade(b.score); x != y {
		return cmp.Compare(y, x)
	}
	return cmp.Or(cmp.Compare(a.lot, b.lot), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
}

func newPodium(nodes data.Nodes, size int, directed bool) *podium {
	p := &podium{nodes: nodes, size: size, directed: directed, hashes: make([]uint64, nodes.Len())}
	for i, id := range nodes.IDs {
		hash := fnv.New64a()
		hash.Write([]byte(id))
		p.hashes[i] = hash.Sum64()
	}
	p.last.Store(new(entry))
	return p
}

// offer adds a pair that stands a chance to a thread's batch, and admits the batch when it is full.
func (p *podium) offer(batch []entry, from, to int32, score float64) []entry {
	last := p.last.Load()
	if !(score > 0) || grade(score) < grade(last.score) {
		return batch
	}
	a, b := p.hashes[from], p.hashes[to]
	if !p.directed && a > b {
		a, b = b, a
	}
	if e := (entry{score, random.Split(a, b), from, to}); bestFirst(e, *last) < 0 {
		batch = append(batch, e)
	}
	if len(batch) < cap(batch) {
		return batch
	}
	p.admit(batch)
	return batch[:0]
}

func (p *podium) admit(batch []entry) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.entries = append(p.entries, batch...); len(p.entries) > p.size+p.size/2+1024 {
		p.trim()
	}
}

// trim keeps the best entries, in no order.
func (p *podium) trim() {
	if len(p.entries) > p.size {
		p.last.Store(new(nth(p.entries, p.size, bestFirst)))
		p.entries = p.entries[:p.size]
	}
}

func (p *podium) scores() *data.Scores {
	p.trim()
	slices.SortFunc(p.entries, bestFirst)
	n := len(p.entries)
	pairs := data.Links{From: make([]int32, n), To: make([]int32, n), Weights: make([]float64, n)}
	for i, e := range p.entries {
		if i > 0 && grade(e.score) == grade(pairs.Weights[i-1]) {
			e.score = pairs.Weights[i-1]
		}
		pairs.From[i], pairs.To[i], pairs.Weights[i] = e.from, e.to, e.score
	}
	return &data.Scores{Nodes: p.nodes, Pairs: pairs, Directed: p.directed}
}

package contagion

import (
	"context"
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/parallel"
	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// parts is how many pieces a pass over the cascades is cut into. It is
// fixed, so that sums are taken in the same order on any number of threads.
const parts = 32

// A worker is the scratch memory of one thread.
type worker struct {
	*timeline

	// For eachCascade, which fills these in for one cascade at a time.
	nodes     []int32    // those that it reaches
	arrivalOf []*arrival // by node; nil if the cascade missed it
	tickOf    []int32    // by node
	found     [2][]int32 // for reached

	// For shared.
	indexed int32   // the node whose arrivals are in indexIn
	indexIn []int32 // by cascade: the index of the arrival last written there
	matches []match

	// For chooseCandidates.
	scores  []float32 // by node; only those of the parents mean anything
	seen    []bool    // by node: whether it is among the parents
	parents []int32
	later   [][]entry // in each of a child's cascades, the arrivals that came no earlier

	through []float32 // by node, for weighTriangles
}

func newWorker(t *timeline) *worker {
	nodes := t.Nodes.Len()
	return &worker{
		timeline:  t,
		arrivalOf: make([]*arrival, nodes),
		tickOf:    make([]int32, nodes),
		indexed:   -1,
		indexIn:   slices.Repeat([]int32{-1}, t.Len()),
		matches:   make([]match, t.Len()),
		scores:    make([]float32, nodes),
		through:   make([]float32, nodes),
		seen:      make([]bool, nodes),
	}
}

// each runs n tasks, each with a random stream that does not depend on its thread.
func (s *Sampler) each(ctx context.Context, n int, do func(w *worker, task int, stream *random.Stream)) error {
	seed := s.stream.Uint64()
	return parallel.For(ctx, len(s.workers), n, func(w, task int) {
		stream := random.New(random.Split(seed, uint64(task)))
		do(s.workers[w], task, &stream)
	})
}

// eachBlock gives every block of candidates to do.
func (s *Sampler) eachBlock(ctx context.Context, do func(*worker, []candidate, *random.Stream)) error {
	return s.each(ctx, len(s.blocks), func(w *worker, b int, stream *random.Stream) { do(w, s.blocks[b], stream) })
}

// eachCascade gives every cascade to do, with the part that it belongs to, and a worker that has indexed it by node.
func (s *Sampler) eachCascade(ctx context.Context, do func(w *worker, cascade, part int, stream *random.Stream)) error {
	return s.each(ctx, parts, func(w *worker, part int, stream *random.Stream) {
		for cascade := part * s.Len() / parts; cascade < (part+1)*s.Len()/parts; cascade++ {
			w.nodes, _ = s.Arrivals(cascade)
			for k, node := range w.nodes {
				a := s.at(s.Start[cascade] + int32(k))
				w.arrivalOf[node] = a
				w.tickOf[node] = a.tick
			}
			do(w, cascade, part, stream)
			for _, node := range w.nodes {
				w.arrivalOf[node] = nil
			}
		}
	})
}

// Links are followed inwards to parents, or outwards to children.
const (
	inwards = iota
	outwards
)

// A network lists each node's neighbours, inwards and outwards.
type network [2]*data.Adjacency

// network returns the links that the chain has at present.
func (s *Sampler) network() network {
	links := s.pairs(func(c *candidate) bool { return c.linked })
	links.Weights = nil
	out := data.NewAdjacency(s.Nodes.Len(), links, !s.directed)
	if !s.directed {
		return network{out, out}
	}
	return network{data.NewAdjacency(s.Nodes.Len(), links.Reversed(), false), out}
}

// reached returns those of a node's neighbours in one direction that the
// cascade reached. The next call for that direction overwrites them.
func (w *worker) reached(net network, direction int, node int32) []int32 {
	neighbours := net[direction].Neighbours(node)
	found := slices.Grow(w.found[direction][:0], len(neighbours))[:len(neighbours)]
	w.found[direction] = found
	n := 0
	for _, neighbour := range neighbours {
		found[n] = neighbour // written either way, so that the loop needs no branch
		n += portable.OneIf(w.arrivalOf[neighbour] != nil)
	}
	return found[:n]
}

// A match is the arrivals of a pair's two nodes in one cascade, as indices of the timeline's arrivals.
type match struct{ from, to int32 }

// shared returns a match for each cascade that reaches both i and j. The next call
// overwrites them. It is quickest when successive calls have the same i.
func (w *worker) shared(i, j int32) []match {
	indexIn, matches := w.indexIn, w.matches
	firstI, firstJ := w.byNode.Start[i], w.byNode.Start[j]
	if w.indexed != i {
		w.indexed = i
		for k, cascade := range w.byNode.Neighbours(i) {
			indexIn[cascade] = firstI + int32(k)
		}
	}
	count := uint32(w.byNode.Degree(i))
	n := 0
	for k, cascade := range w.byNode.Neighbours(j) {
		from := indexIn[cascade]
		matches[n] = match{from, firstJ + int32(k)}
		n += portable.OneIf(uint32(from-firstI) < count) // entries left by other nodes are out of range
	}
	return matches[:n]
}

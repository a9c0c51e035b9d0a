package multilevel

import (
	"context"

	"github.com/reweave/reweave/internal/progress"
	"github.com/reweave/reweave/internal/random"
)

// An objective is what a search improves. It follows the moves of one search.
type objective[M any] interface {
	// start is told of the modules before any node moves between them.
	start(modules []M)
	// choose returns the best of the tallied modules for a node, which is from unless another is better
	// beyond rounding, and what the move gains. The lead is how much of the node's flow must turn
	// elsewhere before another module can be better. An objective that cannot tell gives 0.
	choose(node *M, from int32, links *tally, modules []M) (to int32, gain, lead float64)
	// move takes a node from one module to another, with which it shares the flows left and joined.
	move(node, from, to *M, left, joined float64)
}

// A search holds the memory of one thread, which serves trial after trial.
type search[M any] struct {
	ctx    context.Context
	base   *graph[M]
	goal   objective[M] // each trial sets it
	random random.Stream
	done   float64 // about how much of the trial is over
	gain   float64 // of all the moves so far

	levels  [2]graph[M] // above base; each is built from the one before
	module  []int32     // the module of each node of the current level
	modules []M

	reached map[uint64]bool // see repeats

	// The rest is scratch memory.
	links          tally
	size, vacant   []int32   // the nodes in each module, and the modules that have none
	lead           []float32 // of each node; below 0 while it waits for a visit
	queue, waiting []int32   // the nodes of this round of visits, and of the next
	part, position []int32   // see refine and climb
	number, near   []int32
	spare          []M
	warmMass       M // what warm has read is stored, or the compiler would not read it
	warmFlow       float64
}

func newSearch[M any](g *graph[M]) *search[M] {
	n := len(g.nodes)
	s := &search[M]{base: g, reached: map[uint64]bool{}, links: newTally(n), lead: make([]float32, n)}
	s.modules, s.spare = make([]M, n), make([]M, n)
	for _, list := range []*[]int32{&s.module, &s.size, &s.vacant, &s.queue, &s.waiting, &s.part, &s.position, &s.number} {
		*list = make([]int32, n)
	}
	return s
}

// reset puts each node in a module of its own.
func (s *search[M]) reset(ctx context.Context, seed uint64) {
	s.ctx = ctx
	s.random = random.New(seed)
	s.done, s.gain = 0, 0
	count(s.module)
	s.modules = append(s.modules[:0], s.base.nodes...)
}

// count fills a list with 0, 1, 2, ….
func count(list []int32) []int32 {
	for i := range list {
		list[i] = int32(i)
	}
	return list
}

// climb improves modules whose single nodes have been moved. It merges each module into one node of
// a smaller graph, moves those nodes, and goes on until no two nodes share a module. With refine
// it merges connected parts of modules instead, which can then move between modules.
func (s *search[M]) climb(refine bool) {
	s.done += (1 - s.done) / 3 // nobody knows how many climbs are to come
	progress.Report(s.ctx, s.done)
	g := s.base
	position := count(s.position) // of each node of base in g
	for level := 0; len(s.modules) < len(g.nodes) && (refine || len(s.modules) > 1) && s.ctx.Err() == nil; level++ {
		next := &s.levels[level%2]
		if !refine || !s.refine(g, next) {
			s.part = append(s.part[:0], s.module...)
			next.nodes = append(next.nodes[:0], s.modules...)
		}
		s.merge(g, next)
		for v, at := range position {
			position[v] = s.part[at]
		}
		// Parts are numbered by their first nodes, so this overwrites nothing still needed.
		for v, part := range s.part {
			s.module[part] = s.module[v]
		}
		g = next
		s.module = s.module[:len(g.nodes)]
		s.moveNodes(g)
	}
	for v, at := range position {
		position[v] = s.module[at]
	}
	s.module, s.position = position, s.module[:len(position)]
}

// repeats reports whether an earlier trial has reached the same modules, as most do on a small network.
// It makes the rest of this trial depend on the modules and the seed alone, so a repeat can be dropped.
func (s *search[M]) repeats(seed uint64) bool {
	for _, m := range s.module {
		seed = random.Split(seed, uint64(m))
	}
	s.random = random.New(seed)
	repeated := s.reached[seed]
	s.reached[seed] = true
	return repeated
}

// compact renumbers the groups in use by their first nodes, and lists their masses in the memory of into.
func (s *search[M]) compact(group []int32, masses, into []M) []M {
	number := s.number[:len(masses)] // counted from 1
	clear(number)
	into = into[:0]
	for v, old := range group {
		if number[old] == 0 {
			into = append(into, masses[old])
			number[old] = int32(len(into))
		}
		group[v] = number[old] - 1
	}
	return into
}

// merge gives next, which has a node for each part of g, the links between the parts.
func (s *search[M]) merge(g, next *graph[M]) {
	if cap(next.To) < len(g.To) { // the part of this memory that is never written costs nothing
		next.To = make([]int32, len(g.To))
		next.Weights = make([]float64, len(g.To))
	}
	next.Start = append(next.Start[:0], 0)
	to, flows := next.To[:0], next.Weights[:0]
	members, end := s.members(len(next.nodes))
	i := 0
	for part := range int32(len(next.nodes)) {
		for ; i < int(end[part]); i++ {
			if i%warmNodes == 0 {
				s.warm(g, members[i:min(i+warmNodes, len(members))], s.part, next.nodes)
			}
			neighbours, weights := g.links(members[i])
			s.links.add(neighbours, weights, s.part)
		}
		for _, other := range s.links.modules {
			if other != part {
				to = append(to, other)
				flows = append(flows, s.links.flow[other])
			}
		}
		s.links.clear()
		next.Start = append(next.Start, int32(len(to)))
	}
	next.To, next.Weights = to, flows
}

// members lists the nodes part by part, and where each part ends in that list. It
// is a counting sort in scratch memory, since a small network has very many levels to build.
func (s *search[M]) members(parts int) (nodes, end []int32) {
	nodes, end = s.queue[:len(s.part)], s.number[:parts+1]
	clear(end)
	for _, part := range s.part {
		end[part+1]++
	}
	for part := range parts {
		end[part+1] += end[part]
	}
	for v, part := range s.part {
		nodes[end[part]] = int32(v)
		end[part]++
	}
	return nodes, end
}

package multilevel

import (
	"slices"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/internal/random"
)

// shuffled lists n nodes in a random order. A large graph is visited in
// runs of consecutive nodes, whose links are adjacent in memory.
func (s *search[M]) shuffled(n int) []int32 {
	run := 1 + n>>12
	runs := count(s.number[:(n+run-1)/run])
	random.Shuffle(&s.random, runs)
	order := s.queue[:0]
	for _, r := range runs {
		first := len(order)
		for v := int(r) * run; v < min(n, int(r+1)*run); v++ {
			order = append(order, int32(v))
		}
		random.Shuffle(&s.random, order[first:])
	}
	return order
}

// maxVisits bounds the mean visits to a node at one level. Along a chain the
// borders of modules can creep a node at a time for thousands of rounds.
const maxVisits = 32

// moveNodes moves each node to the best of its neighbours' modules, or to an empty one. After the
// first round it visits only the nodes whose neighbours have moved enough to use up their lead.
func (s *search[M]) moveNodes(g *graph[M]) {
	n := len(g.nodes)
	s.goal.start(s.modules)
	s.vacant = s.vacant[:0]
	for m := n - 1; m >= len(s.modules); m-- {
		s.vacant = append(s.vacant, int32(m))
	}
	s.modules = append(s.modules, make([]M, len(s.vacant))...)
	clear(s.size[:n])
	for v, m := range s.module {
		s.size[m]++
		s.lead[v] = -1
	}
	s.queue = s.shuffled(n)
	for visits := 0; len(s.queue) > 0 && visits < maxVisits*n && s.ctx.Err() == nil; {
		s.waiting = s.waiting[:0]
		for nodes := range slices.Chunk(s.queue, warmNodes) {
			s.warm(g, nodes, s.module, s.modules)
			for _, v := range nodes {
				s.visit(g, v)
			}
		}
		visits += len(s.queue)
		s.queue, s.waiting = s.waiting, s.queue
		if g.large() && len(s.queue) > n/64 { // a long round is quicker in the order of memory
			s.queue = s.queue[:0]
			for v, lead := range s.lead[:n] {
				if lead < 0 {
					s.queue = append(s.queue, int32(v))
				}
			}
		}
	}
	s.modules, s.spare = s.compact(s.module, s.modules, s.spare), s.modules
}

// visit moves one node, if it can do better, and then has its neighbours wait for the next round.
func (s *search[M]) visit(g *graph[M], v int32) {
	module, links := s.module, &s.links
	from := module[v]
	neighbours, flows := g.links(v)
	links.add(neighbours, flows, module)
	if s.size[from] > 1 {
		links.modules = append(links.modules, s.vacant[len(s.vacant)-1])
	}
	to, gain, lead := s.goal.choose(&g.nodes[v], from, links, s.modules)
	left, joined := links.flow[from], links.flow[to]
	links.clear()
	s.lead[v] = float32(lead)
	if to == from {
		return
	}
	s.goal.move(&g.nodes[v], &s.modules[from], &s.modules[to], left, joined)
	s.gain += gain
	module[v] = to
	s.size[to]++
	if s.size[to] == 1 {
		s.vacant = s.vacant[:len(s.vacant)-1]
	}
	s.size[from]--
	if s.size[from] == 0 {
		s.vacant = append(s.vacant, from)
		clear(s.modules[from : from+1]) // of what rounding has left
	}
	// The move counts for a rival of w's module, and against that module too if v has left it.
	leads := s.lead
	for i, w := range neighbours {
		if leads[w] >= 0 && module[w] != to {
			leads[w] -= float32(flows[i]) * float32(1+portable.OneIf(module[w] == from))
			if leads[w] < 0 {
				s.waiting = append(s.waiting, w)
			}
		}
	}
}

// refine splits each module into connected parts, which become the nodes of next: a node
// that is still alone joins the best part of its own module. It reports whether any did.
func (s *search[M]) refine(g, next *graph[M]) bool {
	n := len(g.nodes)
	links := &s.links
	s.part = count(s.part[:n]) // a part is named after one of its nodes
	parts := s.spare[:n]
	copy(parts, g.nodes)
	joined := s.size[:n] // how many other nodes have joined each part
	clear(joined)
	s.goal.start(parts)
	for nodes := range slices.Chunk(s.shuffled(n), warmNodes) {
		s.warm(g, nodes, s.part, parts)
		for _, v := range nodes {
			if joined[v] > 0 {
				continue
			}
			neighbours, flows := g.links(v)
			links.add(neighbours, flows, s.part)
			links.keep(s.module, s.module[v])
			if to, _, _ := s.goal.choose(&g.nodes[v], v, links, parts); to != v {
				s.goal.move(&g.nodes[v], &parts[v], &parts[to], 0, links.flow[to])
				s.part[v] = to
				joined[to]++
			}
			links.clear()
		}
	}
	next.nodes = s.compact(s.part, parts, next.nodes)
	return len(next.nodes) < n
}

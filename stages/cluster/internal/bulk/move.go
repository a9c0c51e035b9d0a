package bulk

import (
	"slices"

	"github.com/reweave/reweave/data/table"
	"github.com/reweave/reweave/internal/random"
)

// A round visits the nodes in batches. The threads plan the moves of a batch
// from the same modules, and then one thread makes them.
const (
	batchesPerRound = 64
	runsPerBatch    = 16 // a run is a stretch of consecutive nodes, whose arcs are adjacent in memory

	mostRounds = 32
	leastGain  = 1e-4 // of modularity, for another round
)

// A mover holds the modules of a graph while its nodes move between them.
type mover struct {
	*graph
	module []int32
	totals []strength // by module
	// lead is how much better each node's module is for it than the next best, less
	// what its neighbours' moves may have changed. It needs no visit while that is positive.
	lead []float32
}

// A move is a plan to take a node to another module.
type move struct {
	node, to int32
	more     float32 // how much more weight it has to that module than to its own
}

// moveNodes moves each node to the best of its neighbours' modules, and gives the modularity gained.
func (s *search) moveNodes(g *graph, module []int32) (gain float64) {
	m := &mover{g, module, g.total(module, g.nodes()), slices.Repeat([]float32{-1}, g.nodes())}
	length := 1 + g.nodes()/(batchesPerRound*runsPerBatch)
	runs := table.Range(0, (g.nodes()+length-1)/length)
	plans := make([][]move, runsPerBatch)
	for range mostRounds {
		before := gain
		random.Shuffle(&s.random, runs)
		for batch := range slices.Chunk(runs, min(runsPerBatch, 1+len(runs)/batchesPerRound)) {
			s.inChunks(len(batch), 1, func(t *tally, i, _ int) {
				first := int(batch[i]) * length
				plans[i] = m.plan(t, first, min(first+length, g.nodes()), plans[i][:0])
			})
			for _, moves := range plans[:len(batch)] {
				gain += m.apply(moves)
			}
		}
		if gain-before < leastGain || s.ctx.Err() != nil {
			break
		}
	}
	return gain
}

// plan lists the moves of the nodes from first up to end.
func (m *mover) plan(t *tally, first, end int, moves []move) []move {
	t.nodes = t.nodes[:0]
	for v := first; v < end; v++ {
		if m.lead[v] < 0 {
			t.nodes = append(t.nodes, int32(v))
		}
	}
	for some := range slices.Chunk(t.nodes, gathered) {
		arcs := t.gather(m.graph, some, m.module)
		t.warm(arcs, m.totals)
		for _, v := range some {
			degree := len(m.arcsOf(v))
			t.add(arcs[:degree])
			arcs = arcs[degree:]
			node, home := m.strengths[v], m.module[v]
			stay := t.weight[home] - node.expected(m.totals[home].minus(node))
			var to int32
			to, m.lead[v] = t.best(node, home, m.totals, stay)
			if to != home {
				moves = append(moves, move{v, to, t.weight[to] - t.weight[home]})
			}
			t.clear()
		}
	}
	return moves
}

// apply makes the moves that are still good, and gives the modularity gained.
func (m *mover) apply(moves []move) (gain float64) {
	for _, plan := range moves {
		v, to := plan.node, plan.to
		node, home := m.strengths[v], m.module[v]
		rest := m.totals[home].minus(node)
		better := plan.more - node.expected(m.totals[to]) + node.expected(rest)
		if m.lead[v] < 0 || better <= 0 { // other moves have overtaken the plan
			m.lead[v] = -1
			continue
		}
		gain += float64(better)
		m.totals[home] = rest
		m.totals[to] = m.totals[to].plus(node)
		m.module[v] = to
		for _, a := range m.arcsOf(v) {
			switch m.module[a.to] {
			case to:
			case home:
				m.lead[a.to] -= 2 * a.weight
			default:
				m.lead[a.to] -= a.weight
			}
		}
	}
	return gain
}

// refine splits each module into connected parts: a node that is still alone
// joins the best part of its own module. A part is named after one of its nodes.
func (s *search) refine(g *graph, module []int32, modules int) []int32 {
	members := table.Members(module, modules)
	part := table.Range(0, g.nodes())
	totals := slices.Clone(g.strengths)
	joined := make([]bool, g.nodes())
	// No thread looks at the parts of another's modules.
	s.inChunks(modules, 1+modules/chunks, func(t *tally, first, end int) {
		for some := range slices.Chunk(members.To[members.Start[first]:members.Start[end]], gathered) {
			labelled := t.gather(g, some, module)
			for _, v := range some {
				arcs := g.arcsOf(v)
				own := labelled[:len(arcs)]
				labelled = labelled[len(arcs):]
				if joined[v] {
					continue
				}
				inside := own[:0]
				for i, a := range arcs {
					if own[i].to == module[v] {
						inside = append(inside, arc{part[a.to], a.weight})
					}
				}
				t.add(inside)
				if to, _ := t.best(g.strengths[v], v, totals, 0); to != v {
					part[v] = to
					totals[to] = totals[to].plus(g.strengths[v])
					joined[to] = true
				}
				t.clear()
			}
		}
	})
	return part
}

package contagion

import (
	"cmp"
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
	"github.com/reweave/reweave/stages/internal/vector"
)

// An entry is an arrival in a cascade's order of time.
type entry struct{ tick, node int32 }

// A nomination scores the possible parents of one node, which are its nominees.
type nomination struct {
	score     []float32 // by node
	nominated []bool    // by node
	nominees  []int32
	leaders   []nominee
}

type nominee struct {
	node  int32
	score float32
}

func newNomination(nodes int) nomination {
	return nomination{score: make([]float32, nodes), nominated: make([]bool, nodes)}
}

// admit makes a node a nominee, if it is not one yet.
func (n *nomination) admit(node int32) {
	if !n.nominated[node] {
		n.nominated[node] = true
		n.score[node] = 0
		n.nominees = append(n.nominees, node)
	}
}

// scoreNominees scores each node that ever preceded child by the log-likelihood that a link from it would add.
func (s *Sampler) scoreNominees(n *nomination, child int32, order []entry) {
	for _, node := range n.nominees {
		n.nominated[node] = false
	}
	n.nominees = n.nominees[:0]
	window := s.effort.window
	cascades := s.byNode.Neighbours(child)
	for k, cascade := range cascades {
		a := s.arrivals[int(s.byNode.Start[child])+k]
		earlier := until(order[s.Start[cascade]:s.Start[cascade+1]], a.tick)
		n.addGains(a, earlier[max(0, len(earlier)-window):], s.link)
		// Where a time is unknown, the present order rules nobody out.
		if nodes, _ := s.Arrivals(int(cascade)); s.untimed > 0 && len(nodes) <= window {
			if untimed := s.Node[s.Start[cascade]:s.FirstTimed(int(cascade))]; !slices.Contains(untimed, child) {
				nodes = untimed
			}
			for _, node := range nodes {
				if node != child {
					n.admit(node)
				}
			}
		}
	}
	repaid := float32(s.link.total)
	if !s.directed {
		repaid *= 2 // the child did not fail either
	}
	score := n.score
	for _, cascade := range cascades {
		if nodes, _ := s.Arrivals(int(cascade)); len(nodes) <= window {
			for _, node := range nodes {
				score[node] += repaid
			}
		}
	}
}

// addGains credits the nodes that came before an arrival. Delays in one bin count alike.
func (n *nomination) addGains(a arrival, earlier []entry, link *hazard) {
	score := n.score
	nominated := n.nominated[:len(score)]
	for k := len(earlier) - 1; k >= 0; {
		delay := a.tick - earlier[k].tick
		odds, waited := link.at(delay)
		gain := float32(portable.Log(either(a.odds, odds)/a.odds) - waited)
		oldest := a.tick - longestIn[binOf(delay)]
		for ; k >= 0 && earlier[k].tick >= oldest; k-- {
			node := earlier[k].node
			if !nominated[node] {
				n.admit(node)
			}
			score[node] += gain
		}
	}
}

// longestIn is the longest delay in each bin.
var longestIn = func() (longest [bins]int32) {
	for b := range longest {
		longest[b] = int32(min(before(b+1), 2*maxTicks))
	}
	return longest
}()

// until returns the entries before a tick.
func until(entries []entry, tick int32) []entry {
	low, high := 0, len(entries)
	for low < high {
		middle := (low + high) / 2
		if entries[middle].tick < tick {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return entries[:low]
}

// best returns up to count nominees with the highest scores, in no order. The next call overwrites them.
func (n *nomination) best(count int, score func(node int32) float32) []nominee {
	if count == 0 {
		return nil
	}
	n.leaders = n.leaders[:0]
	floor := float32(math.Inf(-1))
	trim := func() {
		floor = vector.Nth(n.leaders, count, func(x, y nominee) int { return cmp.Compare(y.score, x.score) }).score
		n.leaders = n.leaders[:count]
	}
	for _, node := range n.nominees {
		if v := score(node); v > floor {
			n.leaders = append(n.leaders, nominee{node, v})
		}
		if len(n.leaders) > 2*count {
			trim()
		}
	}
	if len(n.leaders) > count {
		trim()
	}
	return n.leaders
}

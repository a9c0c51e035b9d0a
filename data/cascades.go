package data

import (
	"math"
	"sort"
	"sync"
)

// Cascades records which nodes each cascade reached, and when. A cascade is one thing that spreads, such as a rumour,
// and an arrival is its reaching one node.
//
// A cascade lists a node at most once. Its arrivals are in order of time, and
// those whose time is unknown (NaN) come first.
type Cascades struct {
	Nodes Nodes
	Names []string // one for each cascade
	Start []int32  // cascade c has the arrivals Start[c]:Start[c+1]
	Node  []int32
	Time  []float64
	// Steps says that times are whole steps, one for each hop. Otherwise they
	// are real numbers in an arbitrary unit.
	Steps bool
	Memo  Memo

	mutex   sync.Mutex
	scratch []*Scores
}

// Kind is KindCascades.
func (*Cascades) Kind() Kind { return KindCascades }

// Len is the number of cascades.
func (c *Cascades) Len() int { return len(c.Names) }

// Arrivals are the nodes that cascade i reached, and their times.
func (c *Cascades) Arrivals(i int) ([]int32, []float64) {
	return c.Node[c.Start[i]:c.Start[i+1]], c.Time[c.Start[i]:c.Start[i+1]]
}

// FirstTimed is the first arrival of cascade i whose time is known, or else Start[i+1].
func (c *Cascades) FirstTimed(i int) int32 {
	_, times := c.Arrivals(i)
	return c.Start[i] + int32(sort.Search(len(times), func(k int) bool { return !math.IsNaN(times[k]) }))
}

// Waits lists the gaps between successive, distinct times within cascades.
// It also lists the first such gap of each cascade that has one.
func (c *Cascades) Waits() (all, firsts []float64) {
	all = make([]float64, 0, len(c.Time))
	for i := range c.Len() {
		times := c.KnownTimes(i)
		before := len(all)
		for k := 1; k < len(times); k++ {
			if times[k] > times[k-1] {
				all = append(all, times[k]-times[k-1])
			}
		}
		if len(all) > before {
			firsts = append(firsts, all[before])
		}
	}
	return all, firsts
}

// KnownTimes are the times of cascade i, without the unknown ones that lead them.
func (c *Cascades) KnownTimes(i int) []float64 { return c.Time[c.FirstTimed(i):c.Start[i+1]] }

// Table has the columns cascade, node and time, then any labels.
func (c *Cascades) Table() *Table {
	ids, labels := c.Nodes.columns("node", append([]int32{}, c.Node...))
	cascade := Column{Name: "cascade", Texts: c.Names, Index: c.cascadeOfArrival(), IsText: true}
	return &Table{Columns: append([]Column{cascade, ids[0], Numbers("time", c.Time...)}, labels...)}
}

// Scratch returns room for a number for each unordered pair of nodes, in the
// order of [PairIndex]. It is not zeroed, and lasts until Release.
func (c *Cascades) Scratch() []float32 {
	room := NewDenseScores(c.Nodes)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.scratch = append(c.scratch, room)
	return room.Dense
}

// Release forgets what was derived from c, and offers its memory for reuse. It
// is optional, and nothing may be using c at the time.
func (c *Cascades) Release() {
	for _, room := range c.scratch {
		room.Release()
	}
	c.scratch = nil
	c.Memo = Memo{}
}

// ByNode lists the cascades that reach each node, in their order.
func (c *Cascades) ByNode() *Adjacency {
	return NewAdjacency(c.Nodes.Len(), Links{From: c.Node, To: c.cascadeOfArrival()}, false)
}

// cascadeOfArrival gives the cascade of each arrival.
func (c *Cascades) cascadeOfArrival() []int32 {
	cascade := make([]int32, len(c.Node))
	for i := range c.Len() {
		for a := c.Start[i]; a < c.Start[i+1]; a++ {
			cascade[a] = int32(i)
		}
	}
	return cascade
}

// Append adds a cascade, with its arrivals in order. It is for the maker of c, before others can see it.
func (c *Cascades) Append(name string, nodes []int32, times []float64) {
	c.Names = append(c.Names, name)
	c.Node = append(c.Node, nodes...)
	c.Time = append(c.Time, times...)
	c.Start = append(c.Start, int32(len(c.Node)))
}

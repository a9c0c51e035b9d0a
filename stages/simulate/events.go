package simulate

import (
	"container/heap"
	"math"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/graphs"
)

// events runs every model, as messages that are delivered in order of time.
//
// In SIR and SI a node that is reached at t tries each neighbour at t, t + 1, …
// until it recovers, and the first success sends a message, which is enough.
// In the linear threshold model (Kempe, Kleinberg and Tardos, 2003) every link
// carries a message, and a node needs their weight to exceed a threshold that
// is uniform on [0, 1) and drawn anew for each cascade.
type events struct {
	Params
	out     *data.Adjacency
	beta    float64
	weight  []float64 // of a link into each node; nil unless the model is threshold
	stream  random.Stream
	cascade int32
	nodes   []nodeState
	pending messages
}

// nodeState is the state of a node in the last cascade that came near it.
type nodeState struct {
	cascade int32
	reached bool
	lacks   float64 // the part of its threshold that is still to be met
}

func newEvents(network *data.Network, p Params, seed uint64) *events {
	n := network.Nodes.Len()
	e := &events{
		Params: p, out: network.Out(), beta: p.beta(network), stream: random.New(seed), nodes: make([]nodeState, n),
	}
	switch p.Model {
	case "si":
		e.Recovery = 0
	case "threshold":
		e.weight = graphs.ViewOf(network).Unweighted().Strengths(false, true)
		for j, degree := range e.weight {
			e.weight[j] = e.beta
			if p.Beta == nil && p.BetaK == nil {
				e.weight[j] = 1 / degree
			}
		}
	}
	return e
}

func (e *events) spread(source int32, to *arrivals) {
	e.cascade++
	e.reach(message{node: source}, to)
	for len(e.pending) > 0 {
		m := heap.Pop(&e.pending).(message)
		node := e.state(m.node)
		if e.weight != nil {
			node.lacks -= e.weight[m.node]
		}
		if !node.reached && (e.weight == nil || node.lacks < 0) {
			e.reach(m, to)
		}
	}
}

// state gives that of a node, and draws its threshold when a cascade first comes near it.
func (e *events) state(i int32) *nodeState {
	if e.nodes[i].cascade != e.cascade {
		e.nodes[i] = nodeState{cascade: e.cascade, lacks: e.stream.Float64()}
	}
	return &e.nodes[i]
}

// reach records an arrival, and sends its messages.
func (e *events) reach(m message, to *arrivals) {
	e.state(m.node).reached = true
	to.node = append(to.node, m.node)
	to.time = append(to.time, m.time)
	lastTry := e.failures(e.Recovery)
	for _, j := range e.out.Neighbours(m.node) {
		if e.state(j).reached {
			continue
		}
		wait := 0.0
		if e.weight == nil {
			wait = e.failures(e.beta)
		}
		if wait > lastTry || math.IsInf(wait, 1) {
			continue
		}
		time := m.time + wait + e.delay()
		if e.Horizon == 0 || time <= e.Horizon {
			heap.Push(&e.pending, message{time, j})
		}
	}
}

// failures draws the number of failures before a success of probability p.
func (e *events) failures(p float64) float64 {
	switch {
	case p >= 1:
		return 0
	case p <= 0:
		return math.Inf(1)
	}
	return math.Floor(exponential(&e.stream) / -math.Log1p(-p))
}

// delay draws the time that a message takes, whose mean is 1.
func (e *events) delay() float64 {
	switch e.Delay {
	case "exponential":
		return exponential(&e.stream)
	case "rayleigh":
		return math.Sqrt(4 / math.Pi * exponential(&e.stream))
	}
	return 1
}

func exponential(s *random.Stream) float64 { return -math.Log(1 - s.Float64()) }

// message is a cascade's arrival at a node, which counts only if it is the first or meets the threshold.
type message struct {
	time float64
	node int32
}

// messages is a heap with the earliest on top.
type messages []message

func (h messages) Len() int           { return len(h) }
func (h messages) Less(a, b int) bool { return h[a].time < h[b].time }
func (h messages) Swap(a, b int)      { h[a], h[b] = h[b], h[a] }
func (h *messages) Push(m any)        { *h = append(*h, m.(message)) }

func (h *messages) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

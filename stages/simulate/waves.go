package simulate

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/internal/vector"
)

// waves is SIR with one try for each link and a delay of one step: a
// breadth-first search in which each link is open with probability β.
//
// It lays the targets of a whole step end to end and tosses their coins 64 at
// a time, so that only the successes cost anything.
type waves struct {
	out     *data.Adjacency
	beta    float64
	horizon float64
	stream  random.Stream
	fresh   []uint8 // 1 for a node that the cascade has not reached
	queue   []int32
	targets []int32 // with room to spare for a last block, or a last word of coins
	coins   []uint64
}

// A block of targets is copied whole, which beats a copy of the exact length.
type block = [16]int32

func newWaves(network *data.Network, p Params, seed uint64) *waves {
	out := network.Out()
	return &waves{
		out: out, beta: p.beta(network), horizon: p.Horizon, stream: random.New(seed),
		fresh:   slices.Repeat([]uint8{1}, out.Len()),
		queue:   make([]int32, out.Len()+1),
		targets: make([]int32, len(out.To)+64),
	}
}

func (w *waves) spread(source int32, to *arrivals) {
	w.queue[0], w.fresh[source] = source, 0
	head, tail := 0, 1
	for step := 0.0; head < tail; step++ {
		wave := w.queue[head:tail]
		to.time = slices.Grow(to.time, len(wave))[:len(to.time)+len(wave)]
		times := to.time[len(to.time)-len(wave):]
		for i := range times {
			times[i] = step
		}
		if w.horizon > 0 && step+1 > w.horizon {
			break
		}
		head, tail = tail, w.try(w.neighbours(wave), tail)
	}
	to.node = append(to.node, w.queue[:tail]...)
	for _, i := range w.queue[:tail] {
		w.fresh[i] = 1
	}
}

func (w *waves) neighbours(wave []int32) []int32 {
	start, all, targets, n := w.out.Start, w.out.To, w.targets, 0
	for _, i := range wave {
		from, end := int(start[i]), int(start[i+1])
		if end-from <= len(block{}) && from+len(block{}) <= len(all) {
			copied := block(all[from:])
			*(*block)(targets[n:]) = copied
		} else {
			copy(targets[n:], all[from:end])
		}
		n += end - from
	}
	return targets[:n]
}

// try queues the fresh targets whose coin comes up, and returns the new tail.
func (w *waves) try(targets []int32, tail int) int {
	w.coins = w.coins[:0]
	for left := len(targets); left > 0; left -= 64 {
		w.coins = append(w.coins, w.toss(min(64, left)))
	}
	return enqueue(w.queue, tail, w.fresh, targets[:vector.Pick(w.targets, w.coins)])
}

// enqueue takes four nodes at a time, and does all its reading before it
// writes to the queue, so that the processor can overlap them.
func enqueue(queue []int32, tail int, fresh []uint8, nodes []int32) int {
	take := func(j int32) int {
		was := fresh[j]
		fresh[j] = 0
		return int(was)
	}
	for ; len(nodes) >= 4; nodes = nodes[4:] {
		a, b, c, d := nodes[0], nodes[1], nodes[2], nodes[3]
		afterA := tail + take(a)
		afterB := afterA + take(b)
		afterC := afterB + take(c)
		afterD := afterC + take(d)
		queue[tail], queue[afterA], queue[afterB], queue[afterC], tail = a, b, c, d, afterD
	}
	for _, j := range nodes {
		queue[tail] = j
		tail += take(j)
	}
	return tail
}

// toss sets each of the low n bits with probability β. It compares n uniform
// numbers with β, one binary digit at a time, until all are decided.
func (w *waves) toss(n int) (heads uint64) {
	open := ^uint64(0) >> (64 - n)
	if w.beta >= 1 {
		return open
	}
	stream := w.stream
	for digits := int64(uint64(w.beta * (1 << 63) * 2)); open != 0; {
		for range 9 { // nearly always enough, which makes the branches predictable
			decided := open & stream.Uint64()
			heads |= decided & uint64(digits>>63)
			open, digits = open^decided, digits<<1
		}
	}
	w.stream = stream
	return heads
}

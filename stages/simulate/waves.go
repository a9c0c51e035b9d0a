package simulate

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/random"
	"github.com/reweave/reweave/stages/internal/vector"
)

// waves is SIR with one try for each link and a delay of one step: a
// breadth-first search in which each link is open with probability β.
// A wave is the nodes that one step reaches.
//
// It lays the neighbours of a whole wave end to end and tosses their coins 64
// at a time, so that only the successes cost anything.
type waves struct {
	out     data.Adjacency
	beta    float64
	horizon float64
	stream  random.Stream
	fresh   []uint8 // 1 for a node that the cascade has not reached
	queue   []int32 // the nodes that it has reached, wave by wave
	targets []int32 // the neighbours of a wave
	coins   []uint64
}

func newWaves(network *data.Network, p Params, seed uint64) *waves {
	type padded struct{}
	out := data.Derive(&network.Memo, padded{}, func() data.Adjacency {
		out := network.Out()
		return data.Adjacency{Start: out.Start, To: slices.Concat(out.To, make([]int32, vector.Overrun))}
	})
	return &waves{
		out:     out,
		beta:    p.beta(network),
		horizon: p.Horizon,
		stream:  random.New(seed),
		fresh:   slices.Repeat([]uint8{1}, out.Len()),
		queue:   make([]int32, out.Len()+1),
		targets: make([]int32, len(out.To)+64), // the last word of coins covers 64 targets
	}
}

func (w *waves) spread(source int32, to *arrivals) {
	w.queue[0] = source
	w.fresh[source] = 0
	head, tail := 0, 1
	for step := 0.0; head < tail; step++ {
		wave := w.queue[head:tail]
		times := to.time // a copy can stay in registers
		for range wave {
			times = append(times, step)
		}
		to.time = times
		if w.horizon > 0 && step+1 > w.horizon {
			break
		}
		head = tail
		tail = enqueue(w.queue, tail, w.fresh, w.successes(wave))
	}
	to.node = append(to.node, w.queue[:tail]...)
	for _, i := range w.queue[:tail] {
		w.fresh[i] = 1
	}
}

// successes lists the neighbours of a wave whose coins come up heads.
func (w *waves) successes(wave []int32) []int32 {
	w.coins = w.coins[:0]
	for left := vector.Concat(w.targets, w.out.To, w.out.Start, wave); left > 0; left -= 64 {
		w.coins = append(w.coins, w.toss(min(64, left)))
	}
	return w.targets[:vector.Pick(w.targets, w.coins)]
}

// enqueue adds the nodes that are fresh to the queue, and returns its new tail.
// It writes every node down and moves on by 0 or 1, which needs no branch.
//
//go:noinline
func enqueue(queue []int32, tail int, fresh []uint8, nodes []int32) int {
	for _, j := range nodes {
		queue[tail] = j
		tail += int(fresh[j])
		fresh[j] = 0
	}
	return tail
}

// toss sets each of the low n bits with probability β. It compares n uniform
// numbers with β, one binary digit at a time, until all are decided.
func (w *waves) toss(n int) uint64 {
	open := ^uint64(0) >> (64 - n)
	if w.beta >= 1 {
		return open
	}
	stream := w.stream // a copy can stay in a register
	digits := int64(uint64(w.beta * (1 << 63) * 2))
	var heads uint64
	for open != 0 {
		for range 9 { // nearly always enough, which makes the branches predictable
			decided := open & stream.Uint64()
			heads |= decided & uint64(digits>>63)
			open ^= decided
			digits <<= 1
		}
	}
	w.stream = stream
	return heads
}

package vector

import (
	"math"
	"math/bits"
	"slices"
)

// Ruler counts values by where they fall among marks. It keeps its memory from
// one count to the next, and its zero value is ready to use.
type Ruler struct {
	counts []int32
	// The assembly works on bits, less those of the lowest positive mark. Each
	// mark has two edges, the next number down and itself, so a value's slot is
	// the number of edges below it. A table on its high bits skips most of
	// them, and one comparison of eight edges usually settles the rest.
	edges   []int32
	skip    []int32
	tallies [][2]int32 // two for each slot, so that a run of equal values does not wait on one counter
	kept    [batch]int32
}

// Count counts the values that equal mark k in slot 2k, and those between it
// and the next in slot 2k + 1. The marks are the bits of float32s, increasing
// from 0, and no value may be negative or NaN. The next call reuses the result.
func (r *Ruler) Count(marks []uint32, values []float32) []int32 {
	r.counts = zeroed(r.counts, 2*len(marks))
	if done := whole(len(values)); done > 0 && r.countFast(marks, values[:done]) {
		values = values[done:]
	}
	for _, x := range values {
		if k, on := slices.BinarySearch(marks, math.Float32bits(x)); on {
			r.counts[2*k]++
		} else {
			r.counts[2*k-1]++
		}
	}
	return r.counts
}

func zeroed[T any](list []T, n int) []T { return append(list[:0], make([]T, n)...) }

// countFast declines marks so crowded that bisection is quicker.
func (r *Ruler) countFast(marks []uint32, values []float32) bool {
	const crowd = 1024
	low := int32(math.MaxInt32) // with no positive mark, no value is kept
	if len(marks) > 1 {
		low = int32(marks[1])
	}
	top := max(int32(marks[len(marks)-1])+1-low, 0)
	shift := uint(max(bits.Len32(uint32(top))-bits.Len(uint(len(marks)))-2, 0)) & 31
	edges, skip := zeroed(r.edges, 2*len(marks)-2+lanes), zeroed(r.skip, int(top>>shift)+2)
	r.edges, r.skip = edges, skip
	for k, mark := range marks[1:] {
		edge := int32(mark) - low
		edges[2*k], edges[2*k+1] = edge-1, edge
		skip[edge>>shift+1]++
		skip[(edge+1)>>shift+1]++
	}
	for e := len(edges) - lanes; e < len(edges); e++ {
		edges[e] = math.MaxInt32
	}
	total := int32(0)
	for b, n := range skip {
		if n > crowd {
			return false
		}
		total += n
		skip[b] = total
	}

	r.tallies = zeroed(r.tallies, len(r.counts)-1)
	for part := range slices.Chunk(values, batch) {
		kept, zeros := keep(&r.kept, part, low, top)
		locate(r.kept[:kept], &edges[0], &skip[0], shift)
		tally(r.tallies, r.kept[:kept])
		r.counts[0] += int32(zeros)
		r.counts[1] += int32(len(part) - kept - zeros)
	}
	for slot, t := range r.tallies {
		r.counts[slot+1] += t[0] + t[1]
	}
	return true
}

// tally reads eight slots before it writes to any. A processor that may not
// guess where a store goes would otherwise take them one at a time.
func tally(tallies [][2]int32, slots []int32) {
	for ; len(slots) >= 8; slots = slots[8:] {
		a, b, c, d, e, f, g, h := slots[0], slots[1], slots[2], slots[3], slots[4], slots[5], slots[6], slots[7]
		tallies[a][0]++
		tallies[b][1]++
		tallies[c][0]++
		tallies[d][1]++
		tallies[e][0]++
		tallies[f][1]++
		tallies[g][0]++
		tallies[h][1]++
	}
	for _, slot := range slots {
		tallies[slot][0]++
	}
}

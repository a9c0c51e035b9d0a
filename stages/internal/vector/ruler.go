package vector

import (
	"math"
	"slices"

	"github.com/reweave/reweave/internal/portable"
)

// Ruler counts how many values lie below each of some marks, without sorting
// the values. As in quicksort it splits them at a mark, and then each part
// again, until a part has few enough marks to compare every value with them all.
//
// It keeps its memory from one count to the next, and its zero value is ready to use.
type Ruler struct {
	groups          []markGroup // of the marks after the first
	room, spare     []float32
	below, notAbove []int32
}

// groupSize is the number of marks that are compared with a value at once.
const groupSize = 16

// markGroup is some successive marks, with the values so far that are below each and that do not exceed it.
type markGroup struct {
	marks           [groupSize]float32
	below, notAbove [groupSize]int32
}

// Count gives, for each mark, the number of values below it and the number that
// do not exceed it. The marks rise from 0, and no value may be negative or NaN.
// The next call reuses the results' memory.
func (r *Ruler) Count(marks, values []float32) (below, notAbove []int32) {
	r.groups = r.groups[:0]
	for some := range slices.Chunk(marks[1:], groupSize) {
		r.groups = append(r.groups, markGroup{})
		copy(r.groups[len(r.groups)-1].marks[:], some)
	}
	lowest := float32(math.Inf(1))
	if len(marks) > 1 {
		lowest = marks[1]
	}
	// A part should stay in the processor's cache, yet have many values for each mark.
	size := max(1<<17, 64*len(marks))
	r.room = slices.Grow(r.room[:0], min(size, len(values)))
	r.spare = slices.Grow(r.spare[:0], min(size, len(values)))
	zeros := 0
	for part := range slices.Chunk(values, size) {
		room, spare := r.room[:len(part)], r.spare[:len(part)]
		// Many values are 0 or below every other mark, so they are set aside first.
		low := split(spare, room, part, lowest)
		zeros += split(spare, room[len(part)-low:], spare[:low], math.SmallestNonzeroFloat32)
		r.count(0, len(r.groups), room[:len(part)-low], spare, low)
	}

	r.below = append(r.below[:0], 0)
	r.notAbove = append(r.notAbove[:0], int32(zeros))
	for g := range r.groups {
		r.below = append(r.below, r.groups[g].below[:]...)
		r.notAbove = append(r.notAbove, r.groups[g].notAbove[:]...)
	}
	return r.below[:len(marks)], r.notAbove[:len(marks)]
}

// count takes the values that lie among the groups first:end, and the number of
// values that lie under those. It overwrites values and spare.
func (r *Ruler) count(first, end int, values, spare []float32, under int) {
	switch end - first {
	case 0:
	case 1:
		r.groups[first].compare(values, int32(under))
	default:
		// Scores thin out as they rise, so the geometric mean halves them better than the middle would.
		middle := max(int(math.Sqrt(float64((first+1)*(end+1))))-1, first+1)
		low := split(values, spare, values, r.groups[middle].marks[0])
		r.count(middle, end, spare[:len(values)-low], values[low:], under+low)
		r.count(first, middle, values[:low], spare, under)
	}
}

// compare adds the values to the group's counts, with some more that are under all its marks.
func (g *markGroup) compare(values []float32, under int32) {
	for k := range g.marks {
		g.below[k] += under
		g.notAbove[k] += under
	}
	switch {
	case len(values) == 0:
	case level == avx512:
		compare512(g, values)
	case level == avx2:
		compare256(g, values)
	default:
		for _, x := range values {
			for k, mark := range &g.marks {
				g.below[k] += int32(portable.OneIf(x < mark))
				g.notAbove[k] += int32(portable.OneIf(x <= mark))
			}
		}
	}
}

// split copies the values below the pivot to low and the others to high, and
// counts the former. Both must have room for all the values, and low may be values itself.
func split(low, high, values []float32, pivot float32) int {
	low, high = low[:len(values)], high[:len(values)]
	done := whole(len(values))
	lows := 0
	switch {
	case done == 0:
	case level == avx512:
		lows = split512(&low[0], &high[0], values[:done], pivot)
	case level == avx2:
		lows = split256(&low[0], &high[0], values[:done], pivot)
	}
	for i := done; i < len(values); i++ {
		x := values[i]
		low[lows] = x
		high[i-lows] = x
		lows += portable.OneIf(x < pivot)
	}
	return lows
}

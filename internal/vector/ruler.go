package vector

import (
	"math"
	"slices"
)

// Ruler counts values by where they fall among marks.
type Ruler struct{ counts []int32 }

// Count counts values on mark k at 2k, and past it at 2k+1.
func (r *Ruler) Count(marks []uint32, values []float32) []int32 {
	r.counts = append(r.counts[:0], make([]int32, 2*len(marks))...)
	for _, x := range values {
		k, on := slices.BinarySearch(marks, math.Float32bits(x))
		if on {
			r.counts[2*k]++
		} else {
			r.counts[2*k-1]++
		}
	}
	return r.counts
}

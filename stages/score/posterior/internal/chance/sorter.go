package chance

import (
	"math"
	"slices"
)

// A sorter is the scratch memory for sorting nodes or cascades by a number.
type sorter []uint64

// sort orders the items by their keys, which it asks for once each, and which must be positive.
// It packs each key above its item, since positive numbers are in the order of their bits.
func (s *sorter) sort(items []int32, key func(item int32) float64) {
	packed := (*s)[:0]
	for _, item := range items {
		packed = append(packed, uint64(math.Float32bits(float32(key(item))))<<32|uint64(item))
	}
	slices.Sort(packed)
	for k, both := range packed {
		items[k] = int32(both)
	}
	*s = packed
}

package graphs

import (
	"slices"

	"github.com/reweave/reweave/data"
	"github.com/reweave/reweave/internal/list"
)

// Pick copies the items at some positions. A list that is nil, as weights may be, stays nil.
func Pick[T any](items []T, positions []int32) []T {
	if items == nil {
		return nil
	}
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = items[position]
	}
	return picked
}

// Where lists the positions below n that pass a test.
func Where(n int, keep func(position int32) bool) []int32 {
	kept := make([]int32, 0, n)
	for position := range int32(n) {
		if keep(position) {
			kept = append(kept, position)
		}
	}
	return kept
}

// Normalise scales x to sum to 1, in place.
func Normalise(x []float64) []float64 {
	divide(x, Sum(x))
	return x
}

func divide(x []float64, by float64) {
	for i := range x {
		x[i] /= by
	}
}

// Sum adds in order, and so is rounded alike on every processor.
func Sum(x []float64) (total float64) {
	for _, term := range x {
		total += term
	}
	return total
}

// Shifted adds a number to each of some positions, in a copy.
func Shifted(positions []int32, by int) []int32 {
	return list.Map(positions, func(position int32) int32 { return position + int32(by) })
}

// Weights lists the weight of each link, in a copy.
func Weights(links data.Links) []float64 {
	if links.Weights == nil {
		return slices.Repeat([]float64{1}, links.Len())
	}
	return slices.Clone(links.Weights)
}

// Shares gives each link's part of the total weight.
func Shares(links data.Links) []float64 { return Normalise(Weights(links)) }

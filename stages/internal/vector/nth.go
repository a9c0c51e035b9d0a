package vector

import (
	"cmp"

	"github.com/reweave/reweave/internal/random"
)

// Nth returns the item that sorting would put at n. It moves it there, with
// none greater before it, in linear time (Hoare's selection).
func Nth[T any](items []T, n int, compare func(a, b T) int) T {
	stream := random.New(0)
	low, high := 0, len(items)-1
	for low < high {
		pivot := items[low+stream.IntN(high-low+1)]
		i, j := low, high
		for i <= j {
			for compare(items[i], pivot) < 0 {
				i++
			}
			for compare(pivot, items[j]) < 0 {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i++
				j--
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
	return items[n]
}

// Median is the middle of some numbers, or the higher of the two in the middle. It reorders them.
func Median[T cmp.Ordered](numbers []T) T { return Nth(numbers, len(numbers)/2, cmp.Compare) }

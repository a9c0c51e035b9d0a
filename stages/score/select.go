package score

import "github.com/reweave/reweave/internal/random"

// nth returns the item that sorting would put at n. It moves it there, with
// none greater before it, in linear time (Hoare's selection).
func nth[T any](items []T, n int, compare func(a, b T) int) T {
	stream := random.New(0)
	for low, high := 0, len(items)-1; low < high; {
		pivot, i, j := items[low+stream.IntN(high-low+1)], low, high
		for i <= j {
			for compare(items[i], pivot) < 0 {
				i++
			}
			for compare(pivot, items[j]) < 0 {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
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

package reports

import "slices"

// without returns a copy that lacks the items that drop picks.
func without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// distinct keeps the first of each item.
func distinct[T comparable](items []T) []T {
	seen := map[T]bool{}
	return without(items, func(item T) bool {
		was := seen[item]
		seen[item] = true
		return was
	})
}

func collect[T, U any](items []T, of func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = of(item)
	}
	return all
}

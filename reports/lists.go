package reports

import (
	"cmp"
	"context"
	"slices"

	"github.com/reweave/reweave/internal/list"
	"github.com/reweave/reweave/internal/parallel"
)

// flatMap joins the lists that a function gives for each item.
func flatMap[T, U any](items []T, f func(T) []U) []U { return slices.Concat(list.Map(items, f)...) }

// groupBy gathers the items that have the same key. The groups are in the order of their first items.
func groupBy[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	number := map[K]int{} // from 1
	for _, item := range items {
		k := key(item)
		if number[k] == 0 {
			groups = append(groups, nil)
			number[k] = len(groups)
		}
		groups[number[k]-1] = append(groups[number[k]-1], item)
	}
	return groups
}

// inParallel lists what a function gives for each item, with the error of the first that fails.
func inParallel[T, U any](ctx context.Context, threads int, items []T, f func(T) (U, error)) ([]U, error) {
	results, errs := make([]U, len(items)), make([]error, len(items))
	err := parallel.For(ctx, threads, len(items), func(_, i int) { results[i], errs[i] = f(items[i]) })
	return results, cmp.Or(err, cmp.Or(errs...))
}

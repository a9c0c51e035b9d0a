// Package list has the operations on short lists that package slices lacks.
package list

import "slices"

// Without returns a copy that lacks the items that drop picks.
func Without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// Only returns a copy with just the items that keep picks.
func Only[T any](items []T, keep func(T) bool) []T {
	return Without(items, func(item T) bool { return !keep(item) })
}

// Map lists what a function gives for each item. It is nil if there are none.
func Map[T, U any](items []T, f func(T) U) []U {
	all := slices.Grow([]U(nil), len(items))
	for _, item := range items {
		all = append(all, f(item))
	}
	return all
}

// AddNew appends those of the items that are not zero and not yet in a list.
// It leaves the list that it was given as it is.
func AddNew[T comparable](list []T, items ...T) []T {
	var zero T
	list = slices.Clip(list)
	for _, item := range items {
		if item != zero && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

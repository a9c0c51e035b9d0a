// Package list has two operations on short lists that the views share.
package list

import "slices"

// Without returns a copy that lacks the items that drop picks.
func Without[T any](items []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), drop)
}

// AddNew appends those of the texts that are not empty and not yet in a list.
func AddNew(list []string, texts ...string) []string {
	for _, text := range texts {
		if text != "" && !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}

// Package sliceutil has an arena, and the few slice functions that the standard library lacks. None changes its input.
package sliceutil

import "slices"

// Filter returns the items for which keep is true, or nil if there are none.
func Filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Find returns the first item that passes the test, or the zero value.
func Find[T any](items []T, test func(T) bool) (first T) {
	if at := slices.IndexFunc(items, test); at >= 0 {
		return items[at]
	}
	return first
}

// All reports whether every item passes the test. It is true if there are no items.
func All[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// Map returns the result of convert for each item. It never returns nil.
func Map[T, U any](items []T, convert func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = convert(item)
	}
	return results
}

// GroupBy splits items into groups with equal keys. Groups and their members keep the order of the input.
func GroupBy[T any, K comparable](items []T, keyOf func(T) K) (groups [][]T) {
	index := map[K]int{}
	for _, item := range items {
		key := keyOf(item)
		at, found := index[key]
		if !found {
			at = len(groups)
			index[key] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}

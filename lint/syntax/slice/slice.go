// Package slice has the three searches that package slices offers only as a double negative or an index.
package slice

import "slices"

// Filter returns a new slice with the items that pass the test, or nil if none does.
func Filter[T any](items []T, test func(T) bool) (passed []T) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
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

package sliceutil

import "slices"

// Arena hands out items from blocks, which is cheaper than allocating each. The zero value is ready for use.
type Arena[T any] struct {
	blocks [][]T
	// begun counts the blocks that are in use, and free is the rest of the last one.
	begun int
	free  []T
}

// New returns a pointer to a copy of the item.
func (a *Arena[T]) New(item T) *T {
	if len(a.free) == 0 {
		a.nextBlock(1)
	}
	place := &a.free[0]
	*place, a.free = item, a.free[1:]
	return place
}

// Make returns an empty slice with that capacity.
func (a *Arena[T]) Make(capacity int) []T {
	for len(a.free) < capacity {
		a.nextBlock(capacity)
	}
	items := a.free[:0:capacity]
	a.free = a.free[capacity:]
	return items
}

// Append is the built-in append, with room from the arena.
func (a *Arena[T]) Append(items []T, item T) []T {
	if len(items) == cap(items) {
		items = append(a.Make(max(2*len(items), 2)), items...)
	}
	return append(items, item)
}

// Reset takes back all items, which must no longer be in use.
func (a *Arena[T]) Reset() { a.begun, a.free = 0, nil }

func (a *Arena[T]) nextBlock(least int) {
	// The first blocks are small, for the many arenas that get few items.
	const first, doublings, most = 16, 4, 256
	switch a.begun {
	case most: // further items must be free to die
		a.free = make([]T, least)
		return
	case len(a.blocks):
		block := slices.Grow([]T(nil), max(least, first<<min(a.begun, doublings)))
		a.blocks = append(a.blocks, block[:cap(block)])
	}
	a.free = a.blocks[a.begun]
	a.begun++
}

package sliceutil

import (
	"slices"
	"testing"
)

func TestAnArenaSharesNoItemUntilItIsReset(t *testing.T) {
	var arena Arena[int]
	var first *int
	for round := range 2 {
		var singles []*int
		var lists [][]int
		// That is more than the blocks that are kept, and some lists are larger than a block.
		for i := range 1000 {
			singles = append(singles, arena.New(i))
			list := arena.Make(round)
			for range i {
				list = arena.Append(list, i)
			}
			lists = append(lists, list)
		}
		for i := range singles {
			if *singles[i] != i || !slices.Equal(lists[i], slices.Repeat([]int{i}, i)) {
				t.Fatalf("round %d: item %d has become %d and %v", round, i, *singles[i], lists[i])
			}
		}
		if round > 0 && singles[0] != first {
			t.Error("the first item is not used again")
		}
		first = singles[0]
		arena.Reset()
	}
}

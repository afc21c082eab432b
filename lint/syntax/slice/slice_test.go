package slice

import (
	"slices"
	"testing"
)

func TestSearches(t *testing.T) {
	isEven := func(n int) bool { return n%2 == 0 }
	for _, test := range []struct {
		items, even []int
		first       int
		all         bool
	}{
		{nil, nil, 0, true},
		{[]int{1, 3}, nil, 0, false},
		{[]int{1, 4, 3, 2}, []int{4, 2}, 4, false},
		{[]int{2, 4}, []int{2, 4}, 2, true},
	} {
		items := slices.Clone(test.items)
		even, first, all := Filter(items, isEven), Find(items, isEven), All(items, isEven)
		if !slices.Equal(even, test.even) || first != test.first || all != test.all {
			t.Errorf("%v: Filter gives %v, Find %d and All %t", test.items, even, first, all)
		}
		if !slices.Equal(items, test.items) {
			t.Errorf("%v was changed to %v", test.items, items)
		}
	}
}

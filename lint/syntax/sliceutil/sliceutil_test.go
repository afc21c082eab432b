package sliceutil_test

import (
	"reflect"
	"strings"
	"testing"

	"mcplint/lint/syntax/sliceutil"
)

func TestResultsKeepTheOrderOfTheInput(t *testing.T) {
	words := []string{"bb", "a", "cc", "d"}
	length := func(word string) int { return len(word) }
	for _, c := range []struct{ got, want any }{
		{sliceutil.Filter(words, func(word string) bool { return len(word) == 1 }), []string{"a", "d"}},
		{sliceutil.Filter(words, func(string) bool { return false }), []string(nil)},
		{sliceutil.Map(words, length), []int{2, 1, 2, 1}},
		{sliceutil.Map(nil, strings.ToUpper), []string{}},
		{sliceutil.GroupBy(words, length), [][]string{{"bb", "cc"}, {"a", "d"}}},
		{words, []string{"bb", "a", "cc", "d"}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("got %#v, want %#v", c.got, c.want)
		}
	}
}

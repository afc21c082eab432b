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
	isShort := func(word string) bool { return len(word) == 1 }
	for _, c := range []struct{ got, want any }{
		{sliceutil.Filter(words, isShort), []string{"a", "d"}},
		{sliceutil.Find(words, isShort), "a"},
		{sliceutil.Find(words[:1], isShort), ""},
		{sliceutil.All(words, isShort), false},
		{sliceutil.All(words[3:], isShort), true},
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

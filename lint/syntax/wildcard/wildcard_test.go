package wildcard

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzMatch(f *testing.F) {
	for _, pattern := range []string{"", "*", "a", "a*", "*a", "a*a", "a**b", "*b*a", "a.b"} {
		for _, text := range []string{"", "a", "aa", "ab", "a/b", "aba"} {
			f.Add(pattern, text)
		}
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		oracle, err := regexp.Compile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$")
		if err != nil || !utf8.ValidString(text) {
			t.Skip("regexp reads only UTF-8")
		}
		if got, want := Match(pattern, "*", text), oracle.MatchString(text); got != want {
			t.Errorf("%q on %q: got %v, want %v", pattern, text, got, want)
		}
	})
}

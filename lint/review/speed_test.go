package review_test

import (
	"fmt"
	"strings"
	"testing"

	"mcplint/lint/linttest"
	"mcplint/lint/review"
)

// BenchmarkRules replaces every rule, so that each needs an example that is decided among all the others.
func BenchmarkRules(b *testing.B) {
	for _, size := range []int{200, 2000} {
		rules := func(word string) string {
			var allow, deny strings.Builder
			for n := range size {
				fmt.Fprintf(&allow, `"Bash(make %s-%d *)", `, word, n)
				fmt.Fprintf(&deny, `"Read(./%s-%d/**)", "Edit(*.%[1]s%[2]d)", "mcp__db__%[1]s%[2]d", `, word, n)
				if n%50 == 0 {
					fmt.Fprintf(&deny, `"Edit(!a.%s%d)", `, word, n)
				}
			}
			return `{"permissions": {"allow": [` + allow.String() +
				`"WebSearch"], "deny": [` + deny.String() + `"WebFetch"]}}` + "\n"
		}
		c, options := linttest.New(b, "-- "+settings+" --\n"+rules("new")+"-- ~/base/"+settings+" --\n"+rules("old"))
		options.User = false
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				_, err := review.Run(b.Context(), options, c.Path("."), c.Path("~/base"))
				must(b, err)
			}
		})
	}
}

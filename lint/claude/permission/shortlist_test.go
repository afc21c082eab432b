package permission_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"mcplint/lint/claude/permission"
)

func TestShortlistDecidesAsAllRulesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	command := func() string {
		words := make([]string, 1+random.IntN(3))
		for i := range words {
			words[i] = pick("git", "push", "rm", "/bin/rm", "rm.exe", "xargs", "time", "env", "A=b", "sh -c", "'rm'", "cat", ".env", "cat .env", "a;")
		}
		return strings.Join(words, pick(" ", " ", "  "))
	}
	decided := 0
	for range 100 {
		var rules []*permission.Rule
		for range 12 {
			text := "Bash(" + command() + pick("", ":*", " *", " *", "*", " :*") + ")"
			rules = append(rules, parse(pick(text, text, text, text, "Read(.env)"), permission.Lists[random.IntN(len(permission.Lists))]))
		}
		shortlist := permission.NewShortlist(rules)
		for range 30 {
			call := permission.NewCall(pick("Bash", "Bash", "Monitor", "Read"), command(), folders, target)
			got, want := shortlist.Decide(call), permission.Decide(rules, call)
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%s(%s): got %+v, want %+v", call.Tool, call.Subject, got, want)
			}
			if want.Rule != nil {
				decided++
			}
		}
	}
	if decided < 300 {
		t.Errorf("rules decided only %d calls", decided)
	}
}

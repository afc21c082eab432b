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
			words[i] = pick("git", "push", "rm", "/bin/rm", "rm.exe", "xargs", "time", "env", "A=b",
				"sh -c", "'rm'", "cat", ".env", "cat .env", "a;", "> src/A.ts", "cd src &&", "$(rm)")
		}
		return strings.Join(words, pick(" ", " ", "  "))
	}
	path := func(names ...string) string {
		return pick("", "", "./", "~/", "/", "//") + pick("", "src/", "SRC/", "**/") +
			pick(append(names, ".env", "A.ts", "src")...)
	}
	pathRule := func() string {
		return pick("Read(", "Edit(", "Read(!") + path("*.ts", "[ab].ts", "sr*", "**", `.e\nv`, "?.ts") + ")"
	}
	nameRule := func() string {
		return pick("mcp__db", "mcp__db__dr*", "mcp__*", "mcp__db__drop(table:A*)",
			"WebFetch(domain:*.Ex.com)", "Agent(general-purpose)",
			"Agent(model:opus)", "Skill(/ship *)", "Read", "Bash")
	}
	newCall := func() *permission.Call {
		text := pick("Bash "+command(), "Bash "+command(), "Monitor "+command(),
			"Read "+path(), "Write "+path(), "Grep "+path(),
			pick(`mcp__db__drop {"table": "a"}`,
				"WebFetch https://a.ex.com/", "Agent ", `Agent {"model": "opus", "subagent_type": "a"}`, "Skill ship"))
		tool, input, _ := strings.Cut(text, " ")
		call, err := permission.ParseCall(tool, input, folders, target)
		if err != nil {
			t.Fatal(err)
		}
		return call
	}
	decided := 0
	for range 300 {
		var rules []*permission.Rule
		for range 12 {
			text := "Bash(" + command() + pick("", ":*", " *", " *", "*", " :*") + ")"
			rules = append(rules, parse(pick(text, text, text, pathRule(), pathRule(), nameRule()),
				permission.Lists[random.IntN(len(permission.Lists))]))
		}
		shortlist := permission.NewShortlist(rules)
		for range 30 {
			call := newCall()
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

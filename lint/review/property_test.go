package review_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/linttest"
	"mcplint/lint/review"
)

var pairs = flag.Int("pairs", 250, "how many pairs of rule sets to generate")

// families are rules that overlap, with calls that tell them apart.
var families = []struct{ rules, calls []string }{
	{
		strings.Split("Bash|Bash(*)|Bash(git *)|Bash(git:*)|Bash(git push *)|Bash(git push)|Bash(git push --force *)|Bash(git*)|"+
			"Bash(git * main)|Bash(* --force)|Bash(git log *)|Bash(git branch *)|Bash(rm *)|Bash(rm -rf *)|Bash(rm -rf:*)|Bash(cat *)|"+
			"Bash(sed *)|Bash(sort *)|Bash(find *)|Bash(npm run test*)|Bash(npm *)|Bash(make && make test)|Bash(make *)|Bash(e*)|"+
			"Bash(git example*)|Bash(run_in_background:true)|Bash(* *)|Bash(jq *)", "|"),
		strings.Split("Bash git|Bash git status|Bash git push|Bash git push origin main|Bash git push --force|Bash gitk|Bash git log -p|"+
			"Bash git push --force origin|Bash git branch -D x|Bash git merge main|Bash rm a|Bash rm -rf a|Bash rm -rf|Bash cat a|"+
			"Bash sed -i s/a/b/ a|Bash sort -o a b|Bash find . -delete|Bash npm run test|Bash npm run test:unit|Bash npm i|Bash npm|"+
			"Bash make && make test|Bash make|Bash make $(id)|Bash eject|Bash ls --force|Bash jq env|Bash git commit && npm i|Monitor npm i|"+
			`Bash {"command": "make", "run_in_background": true}`, "|"),
	},
	{
		strings.Split("Read|Edit|Write|Read(.env)|Read(./.env)|Read(.env*)|Read(*.env)|Read(**/.env)|Read(/.env)|Read(!.env.example)|"+
			"Read(!test.*)|Read(secrets/**)|Read(secrets)|Read(secrets/*)|Read(!secrets/public)|Read(**)|Read(//etc/**)|Read(//**)|"+
			"Read(~/.ssh/**)|Read(~/**)|Read(key[0-9].pem)|Read(key?.pem)|Edit(src/**)|Edit(/src/*.go)|Edit(*.go)|Edit(**)|Edit(.env)|"+
			"Edit(!gen.go)|Edit(//tmp/**)|Edit(.claude/**)|Write(src/**)|Grep", "|"),
		strings.Split("Read .env|Read a/.env|Read .env.local|Read .env.example|Read test.env|Read prod.env|Read secrets/a|Read secrets/a/b|"+
			"Read a/secrets/b|Read secrets/public|Read secrets/test.txt|Read /etc/passwd|Read /tmp/a|Read ~/.ssh/id|Read ~/a|Read key1.pem|"+
			"Read keyx.pem|Read README|Edit src/a.go|Edit src/gen.go|Edit src/a/b.txt|Edit a/src/b|Edit gen.go|Edit .env|Edit /tmp/a|"+
			"Edit .claude/a|Write src/a.go|Write a|Write .env|Grep secrets|Grep /etc|Bash cat .env|Bash echo a > src/a.go", "|"),
	},
	{
		strings.Split("WebFetch|WebFetch(domain:*)|WebFetch(domain:a.com)|WebFetch(domain:*.a.com)|WebFetch(domain:api.a.com)|"+
			"WebFetch(domain:a.*)|WebFetch(domain:*.com)|WebSearch|mcp__db|mcp__db__*|mcp__db__query|mcp__db__get_*|mcp__*|*|Web*|"+
			"mcp__db__query(sql:drop*)|Agent|Agent(Explore)|Agent(model:opus)|Skill|Skill(ship)|Skill(ship *)|Skill(sh:*)", "|"),
		strings.Split("WebFetch https://a.com|WebFetch https://api.a.com|WebFetch https://x.y.a.com|WebFetch https://a.org|WebFetch https://b.com|"+
			`WebFetch https://b.org|WebSearch {}|mcp__db__query {}|mcp__db__query {"sql": "drop x"}|mcp__db__get_row {}|mcp__db__put {}|`+
			`mcp__web__get {}|Agent Explore|Agent Plan|Agent {"model": "opus"}|Skill ship|Skill shell|Skill test|Bash make|Read a`, "|"),
	},
}

type ruleSet map[string][]string

var lists = []string{"allow", "ask", "deny"}

func (s ruleSet) add(random *rand.Rand, rules []string) {
	list := lists[random.IntN(len(lists))]
	s[list] = slices.Insert(slices.Clone(s[list]), random.IntN(len(s[list])+1), rules[random.IntN(len(rules))])
}

func (s ruleSet) remove(random *rand.Rand) {
	if list := lists[random.IntN(len(lists))]; len(s[list]) > 0 {
		at := random.IntN(len(s[list]))
		s[list] = slices.Delete(slices.Clone(s[list]), at, at+1)
	}
}

// write saves the rules as the project's, and returns them with their model.
func (s ruleSet) write(t *testing.T, options lint.Options) (string, *claude.Policy) {
	t.Helper()
	data, _ := json.Marshal(map[string]ruleSet{"permissions": s})
	must(t, os.WriteFile(filepath.Join(options.Paths[0], ".claude", "settings.json"), data, 0o644))
	options.ModelOnly = true
	return string(data), lint.Open(t.Context(), options).Project(options.Paths[0]).Policy(options.Locations.Home)
}

// decide ranks what the engine makes of a call: deny, ask by a rule, ask for want of one, allow.
func decide(t *testing.T, policy *claude.Policy, tool, input string) (rank int, decision string) {
	t.Helper()
	call, err := policy.Call(tool, input)
	must(t, err)
	outcome := policy.Outcome(call, policy.Decide(call))
	rank = 2 * int(outcome.Decision)
	if outcome.Decision == permission.Ask && outcome.Rule == nil {
		rank++
	}
	return rank, outcome.Decision.String()
}

func TestEveryLenienceIsWiderAndEveryExampleIsRight(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	c, options := linttest.New(t, "-- .claude/settings.json --\n-- ~/base/.claude/settings.json --\n")
	options.User, options.Subjects = false, nil
	widenings := 0
	for range *pairs {
		family, rules := families[random.IntN(len(families))], ruleSet{}
		for range random.IntN(7) {
			rules.add(random, family.rules)
		}
		was, before := rules.write(t, options)
		must(t, os.WriteFile(c.Path("~/base/.claude/settings.json"), []byte(was), 0o644))
		for range 1 + random.IntN(2) {
			if random.IntN(3) > 0 {
				rules.remove(random)
			}
			if random.IntN(3) > 0 {
				rules.add(random, family.rules)
			}
		}
		is, after := rules.write(t, options)
		result, err := review.Run(t.Context(), options, c.Path("."), c.Path("~/base"))
		must(t, err)
		for _, call := range family.calls {
			tool, input, _ := strings.Cut(call, " ")
			old, _ := decide(t, before, tool, input)
			if now, _ := decide(t, after, tool, input); now > old {
				widenings++
				if !result.Widens() {
					t.Errorf("%s\n%s\nlets %s through, unnoticed", was, is, call)
				}
				break
			}
		}
		for _, change := range result.Changes {
			old, oldDecision := decide(t, before, change.Call.Tool, change.Call.Input)
			now, decision := decide(t, after, change.Call.Tool, change.Call.Input)
			if old == now || now > old != (change.Direction == review.Wider) ||
				oldDecision != change.Call.Before || decision != change.Call.After {
				t.Errorf("%s\n%s\n%s: %s; but it was %s, and is %s",
					was, is, change.Direction, change.Message(), oldDecision, decision)
			}
		}
	}
	if widenings < *pairs/5 {
		t.Errorf("only %d pairs let a call through, which proves little", widenings)
	}
}

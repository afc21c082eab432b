package matcher

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcplint/schema"
)

func onTools(text string) Matcher {
	return Parse(text, schema.FindEvent("PreToolUse"), &schema.Target{}, &Budget{})
}

// Each row is what Claude Code 2.1.358 does with a Bash call.
func TestMatchesBash(t *testing.T) {
	fires := []string{
		"", "*", ".*", "Bash", "Bash ", " Bash", "Edit,Bash", "Edit | Bash",
		"Bash|", "Bash*", "Bash:*", "Bash(.*)", "Bash()", "^(?!Read)",
		`(?<n>Bash)`, `(?i:bash)`, `(?-i:Bash)`, `\p{Foo}|Bash`, `[^]`,
		`[]|Bash`, `\k|Bash`, `(?<=B)ash`, `B\w+`, `\1|Bash`, `Bash(?=x)*`,
		`[\w-a]ash`, `\e|Bash`, `\cB|Bash`, `\x4|Bash`, `[a-z-[a]]|Bash`,
	}
	misses := []string{
		"bash", " ", "|", "Edit Bash", "Bash\n", "Bash{", `\ABash`,
		`Bash\z`, `Bash\Z`, `\GBash`, `[[:alpha:]]`, `\u{42}ash`,
		"Edit.*, Bash", "Edit.* | Bash", "Bash(git *)", `Bash\|Edit`,
	}
	invalid := []string{
		"**", "*.ts", "*Bash", "*|Bash", "Bash|*", "* ", "Bash(*)",
		"(?i)bash", "(?>Bash)", "(?#x)Bash", "(?P<n>Bash)", "(?'n'Bash)",
		"Bash++", "^*Bash", "$*|Bash", `\b+Bash`, "(?<=B)*ash",
		"Bash{2,1}", "[z-a]|Bash", "Bash(", "Bash)", "[Bash", `Bash\`,
	}
	for _, text := range slices.Concat(fires, misses, invalid) {
		m := onTools(text)
		if got, want := m.Matches("Bash"), slices.Contains(fires, text); got != want || m.Undecided() {
			t.Errorf("%q matches Bash: %v, undecided: %v; want %v", text, got, m.Undecided(), want)
		}
		if (m.Err() != nil) != slices.Contains(invalid, text) {
			t.Errorf("%q: error %v", text, m.Err())
		}
	}
}

func TestListsByReleaseAndEvent(t *testing.T) {
	for _, test := range []struct {
		text, event string
		patch       uint16
		want        Kind
	}{
		{"Edit,Bash", "PreToolUse", 190, Pattern},
		{"Edit,Bash", "PreToolUse", 191, List},
		{"mcp__a-b", "PreToolUse", 194, Pattern},
		{"mcp__a-b", "PreToolUse", 195, List},
		{"a,b", "StopFailure", 358, Pattern},
		{"a|b", "StopFailure", 358, List},
	} {
		target := &schema.Target{Pinned: schema.Version{Major: 2, Minor: 1, Patch: test.patch}}
		if got := Parse(test.text, schema.FindEvent(test.event), target, &Budget{}).Kind; got != test.want {
			t.Errorf("%+v: kind %d", test, got)
		}
	}
}

func TestTools(t *testing.T) {
	for text, want := range map[string]string{
		"Edit|MultiEdit": "Edit", "Edit$": "Edit NotebookEdit", "Task": "Agent",
		"^Task$": "Agent", "Web.*": "WebFetch WebSearch", "mcp__.*": "",
	} {
		m := onTools(text)
		if got := strings.Join(m.Tools(), " "); got != want {
			t.Errorf("%q takes %q, want %q", text, got, want)
		}
	}
}

func TestNeedsOtherCharacters(t *testing.T) {
	for text, want := range map[string]bool{
		`.*\.ts$`: true, `git\s+push`: true, `tool == "Bash"`: true, "/Bash/": true, "(a b|c d)": true,
		".*write.*": false, "Bash:*": false, "(a b|c)": false, "(?!x) y": false, `[^a-z]`: false,
	} {
		if got := NeedsOtherCharacters(text); got != want {
			t.Errorf("%q: %v", text, got)
		}
	}
}

func TestBacktrackingSpendsOneBudget(t *testing.T) {
	var budget Budget
	spend := func() int64 {
		m := Parse("(((.*)*)*)*!", schema.FindEvent("PreToolUse"), &schema.Target{}, &budget)
		if m.Matches(strings.Repeat("a", 40)) || !m.Undecided() {
			t.Fatal("the match was decided")
		}
		return budget.spent.Load()
	}
	if spend() == 0 {
		t.Fatal("the match cost nothing")
	}
	const usedUp = int64(totalBudget) + 1
	if budget.spent.Store(usedUp); spend() != usedUp {
		t.Error("a match was tried past the budget")
	}
}

func checkProperties(t *testing.T, text string) {
	t.Helper()
	m := onTools(text)
	if m.Matches("Bash") && m.Err() != nil {
		t.Errorf("%q is invalid and matches", text)
	}
	for _, item := range slices.Concat(m.Items, Alternatives(text)) {
		if item.Span.In(text) != item.Text {
			t.Errorf("%q: item %+v is not at its span", text, item)
		}
	}
	if NeedsOtherCharacters(text) && len(m.Tools()) > 0 && m.Kind == Pattern {
		t.Errorf("%q is said to match no name, but takes %v", text, m.Tools())
	}
}

func TestRandomMatchers(t *testing.T) {
	pieces := strings.Split(`Bash Edit | , ( ) (?: (?! [ ] ^ $ . * + ? {2} \ \s \b - é`, " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(7) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkProperties(t, text.String())
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"Edit, Write", "^(?!Read)(a|b)*$", `[^\]]\k<n>(?<n>x){1,2}?`, "*.ts", "0{00}", "a{1,02}",
	} {
		f.Add(seed)
	}
	f.Fuzz(checkProperties)
}

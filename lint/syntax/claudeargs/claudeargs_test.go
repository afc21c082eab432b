package claudeargs

import (
	"slices"
	"testing"

	"mcplint/lint/source"
)

// The words are those that shell-quote 1.8.4 gives behind the action's own steps.
var inputs = []struct {
	text  string
	words []string
}{
	{`--allowedTools "Bash(git add *),Edit" Read`, []string{"--allowedTools", "Bash(git add *),Edit", "Read"}},
	{"--allowedTools Bash(git add *)", []string{"--allowedTools", "Bash(git", "add", "*)"}},
	{"# why\n--a 1\n  # it's so\n--b 2", []string{"--a", "1", "--b", "2"}},
	{"--a 1 # why\n--b 2", []string{"--a", "1"}},
	{"--a x#y --b", []string{"--a", "x"}},
	{"--a '#1' \"#2\"", []string{"--a", "#1", "#2"}},
	{"--a \\\n  --b\r\n--c", []string{"--a", "--b", "--c"}},
	{`"a $B ${C} \$D \n \"" '$E' 5$`, []string{`a   $D \n "`, "$E", "5$"}},
	{`don't a\ b`, []string{"don", "t", "a b"}},
	{`--mcp-config {"a": 1}`, []string{"--mcp-config", "{a:", "1}"}},
	{"a|b;c>d", []string{"a|b;c>d"}},
}

func TestParse(t *testing.T) {
	for _, input := range inputs {
		var got []string
		for _, word := range Parse(input.text).Words {
			got = append(got, word.Text)
		}
		if !slices.Equal(got, input.words) {
			t.Errorf("%q: got %q, want %q", input.text, got, input.words)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, input := range inputs {
		f.Add(input.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, word := range Parse(text).Words {
			for i := range len(word.Text) {
				if at := word.Locate(source.SpanAt(i, 1)); word.Text[i] != ' ' && at.In(text) != word.Text[i:i+1] {
					t.Fatalf("byte %d of %q is placed at %q", i, word.Text, at.In(text))
				}
			}
		}
	})
}

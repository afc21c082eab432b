package input

import (
	"slices"
	"strings"
	"testing"
)

func TestSealNamesByContent(t *testing.T) {
	build := func(about, text string) Input {
		return New("%s", about).With(Needs, "skill "+ID).File("a", text).Seal()
	}
	first, renamed, other := build("one", "x"), build("two", "x"), build("one", "y")
	if first.Get(Needs) != renamed.Get(Needs) ||
		first.Get(Needs) == other.Get(Needs) || strings.Contains(first.String(), ID) {
		t.Errorf("got %q, %q and %q", first.Get(Needs), renamed.Get(Needs), other.Get(Needs))
	}
	if again := Parse(first.String()); again.Hash() != first.Hash() {
		t.Errorf("an input changes when it is written and read:\n%s", again)
	}
}

func TestPick(t *testing.T) {
	in := Input{}.With(Needs, "value user /a").With(Asks, "agent *")
	got := in.Pick(Facts{"value user /ab", "agent b", "skill a", "value user /a", "agent a", "agent b"})
	if want := (Facts{"agent a", "agent b", "value user /a"}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestBatchesKeepSharesApart(t *testing.T) {
	shared, alone := Input{}.With(Share, "start"), Input{}
	var sizes []int
	for _, batch := range Batches(append([]Input{alone, shared, alone, Input{}.With(Share, "calls")},
		slices.Repeat([]Input{shared}, 60)...)) {
		sizes = append(sizes, len(batch))
	}
	if !slices.Equal(sizes, []int{1, 60, 1, 1, 1}) {
		t.Errorf("got %v", sizes)
	}
}

func TestPackMergesJSON(t *testing.T) {
	packed := Pack([]Input{
		Input{}.With(Call, "Bash {}").File("s.json", `{"p": {"deny": ["a"]}}`).File("same.json", "[1]"),
		Input{}.With(Call, "Bash {}").File("s.json", `{"p": {"deny": ["b"], "ask": []}}`).File("same.json", "[1]"),
	})
	want := "call: Bash {}\n-- s.json --\n{\"p\":{\"ask\":[],\"deny\":[\"a\",\"b\"]}}\n-- same.json --\n[1]\n"
	if packed.String() != want {
		t.Errorf("got %s", packed)
	}
}

func TestReduceKeepsOnlyTheCause(t *testing.T) {
	in := Input{}.File("a.md", "one\ncause\ntwo\n").File("b.md", "other\n").File("c.json",
		`{"a": 1, "b": [2, {"c": "fault", "d": 3}]}`)
	small := Reduce(in, func(in Input) bool {
		return strings.Contains(in.String(), "cause") && strings.Contains(in.String(), "fault")
	})
	got := strings.Join(strings.Fields(small.String()), "")
	if want := `--a.md--cause--c.json--{"b":[{"c":"fault"}]}`; got != want {
		t.Errorf("got %s", got)
	}
}

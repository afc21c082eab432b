package doc

import (
	"slices"
	"strings"
	"testing"
)

// In these texts each "§" is the place that is asked about.
var markdownContexts = []struct {
	text string
	want []Context
}{
	{"a § `§` § ``a ` §`` §", []Context{Prose, CodeSpan, Prose, CodeSpan, Prose}},
	{"a `b\n§` §", []Context{CodeSpan, Prose}},
	{"a ` §\n\n§ `", []Context{Prose, Prose}},
	{"- a ` §\n- § `", []Context{Prose, Prose}},
	{"| a ` § |\n| § ` |", []Context{Prose, Prose}},
	{"# a ` §\n§ `", []Context{Prose, Prose}},
	{"\\`§` b", []Context{Prose}},
	{"```go\n§\n\n§\n```\n§", []Context{FencedCode, FencedCode, Prose}},
	{"````\n```\n§\n```\n````\n§", []Context{FencedCode, Prose}},
	{"~~~\n```\n§\n~~~~\n§", []Context{FencedCode, Prose}},
	{"```\n``` x\n§", []Context{FencedCode}},
	{"```a``` §\n§", []Context{Prose, Prose}},
	{"1. a\n   - b\n\n     ```\n     §\n     ```\n     §", []Context{FencedCode, Prose}},
	{"- ```\n  §\n§", []Context{FencedCode, Prose}},
	{"> ```\n> §\n\n§", []Context{FencedCode, Prose}},
	{"a\n\n    §\n\t§\n§", []Context{IndentedCode, IndentedCode, Prose}},
	{"a\n    §", []Context{Prose}},
	{"# a\n    §", []Context{IndentedCode}},
	{"a\n---\n    §", []Context{IndentedCode}},
	{"- a\n\n    §\n\n      §", []Context{Prose, IndentedCode}},
	{"-\ta\n\n\t§", []Context{Prose}},
	{"* * *\n\n    §", []Context{IndentedCode}},
	{"a\n2. b\n\n    §", []Context{IndentedCode}},
	{"<!-- §\n\n§ --> §\n§", []Context{Comment, Comment, Prose, Prose}},
	{"<!-- §\n\n§", []Context{Comment, Comment}},
	{"a <!-- § --> § `<!-- § -->` <!-- §", []Context{Comment, Prose, CodeSpan, Prose}},
	{"a\n<DIV>\n§\n\n§", []Context{HTMLBlock, Prose}},
	{"<my_notes>\n§\n</my_notes>\n\n§", []Context{HTMLBlock, Prose}},
	{"a\n<notes>\n§", []Context{Prose}},
	{"<b>a</b> §", []Context{Prose}},
	{"<https://example.com>\n§", []Context{Prose}},
	{"<pre>\n\n§\n</pre>\n§", []Context{HTMLBlock, Prose}},
}

func TestMarkdownContexts(t *testing.T) {
	for _, test := range markdownContexts {
		for _, newline := range []string{"\n", "\r\n"} {
			text := strings.ReplaceAll("---\n```\n---\n"+test.text, "\n", newline)
			scan := ScanMarkdown(text, 9+3*len(newline))
			var got []Context
			for at := range scan.Find("§", ^Context(0)) {
				got = append(got, scan.At(at))
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("%q: got %v, want %v", text, got, test.want)
			}
		}
	}
}

func TestMarkdownLinks(t *testing.T) {
	for text, want := range map[string][]string{
		`[a](b.md) ![c]( d.png "e)" ) [f](<g h.md>)`: {"b.md", "d.png", "g h.md"},
		"[![a](b.svg)](c.md) [`d`](e(1).md)":         {"b.svg", "c.md", "e(1).md"},
		"`[a](b)` <!-- [a](b) -->\n```\n[a](b)\n```": nil,
		`a](b) [a\](b) [a](b c) [a](b( [a](<b) [a](`: nil,
		"[a\n\nb](c)": nil,
	} {
		scan := ScanMarkdown(text, 0)
		var got []string
		for link := range scan.Links() {
			got = append(got, link.Target.In(text))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

var typicalMarkdown = strings.Repeat("## Step\n\nRun `make test` and read what it prints before going on.\n\n"+
	"- one thing to check\n- another thing to check\n\n```sh\nmake test\n```\n\n", 30) +
	"See [the guide](references/guide.md).\n"

func countLinks(text string) (count int) {
	scan := ScanMarkdown(text, 0)
	for range scan.Links() {
		count++
	}
	return count
}

func TestMarkdownAllocatesNothing(t *testing.T) {
	links := 0
	allocations := testing.AllocsPerRun(10, func() { links = countLinks(typicalMarkdown) })
	if allocations > 0 || links != 1 {
		t.Errorf("%v allocations for %d links", allocations, links)
	}
}

func BenchmarkMarkdownLinks(b *testing.B) {
	b.SetBytes(int64(len(typicalMarkdown)))
	for b.Loop() {
		countLinks(typicalMarkdown)
	}
}

// FuzzMarkdown checks that the answers do not depend on the order of the questions.
func FuzzMarkdown(f *testing.F) {
	for _, test := range markdownContexts {
		f.Add(test.text + " [a](b 'c')")
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = text[:min(len(text), 400)]
		rising, falling := ScanMarkdown(text, 0), ScanMarkdown(text, 0)
		regions := make([]Region, len(text))
		for at := range len(text) {
			regions[at] = rising.Region(at)
		}
		for at, want := range slices.Backward(regions) {
			if got := falling.Region(at); got != want || !got.Span.Contains(at) {
				t.Fatalf("at %d: got %v, want %v", at, got, want)
			}
		}
		for link := range rising.Links() {
			if whole := link.Span.In(text); whole[0] != '[' || !strings.Contains(whole, link.Target.In(text)) {
				t.Fatalf("%q is no link", whole)
			}
		}
	})
}

package doc

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"mcplint/lint/source"
	"mcplint/schema"
)

// dumpNode writes all that a node knows, so that two trees can be compared as text.
func dumpNode(n *Node) string {
	if n == nil {
		return "nil"
	}
	text := fmt.Sprintf("(%q%v %d/%d %t %q%v", n.Key, n.KeySpan, n.Type, n.Style, n.Shadowed, n.Text, n.Span)
	for _, child := range n.Children {
		if child.Parent != n {
			text += " orphan"
		}
		text += " " + dumpNode(child)
	}
	return text + ")"
}

var yamlSamples = []string{
	"name: a\ndescription: Uses C# and http://x.y # note\n",
	"a: \"x \\\"y\\\" \\n caf\\u00e9 \\U0001F600\"\nb: 'it''s'\nc:\nd: [x, \"y\", 'z', Bash(git add:*),]\ne: []\n",
	"a: one\n  two\nb:\n  three\n  four\n",
	"a: |\n  one\n    two\n\n  three\nb: >-\n  one\n  two\n\n  three\n\nc: 1\n",
	"a:\n- x\n- y\nb:\n  - k: 1\n    l:\n      - true\n  - - z\n# c\n\nb: ~\n",
	"é: ü\r\na: 日本 語\r\nb: >\r\n  x\r\n  y\r\n",
	"a: &x {k: [1, {l: m}], n: o}\nb: *x\nc: !!str 1\n? d\n: [e: f]\n",
}

func checkFlatEqualsFull(t *testing.T, text string) (ok bool) {
	t.Helper()
	full, fault := parseWithLibrary(text, 0)
	checkSpans(t, text, full)
	flat, ok := readFlat(text, 0)
	if ok && (fault != nil || dumpNode(flat) != dumpNode(full)) {
		t.Fatalf("%q\nflat: %s\nfull: %s %+v", text, dumpNode(flat), dumpNode(full), fault)
	}
	return ok
}

func checkSpans(t *testing.T, text string, n *Node) {
	t.Helper()
	if n == nil {
		return
	}
	for _, span := range []source.Span{n.Span, n.KeySpan, n.Whole()} {
		if span.Start < 0 || span.Start > span.End || span.End > len(text) {
			t.Fatalf("%q: span %v of %s", text, span, dumpNode(n))
		}
	}
	for _, child := range n.Children {
		checkSpans(t, text, child)
	}
}

func FuzzYAML(f *testing.F) {
	for _, sample := range yamlSamples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, text string) { checkFlatEqualsFull(t, text) })
}

// randomYAML makes lines that are often valid and often nearly so.
func randomYAML(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var text strings.Builder
	for range 1 + random.IntN(5) {
		text.WriteString(pick("", "", "", "", "  ", "  ", " ", "    ") +
			pick("a: ", "name: ", "description: ", "b:", "b:", "- ", "- a: ", "", "# "))
		for range random.IntN(3) {
			text.WriteString(pick("x", "x", "é", "1", " ", "|", ">", ">-", "[a, b]",
				"[", "]", `"q"`, "'", `"`, ":", " #", "-", `\`, "true", "\t", "*", ","))
		}
		text.WriteString(pick("\n", "\n", "\n", "\r\n", "\n\n"))
	}
	return text.String()
}

func TestFlatReaderAgreesWithTheLibrary(t *testing.T) {
	for _, sample := range yamlSamples[:5] {
		if !checkFlatEqualsFull(t, sample) {
			t.Errorf("the flat reader hands over %q", sample)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		checkFlatEqualsFull(t, randomYAML(random))
	}
}

func TestYAMLSpans(t *testing.T) {
	for _, value := range []string{
		"plain é", "one\n  two", `"a \" b"`, "'it''s'", "\"a\n  b\"",
		"|+\n  a\n  b", ">2-\n   a", "|", "[a, [b], {c: d}, ]",
		"{a: , b}", "[a: b]", "[ # c\n  a # ]\n]", "&x a", "!t\n  a", "&x [a]",
	} {
		text := "é: \"😀\"\nk: " + value + "\n\n# note\nz: 1\n"
		root, fault := parseWithLibrary(text, 0)
		if fault != nil {
			t.Errorf("%q: %+v", value, fault)
		} else if got := root.Get("k").Span.In(text); got != value {
			t.Errorf("the span of %q covers %q", value, got)
		}
	}
}

func TestYAMLLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	for name, text := range map[string]string{
		"bomb":     bomb,
		"cycle":    "a: &a [*a]\n",
		"brackets": "a: " + strings.Repeat("[", 100_000),
		"dashes":   "a:\n" + strings.Repeat("- ", 100_000) + "x\n",
	} {
		if _, fault := ParseYAML(text); fault == nil || !fault.PastLimit {
			t.Errorf("%s: got %+v", name, fault)
		}
	}
}

func TestYAMLFaultOffset(t *testing.T) {
	text := "é: 1\nb: x: y\n"
	if _, fault := ParseYAML(text); fault == nil || fault.Span.In(text) != ": y" {
		t.Errorf("got %+v", fault)
	}
}

func TestEditsOnYAML(t *testing.T) {
	file := &source.File{Text: "a: x # note\nb:\nc: |\n  text\nd:\n  - one\n  - two\ne: [p, q]\n"}
	root, _ := ParseYAML(file.Text)
	for _, test := range []struct {
		edit     source.Edit
		from, to string
	}{
		{SetString(root.Get("a"), "y"), "a: x", "a: y"},
		{SetString(root.Get("a"), "y: z"), "a: x", `a: "y: z"`},
		{SetString(root.Get("a"), "123"), "a: x", `a: "123"`},
		{SetString(root.Get("b"), "y"), "b:", "b: y"},
		{Replace(file, root.Get("b"), "true"), "b:", "b: true"},
		{Replace(file, root.Get("c"), "1"), "|\n  text", "1"},
		{Rename(root.Get("c"), "k"), "c:", "k:"},
		{Remove(file, root.Get("b")), "b:\n", ""},
		{Remove(file, root.Get("c")), "c: |\n  text\n", ""},
		{Remove(file, root.Get("d").Children[0]), "  - one\n", ""},
		{Remove(file, root.Get("e").Children[1]), ", q", ""},
		{Append(file, root.Get("d"), "", "three"), "two\n", "two\n  - three\n"},
		{Append(file, root.Get("e"), "", "r"), "q]", "q, r]"},
		{Append(file, root, "f", "1"), "q]\n", "q]\nf: 1\n"},
		{Prepend(file, root, "z", "1"), "a: x", "z: 1\na: x"},
	} {
		if got, want := source.Apply(file.Text, []source.Edit{test.edit}), strings.Replace(file.Text,
			test.from, test.to, 1); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPlainType(t *testing.T) {
	for want, texts := range map[schema.Type][]string{
		schema.Null:    {"", "~", "Null"},
		schema.Boolean: {"TRUE", "false"},
		schema.Number:  {"1", "+1", "010", "0x1F", "0o17", "1.10", "1e3", ".inf"},
		schema.String:  {"yes", "2024-01-01", "1_000", "1.2.0", "-inf", "tRue", "-"},
	} {
		for _, text := range texts {
			if got := plainType(text); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

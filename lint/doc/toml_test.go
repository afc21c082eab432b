package doc

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

func FuzzTOML(f *testing.F) {
	f.Add("a = [ # ]\n [1], {b.c = 'd'}, [] , ]\n[e . 'f g'] # h\ni = {\n}\n[[j]]\nk = 1979-05-27\n[[j]]\n[j.l]\n[e.m]")
	f.Add("a = \"C:\\Users\"")
	f.Add("a = " + strings.Repeat("[", 300) + strings.Repeat("]", 300))
	lines := []string{"", "[a]\n", "[[a]]\n", "[a.b]\n", "[[a.b]]\n", "[a.b.c]\n",
		"a = {}\n", "a.b = ''\n", "b.c = []\n", "b = {c.d = '', c.e = ''}\n"}
	for _, first := range lines {
		for _, second := range lines {
			f.Add(first + second)
			f.Add("[a.b]\n" + first + second)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed := ParseTOML(text)
		if (parsed.Root == nil) == (parsed.Faults == nil) {
			t.Fatalf("a root or a fault must come of %q", text)
		}
		// The decoder alone checks the range of numbers and dates.
		err := toml.Unmarshal([]byte(text), new(map[string]any))
		isPastLimit := parsed.Faults != nil && parsed.Faults[0].PastLimit
		if err == nil && parsed.Root == nil && !isPastLimit ||
			err != nil && parsed.Root != nil && !strings.ContainsAny(text, ascii.Digits) {
			t.Fatalf("%q: the decoder says %v, and we %v", text, err, parsed.Faults)
		}
		var check func(node *Node)
		check = func(node *Node) {
			// A value that is cut out by its span is the same by itself.
			if node.Style == Inline && !Equal(node, ParseTOML("v = "+node.Span.In(text)).Root.Get("v")) {
				t.Errorf("%s is not at %q", node.Path(), node.Span.In(text))
			}
			if node.Parent.Is(schema.Object) && ParseTOML(node.KeySpan.In(text)+" = 1").Root.Get(node.Key) == nil {
				t.Errorf("the key %q is not at %q", node.Key, node.KeySpan.In(text))
			}
			for _, child := range node.Children {
				check(child)
			}
		}
		if parsed.Root != nil {
			check(parsed.Root)
		}
	})
}

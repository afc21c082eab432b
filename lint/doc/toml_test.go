package doc

import (
	"strings"
	"testing"

	"mcplint/schema"
)

func FuzzTOML(f *testing.F) {
	f.Add("a = [ # ]\n [1], {b.c = 'd'}, [] , ]\n[e . 'f g'] # h\ni = {\n}\n[[j]]\nk = 1979-05-27\n[[j]]\n[j.l]\n[e.m]")
	f.Add("a = \"C:\\Users\"")
	f.Add("a = " + strings.Repeat("[", 300) + strings.Repeat("]", 300))
	f.Fuzz(func(t *testing.T, text string) {
		parsed := ParseTOML(text)
		if (parsed.Root == nil) == (parsed.Faults == nil) {
			t.Fatalf("a root or a fault must come of %q", text)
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
		CursorInTOML(text, len(text)/2)
	})
}

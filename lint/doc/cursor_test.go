package doc

import (
	"fmt"
	"strings"
	"testing"
)

type cursorCase struct{ text, want string }

// In these texts ‸ marks the cursor.
var jsonCursors = []cursorCase{
	{`‸`, `value / ""`},
	{`{‸`, `key / ""`},
	{`{"perm‸`, `key /perm "perm"`},
	{`{"perm‸}`, `key /perm "perm"`},
	{`{perm‸}`, `key /perm "perm"`},
	{`{"mo‸del": 1}`, `key /model "model" colon`},
	{`{‸"model": 1}`, `key /model "model" colon`},
	{`{"mo‸, "b": 1}`, `key /mo "mo"`},
	{`{"model": ‸}`, `value /model ""`},
	{`{"model":‸`, `value /model ""`},
	{"{\"model\": ‸\r\n\"b\": 1}", `value /model "" after`},
	{"{\"a\":\n\"b\": {\"‸\"}}", `key /b/ ""`},
	{"{\"a\": 1\n\"‸\"\n\"b\": 2}", `key / "" before after`},
	{`{"a": [1, {"b": ["x", "y‸"]}]}`, `value /a/1/b/1 "y"`},
	{`{"a": [1, 2}, "b": ‸`, `none`},
	{`{"a": {"x": [1, 2}, "b": ‸`, `value /b ""`},
	{`{"a\u0062": "say \"😀‸\" now"}`, `value /ab "say \\\"😀\\\" now"`},
	{"{/* { */ // [\n\"a\": tr‸}", `value /a "tr"`},
	{`{"a": 1 /* ‸ */}`, `none`},
	{`{"a": "b"‸}`, `none`},
	{`{"a" ‸: 1}`, `none`},
	{`{} ‸`, `none`},
	{strings.Repeat("[", 5000) + "‸", `none`},
}

var frontMatterCursors = []cursorCase{
	{"---\n‸\n---\n", `key / ""`},
	{"---\n‸", `key / ""`},
	{"---\r\nname: a\r\ndesc‸\r\n---\r\n", `key /desc "desc"`},
	{"---\nna‸me: a\n---\n", `key /name "name" colon`},
	{"---\nmodel: ‸\n---\n", `value /model ""`},
	{"---\nmodel: so‸ # cheap\n---\n", `value /model "so"`},
	{"---\ntools: Read, ‸\n---\n", `value /tools "Read, "`},
	{"---\ntools: 'Read, Gr‸'\n---\n", `value /tools "Read, Gr"`},
	{"---\ntools: [Read, Bash(git ‸add:*)]\n---\n", `value /tools/1 "Bash(git add:*)"`},
	{"---\ntools: [Read,\n  Gr‸\nmodel: x\n---\n", `value /tools/1 "Gr"`},
	{"---\ntools: [Read\nmodel: x‸\n---\n", `value /model "x"`},
	{"---\ntools:\n- Read\n- ‸\n---\n", `value /tools/1 ""`},
	{"---\ntools:\n  - Read\nmo‸\n---\n", `key /mo "mo"`},
	{"---\nhooks:\n  Stop:\n    - matcher: x\n      hooks:\n        - type: command\n          ‸\n---\n",
		`key /hooks/Stop/0/hooks/0/ ""`},
	{"---\nhooks:\n  Stop:\n    -\n      matcher: \"a: ‸b\"\n---\n", `value /hooks/Stop/0/matcher "a: b"`},
	{"---\nhooks:\n  Stop: []\n  ‸\n---\n", `key /hooks/ ""`},
	{"---\nhooks:\n  Stop:\n  ‸  \n---\n", `key /hooks/ ""`},
	{"---\ndescription: |\n  Use when: ‸x\n---\n", `none`},
	{"---\n# ‸\n---\n", `none`},
	{"---\nname: a\n---\nmodel: ‸", `none`},
	{"---\nname: a\n---\n‸", `none`},
	{"model: ‸\n", `none`},
	{"--‸-\n", `none`},
}

var tomlCursors = []cursorCase{
	{"‸", `key / ""`},
	{"[a.b]\r\nc = 1\r\n‸\r\n[d]", `key /a/b/ ""`},
	{"[a.'b c']\n  na‸me = 1", `key /a/b c/name "name" colon`},
	{"[a]\nb = ‸\nc = 1", `value /a/b ""`},
	{"[a]\nb=tr‸ # no", `value /a/b "tr"`},
	{"[a]\nb = [\n  'x=1', # [\n  \"y‸\",\n]", `value /a/b/1 "y"`},
	{"[a]\nb = [\n  [1],\n]\nc = {d=\"‸\"}", `value /a/c/d ""`},
	{"[a]\nb = {c = 1 ‸}", `key /a/b/ "" before`},
	{"[a]\nb = 1 ‸", `none`},
	{"[a‸]", `none`},
	{"[a\n‸", `none`},
	{"# ‸", `none`},
}

func describeCursor(text string, c Cursor) string {
	if c.Node == nil {
		return "none"
	}
	path := ""
	for node := c.Node; node.Parent != nil; node = node.Parent {
		step := node.Key
		for i, item := range node.Parent.Items() {
			if item == node {
				step = fmt.Sprint(i)
			}
		}
		path = "/" + step + path
	}
	expected := map[bool]string{true: "key", false: "value"}[c.OnKey]
	description := fmt.Sprintf("%s /%s %q", expected, strings.TrimPrefix(path, "/"), c.Word.In(text))
	for i, set := range []bool{c.HasColon, c.CommaBefore, c.CommaAfter} {
		if set {
			description += []string{" colon", " before", " after"}[i]
		}
	}
	return description
}

func testCursors(t *testing.T, scan func(string, int) Cursor, cases []cursorCase) {
	t.Helper()
	for _, c := range cases {
		before, after, _ := strings.Cut(c.text, "‸")
		if got := describeCursor(before+after, scan(before+after, len(before))); got != c.want {
			t.Errorf("%.80q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestCursorInJSON(t *testing.T) { testCursors(t, CursorInJSON, jsonCursors) }

func TestCursorInFrontMatter(t *testing.T) { testCursors(t, CursorInFrontMatter, frontMatterCursors) }

func TestCursorInTOML(t *testing.T) { testCursors(t, CursorInTOML, tomlCursors) }

func TestCursorSeesMembersThatFollow(t *testing.T) {
	if got := CursorInJSON(`{"", "type": "http"}`, 2).Node.Parent.Get("type").Str(); got != "http" {
		t.Errorf("JSON: type is %q", got)
	}
	if got := CursorInFrontMatter("---\n\ntype: http\n---\n", 4).Node.Parent.Get("type").Str(); got != "http" {
		t.Errorf("front matter: type is %q", got)
	}
}

// fuzzCursors tries every offset, and holds that the token is at the cursor and on one line.
func fuzzCursors(f *testing.F, scan func(string, int) Cursor, seeds []cursorCase, more func(*testing.T, string, int, Cursor)) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(strings.ReplaceAll(seed.text, "‸", ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = text[:min(len(text), 300)]
		for offset := range len(text) + 1 {
			c := scan(text, offset)
			if c.Node == nil {
				continue
			}
			inside := c.Token.Contains(offset) && c.Token.Contains(c.Word.Start) && c.Token.Contains(c.Word.End)
			if !inside || strings.Contains(c.Token.In(text), "\n") || c.OnKey && !c.Node.IsMember() {
				t.Fatalf("at %d: %+v", offset, c)
			}
			more(t, text, offset, c)
		}
	})
}

func FuzzCursorInJSON(f *testing.F) {
	fuzzCursors(f, CursorInJSON, jsonCursors, func(t *testing.T, text string, offset int, c Cursor) {
		strict := ParseJSON(text)
		if len(strict.Faults) > 0 || c.Token.Start == c.Token.End {
			return
		}
		if node := strict.Root.At(offset); c.Token != node.Span && c.Token != node.KeySpan {
			t.Fatalf("at %d the scan finds %v, but the strict parser %v", offset, c.Token, node.Whole())
		}
	})
}

func FuzzCursorInTOML(f *testing.F) {
	fuzzCursors(f, CursorInTOML, tomlCursors, func(*testing.T, string, int, Cursor) {})
}

func FuzzCursorInFrontMatter(f *testing.F) {
	fuzzCursors(f, CursorInFrontMatter, frontMatterCursors, func(t *testing.T, text string, offset int, _ Cursor) {
		closing := strings.Index(text, "\n---\n")
		if !strings.HasPrefix(text, "---") || closing >= 0 && offset > closing {
			t.Fatalf("%d is outside the front matter", offset)
		}
	})
}

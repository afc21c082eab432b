package doc

import (
	"math/rand/v2"
	"strings"
	"testing"

	"mcplint/lint/source"
	"mcplint/schema"
)

var knownFields = []schema.Field{
	{Name: "name"}, {Name: "description", Role: schema.RoleDescription}, {Name: "model"}, {Name: "paths"},
}

func parseLatest(text string) *FrontMatter {
	return ParseFrontMatter(text, &schema.Target{}, knownFields)
}

// Each value is the description that Claude Code 2.1.358 lists for the block.
func TestFrontMatterThatClaudeReads(t *testing.T) {
	for block, want := range map[string]string{
		"description: Use when: x":            "Use when: x",
		"description: a: b  ":                 "a: b",
		"description: a: b\r\nname: x\r":      "a: b",
		"description: [a] [b]":                "[a] [b]",
		"description: [a] [b]\r":              "[a] [b]",
		"description: >-\r\n\ta\r":            "a",
		"description: *bold* x\r":             "*bold* x",
		"description: [WIP] x":                "[WIP] x",
		"description: **bold** x":             "**bold** x",
		"description: *a":                     "*a",
		"description: > x":                    "> x",
		"description: `a` b":                  "`a` b",
		`description: "foo" bar: baz`:         `"foo" bar: baz`,
		`description: "a"#c`:                  `"a"#c`,
		"description: \"a\" # c\nx: a: b":     "a",
		"description: a # c\nx: a: b":         "a # c",
		"description: a #c":                   "a",
		"description: &a b":                   "b",
		"description: !a b":                   "b",
		"x: &a hi\ndescription: *a":           "hi",
		"x: &a {description: hi}\n<<: *a":     "hi",
		"description: a\ndescription: b":      "b",
		"description : a":                     "a",
		"description:\ta":                     "a",
		"description: a\nx:\n\t- b":           "a",
		"description: a\n\t\nx: 1":            "a",
		"description: a\n  - b":               "a - b",
		"description: \"a\n b\"":              "a b",
		`description: "a\/b"`:                 "a/b",
		`description: "\ud83d\ude00 x"`:       "\ufffd\ufffd x",
		"description: a\x1bb":                 "a\ufffdb",
		"description: a\u2028b":               "a\ufffdb",
		"description: a\nx: [\n  b,\n]":       "a",
		"description: a\nx: {\n  \"b\": 1\n}": "a",
		"description: a\nm:\n  x: [b:c, d?e]": "a",
		"description: a\n...":                 "a",
		"\n  description: a\n  x: 1":          "a",
		"{description: a}":                    "a",
	} {
		text := "---\n" + block + "\n---\nbody\n"
		front := parseLatest(text)
		got := front.Root.Get("description").Str()
		if got != want || front.Flaw != nil || text[front.Body:] != "body\n" {
			t.Errorf("%q: got %q, flaw %+v", block, got, front.Flaw)
		}
	}
}

// Claude Code 2.1.358 gets no field from these blocks. Each value is the repaired block, or "" for none.
func TestFrontMatterThatClaudeLoses(t *testing.T) {
	for block, want := range map[string]string{
		"description: Use when:":                 `description: "Use when:"`,
		"description: - x":                       `description: "- x"`,
		"description: ? x":                       `description: "? x"`,
		`description: "foo" bar`:                 `description: "\"foo\" bar"`,
		`description: "a "b" c"`:                 `description: "a \"b\" c"`,
		`description: 'it's'`:                    `description: "it's"`,
		`description: "it\'s"`:                   `description: "it's"`,
		`description: "C:\dir"`:                  `description: "C:\\dir"`,
		`description: "unclosed`:                 `description: "\"unclosed"`,
		`hint: "a" "b"`:                          `hint: "\"a\" \"b\""`,
		`paths: "a", "b"`:                        `paths: ["a", "b"]`,
		"paths:\n  - **/*.ts\n  - ok\n  - @a/b":  "paths:\n  - \"**/*.ts\"\n  - ok\n  - \"@a/b\"",
		"m:\n  a: b: c":                          "m:\n  a: \"b: c\"",
		"x1: a: b":                               `x1: "a: b"`,
		"name: a\nmodel:opus":                    "name: a\nmodel: opus",
		"description: |\n  a\nhint: [a] [b]":     "description: |\n  a\nhint: \"[a] [b]\"",
		"description: |\n\ta":                    "description: |\n  a",
		"description: |\n  a\nb c":               "description: |\n  a\n  b c",
		"description: \"a\nb\"":                  "description: \"a\n  b\"",
		"x: [\n\"a\",\n\"b\"\n]":                 "x: [\n  \"a\",\n  \"b\"\n  ]",
		"description: a\n  b: c":                 "description: >-\n  a\n  b: c",
		"description:\n  a b\n  c: d":            "description: >-\n  a b\n  c: d",
		"description: a:\n<x>\nuser: b\nname: c": "description: |-\n  a:\n  <x>\n  user: b\nname: c",
		"hint: [a] <b>\r":                        "hint: \"[a] <b>\"\r",
		"name: a: b\r\nx: y # c\r":               "name: \"a: b\"\r\nx: y # c\r",
		"name: a\n  model: b":                    "",
		"name: a\n...\nx: 1":                     "",
		"just text":                              "",
	} {
		text := "---\n" + block + "\n---\n"
		front := parseLatest(text)
		if front.Root != nil || front.Flaw == nil || front.Flaw.Kind != Invalid {
			t.Errorf("%q: got %s, flaw %+v", block, dumpNode(front.Root), front.Flaw)
		} else if got := source.Apply(text,
			front.Flaw.Repair); got != "---\n"+want+"\n---\n" && (want != "" || got != text) {
			t.Errorf("%q: repaired to %q", block, got)
		}
	}
}

func TestFrontMatterMarkers(t *testing.T) {
	const good = "---\nname: a\n---\n"
	for _, test := range []struct {
		text     string
		kind     FlawKind
		repaired string
	}{
		{text: "--- \t\nname: a\n--- x\n"},
		{text: "---\nname: a---\nText.\n\n---\n"},
		{text: "---\nname: a\n# -----\n---\n"},
		{text: "---\n---\n"},
		{text: "---\nA rule, then text.\n"},
		{text: "# Title\n\n---\nNote: text\n---\n"},
		{text: "# Format\n```\n" + good + "```\n"},
		{"\n " + good, NotFirst, good},
		{"<!-- c -->\n" + good + "x", NotFirst, good + "<!-- c -->\nx"},
		{"---yaml\nname: a\n---\n", NotFirst, good},
		{"````skill\n" + good + "x\n````\n", NotFirst, good + "x\n"},
		{"---\nname: a\n\n# Title\nText.\n", Unclosed, good + "\n# Title\nText.\n"},
		{"---\nname: a\n...\n", Unclosed, good},
		{"---\nname: a", Unclosed, good},
		{"---\nname: a\n\nSome text.\n\n|---|\n", Unclosed, good + "\nSome text.\n\n|---|\n"},
		{"---\nname: \"a --- b\"\n---\n", ClosedEarly, "---\nname: \"a -- b\"\n---\n"},
		{"---\n# ----- x ---\nname: a\n---\n", ClosedEarly, "---\n# -- x --\nname: a\n---\n"},
		{"---\nname: |\n  a\n  ---\n  b\n---\n", ClosedEarly, "---\nname: |\n  a\n  --\n  b\n---\n"},
	} {
		flaw := parseLatest(test.text).Flaw
		if (flaw == nil) != (test.kind == 0) ||
			flaw != nil && (flaw.Kind != test.kind || source.Apply(test.text, flaw.Repair) != test.repaired) {
			t.Errorf("%q: got %+v", test.text, flaw)
		}
	}
}

func TestRetryKeepsSpans(t *testing.T) {
	text := "---\ndescription: a: \"b\"\nx:\n\t- y\nname: 'c'\n---\n"
	root := parseLatest(text).Root
	for want, node := range map[string]*Node{`description: a: "b"`: root.Get("description"),
		"y": root.Get("x").Children[0], "name: 'c'": root.Get("name")} {
		if got := node.Whole().In(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRetryOfOldReleases(t *testing.T) {
	old := &schema.Target{Pinned: schema.Version{Major: 2, Minor: 1, Patch: 150}}
	for _, text := range []string{"---\r\ndescription: a: b\r\n---\r\n", "---\npaths:\n\t- a\n---\n"} {
		front := ParseFrontMatter(text, old, knownFields)
		if front.Root != nil || front.Flaw == nil || front.Flaw.Repair == nil {
			t.Errorf("%q: got %s, flaw %+v", text, dumpNode(front.Root), front.Flaw)
		}
	}
}

func checkFrontMatter(t *testing.T, text string) {
	t.Helper()
	front := parseLatest(text)
	checkSpans(t, text, front.Root)
	if front.Flaw == nil {
		return
	}
	checkSpans(t, text, &Node{Span: front.Flaw.Span})
	repaired := source.Apply(text, front.Flaw.Repair)
	again := parseLatest(repaired).Flaw
	if front.Flaw.Kind == Invalid && repaired != text && again != nil && again.Kind == Invalid {
		t.Fatalf("%q is repaired to %q, which has %+v", text, repaired, again)
	}
}

func TestRepairsHold(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		checkFrontMatter(t, "---\n"+randomYAML(random)+"---\n")
	}
}

func FuzzFrontMatter(f *testing.F) {
	for _, sample := range yamlSamples {
		f.Add("---\n" + sample + "---\nbody")
		f.Add("<!-- -->\n---\nname: a: b\n" + strings.ReplaceAll(sample, "  ", "\t") + "---")
	}
	f.Fuzz(checkFrontMatter)
}

func BenchmarkFrontMatter(b *testing.B) {
	text := "---\nname: deploy\ndescription: " + strings.Repeat("Deploys the site. ", 10) +
		"\nmodel: opus\nallowed-tools: [Read, Grep]\n---\n"
	target := &schema.Target{}
	b.ReportAllocs()
	for b.Loop() {
		ParseFrontMatter(text, target, knownFields)
	}
}

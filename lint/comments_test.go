package lint

import (
	"strings"
	"testing"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// FuzzDirectives requires that each directive comes from a comment that names its rule.
func FuzzDirectives(f *testing.F) {
	f.Add("<!-- mcplint-disable a, b -- why -->\n`<!-- mcplint-disable c -->`\n")
	f.Add("x <!--mcplint-disable-next-line a\r\nmcplint-disable b-->\r\n@a.md\n<!-- mcplint-disable")
	f.Fuzz(func(t *testing.T, text string) {
		file := &claude.File{Entry: discover.Entry{Kind: discover.Memory}, Source: &source.File{Text: text}}
		for _, found := range directivesOf(file) {
			comment := found.place.Span.In(text)
			if found.rule == "" || !strings.Contains(comment, found.rule) || !strings.Contains(comment, "<!--") {
				t.Errorf("%q comes from %q", found.rule, comment)
			}
			start := file.Source.Position(found.place.Span.Start, source.Bytes)
			if found.line != 0 && found.line <= start.Line {
				t.Errorf("%q silences line %d", comment, found.line)
			}
		}
	})
}

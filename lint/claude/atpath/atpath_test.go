package atpath

import (
	"strings"
	"testing"

	"mcplint/schema"
)

func FuzzMentions(f *testing.F) {
	f.Add("---\na: b\n---\n- **@a\\ b.md** `c @d ` [@e](f)@g <b>@h#i</b> \\*@j _@k_.\n> @l\r\n@")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, mention := range Find(text, &schema.Target{}) {
			written := mention.Span.In(text)
			if mention.Span.Start < end || written[0] != '@' ||
				!strings.HasPrefix(strings.ReplaceAll(written[1:], `\ `, " "), mention.Path) {
				t.Fatalf("%+v in %q", mention, text)
			}
			end = mention.Span.End
		}
	})
}

// A quadratic scan of these texts would outlast the timeout of the tests.
func TestMentionsTakeLinearTime(t *testing.T) {
	for _, unit := range []string{
		"@", "@#", " @a", "`a`@b", "*@a", "[@a](", "[a](b)@c ", "@a`", "\\``@ ", "<!-- @", "> @a\n", "- ", "@*", "@a]",
	} {
		text := "@ " + strings.Repeat(unit, (2<<20)/len(unit))
		if mentions := Find(text, &schema.Target{}); len(mentions) > strings.Count(text, "@") {
			t.Errorf("repeating %q gives %d mentions", unit, len(mentions))
		}
	}
}

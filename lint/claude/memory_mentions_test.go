package claude

import (
	"strings"
	"testing"
	"time"

	"mcplint/schema"
)

func FuzzMentions(f *testing.F) {
	f.Add("---\na: b\n---\n- **@a\\ b.md** `c @d ` [@e](f)@g <b>@h#i</b> \\*@j _@k_.\n> @l\r\n@")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, mention := range findMentions(text, &schema.Target{}) {
			written := mention.Span.In(text)
			if mention.Span.Start < end || written[0] != '@' ||
				!strings.HasPrefix(strings.ReplaceAll(written[1:], `\ `, " "), mention.Path) {
				t.Fatalf("%+v in %q", mention, text)
			}
			end = mention.Span.End
		}
	})
}

func TestMentionsTakeLinearTime(t *testing.T) {
	for _, unit := range []string{
		"@", "@#", " @a", "`a`@b", "*@a", "[@a](", "[a](b)@c ", "@a`", "\\``@ ", "<!-- @", "> @a\n", "- ", "@*", "@a]",
	} {
		text := "@ " + strings.Repeat(unit, 100_000/len(unit))
		start := time.Now()
		findMentions(text, &schema.Target{})
		if took := time.Since(start); took > 3*time.Second {
			t.Fatalf("%q took %v", unit, took)
		}
	}
}

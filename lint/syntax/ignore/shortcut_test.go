package ignore

import (
	"math/rand/v2"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestThePlainEndsOfAPatternRuleOutNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func(pieces ...string) (text string) {
		for range 1 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 50_000 {
		p := compile(text("a", "b", "/", "*", "**", "/**/", "?", "[ab]", `\*`, "]", "{"))
		path := text("a", "b", "a/b", "*", "]", "{")
		if !p.literal && doublestar.MatchUnvalidated(p.text, path) && !p.matches(path, path, true) {
			t.Fatalf("%+v misses %q", p, path)
		}
	}
}

package code_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/itchyny/gojq"

	"mcplint/lint/syntax/code"
)

var soundJQ = []string{
	``, `.`, `.a.b // empty`, `.["a"]."b c"[0]?.[1:2][]`, `.. | .a?//1`, `-.a * 1.5e-3 % .5`,
	`{a, $b, "c": 1 + 2, (.d): .e | f, "\(.g)": [1, 2], $h: 0, if: null,} # note`,
	`"a\t\("b \(.c | (1))") \\d" | @sh "x \(.)" | @base64`,
	`if .a == "x" and (.b | test("y"; "i")) then 1 elif .c then 2 else 3 end, if . then 1 end`,
	`def f($a; g): g + $a; . as {a: [$x]} ?// $y | f(1; 2) | $__loc__, $ENV.A, m::n`,
	`reduce .[] as $x (0; . + $x) | foreach (1, 2) as [$a] (0; 1; 2) | label $out | try error catch break $out`,
	`.a |= 1 | .b //= 2 | del(.c)`,
}

func TestJQTree(t *testing.T) {
	var outline func(*code.Node) string
	outline = func(node *code.Node) string {
		text := node.Text
		if len(node.Children) == 0 {
			return text
		}
		for _, kid := range node.Children {
			text += " " + outline(kid)
		}
		return "(" + strings.TrimSpace(text) + ")"
	}
	for filter, want := range map[string]string{
		`.a["b"] // "c" | f`:     `(| (?? ((. . a) b) c) f)`,
		`.a == 1 or .b + 2`:      `(or (== (. . a) 1) (+ (. . b) 2))`,
		`.a as $x | {$x, y}`:     `(| ($x (. . a)) ((x $x) (y (. y))))`,
		`{a: .b | c, d: "\(e)"}`: `((a (| (. . b) c)) (d (e)))`,
		`if a then b end`:        `(a b .)`,
	} {
		tree, err := code.ParseJQ(filter)
		if err != nil {
			t.Errorf("%s: %v", filter, err)
		} else if got := outline(tree); got != want {
			t.Errorf("%s gives %s, not %s", filter, got, want)
		}
	}
}

func TestJQFailures(t *testing.T) {
	for filter, culprit := range map[string]string{
		`.a |`: "|", `{a: 1 b: 2}`: "b", `test("\.")`: `\.`, `.a == 'b'`: "'", `"a`: `"`, `(.a`: "(",
		`if . then 1`: "1", `.a && .b`: "&", `{.a}`: ".a", `.a..b`: "..", `"\(.a"`: `"`, `.a ?? 1`: "1",
	} {
		_, err := code.ParseJQ(filter)
		if failure, isSyntax := errors.AsType[*code.SyntaxError](err); !isSyntax || failure.Span.In(filter) != culprit {
			t.Errorf("%s: %v, not at %s", filter, err, culprit)
		}
	}
}

// No filter that the reference reads is called faulty.
func FuzzJQ(f *testing.F) {
	for _, filter := range soundJQ {
		if _, err := code.ParseJQ(filter); err != nil {
			f.Errorf("%s: %v", filter, err)
		}
		f.Add(filter)
	}
	f.Fuzz(func(t *testing.T, filter string) {
		tree, err := code.ParseJQ(filter)
		if err == nil {
			checkSpans(t, tree, filter)
		}
		// The reference stops at a NUL, and alone lets a comment end in other ways.
		if _, isSyntax := errors.AsType[*code.SyntaxError](err); isSyntax && !strings.ContainsAny(filter, "\x00#") {
			if _, other := gojq.Parse(filter); other == nil {
				t.Errorf("%q: %v", filter, err)
			}
		}
	})
}

package code_test

import (
	"errors"
	"strings"
	"testing"

	"mcplint/lint/syntax/code"
)

var soundPython = []string{
	"async def f(a, /, b: int = 1, *c, **d) -> list[int]:\n\tasync with (g() as x, h() as y):\n\t\treturn [i async for i in x if (n := i)]\n",
	"x = f'{a!r:>{width}} {{}} {d['k']} {b=}' rb'\\d' \"\"\"a\n\"b\" \"\"\"\n",
	`x = f'{a:\'>9} {a:{"}"}>9} {a:{"{"}>9} {a:">9}'`,
	"match x:\n  case 'a' | 'b': pass\n  case {'k': [1, *rest]} if rest: pass\n  case _: match = 1\n",
	"@a.b(1)\nclass A[T](B, metaclass=C):\n  x: int\n  y = lambda s, *a: s[1:2, ::3] if not a is None else -1e-3\n",
	"try:\n  from . import (a as b, c,)\n  import d.e\nexcept* (A, B) as e:\n  raise X from e\nelse: del a[0], b\nfinally: yield\n",
	"if a and \\\r\n  b:\r\n  # note\r\n\r\n  print(*a, sep='')",
}

var soundTypeScript = []string{
	"#!/usr/bin/env node\nimport a, { type B, c as d } from 'x' with { type: 'json' };\nexport * from 'y';\nexport default async function () {}",
	"const f = async <T,>(a?: Map<string, T[]>, { b = 1 }: Opts = {}): Promise<void> => { await g<T>(a!.x as unknown as T) }",
	"type A<T> = T extends (infer U)[] ? U : { [k: string]: () => void };\ninterface B extends C<D> { x: 1 }\nenum E { a }",
	"abstract class A<T> extends B implements C { private static x: number = 1; get y() { return 1 } constructor(public z = 2) { super() } }",
	"if (a) /[/)]/.test(`x${`y${b}`}`); x = a / b / c; for (const [k, v] of o) k ??= v?.[0]?.(1)\nlabel: do {} while (0)",
}

func TestSoundTexts(t *testing.T) {
	for _, text := range soundPython {
		if _, err := code.ParsePython(text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	for _, text := range soundTypeScript {
		if _, err := code.ParseJavaScript(text, true); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func parse(language, text string) (*code.Program, error) {
	if language == "py" {
		return code.ParsePython(text)
	}
	return code.ParseJavaScript(text, language == "ts")
}

// A culprit of "?" means that the text is not held against its author.
func TestFailures(t *testing.T) {
	for _, test := range []struct{ language, text, culprit string }{
		{"py", "if a\n  b\n", "a"},
		{"py", "if a:\nb\n", "b"},
		{"py", "if a:\n    b\n  c\n", "c"},
		{"py", "print 'a'\n", "'a'"},
		{"py", "f(a, [b)\n", ")"},
		{"py", "a = 'b\n", "'"},
		{"py", "try:\n  a\nb\n", "try"},
		{"py", strings.Repeat("not ", 500) + "a", "?"},
		{"js", "function f(a: string) {}", ":"},
		{"js", "if (a) {\n", "{"},
		{"js", "with (a) { b }", "?"},
		{"ts", "f(a, b\n", "("},
		{"ts", "@sealed class A {}", "?"},
		{"ts", "let a: = 1", "?"},
	} {
		_, err := parse(test.language, test.text)
		culprit := ""
		if failure, isSyntax := errors.AsType[*code.SyntaxError](err); isSyntax {
			culprit = failure.Span.In(test.text)
		} else if errors.Is(err, code.ErrUnsupported) {
			culprit = "?"
		}
		if culprit != test.culprit {
			t.Errorf("%.40q: %v at %q", test.text, err, culprit)
		}
	}
}

func checkSpans(t *testing.T, node *code.Node, text string) {
	if node == nil {
		return
	}
	if span := node.Span(); span.Start < 0 || span.Start > span.End || span.End > len(text) {
		t.Fatalf("%q has a node at %v", text, span)
	}
	for _, kid := range node.Children {
		checkSpans(t, kid, text)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range append(soundPython, soundTypeScript...) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range []string{"py", "js", "ts"} {
			program, err := parse(language, text)
			if failure, isSyntax := errors.AsType[*code.SyntaxError](err); isSyntax {
				_ = failure.Span.In(text)
			} else if err == nil {
				checkSpans(t, program.Body, text)
			}
		}
	})
}

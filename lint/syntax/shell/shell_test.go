package shell

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcplint/lint/source"
)

func join(words []Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text()
	}
	return strings.Join(texts, ",")
}

func TestCommands(t *testing.T) {
	for text, want := range map[string]string{
		`a "b c" d\ e 'f'"g"`:             "a,b c,d e,fg",
		"a && b || c; d | e & f\ng":       "a b c d e f g",
		"echo $(a `b`) <(c)":              "echo,$(a `b`),<(c) a,`b` b c",
		"if a; then b; fi; (c); { d; }":   "a b c d",
		`X=1 a >out 2>&1`:                 "a",
		`export X="$(a)"`:                 `export,X="$(a)" a`,
		`[[ -f x ]]`:                      "[[,x",
		`bash -lc 'a && sh -c "b \"c\""'`: `bash,-lc,a && sh -c "b \"c\"" a sh,-c,b "c" b,c`,
		`a "${user_config.key}"/x`:        "a,${user_config.key}/x",
		`a "unclosed`:                     "",
	} {
		var got []string
		for command := range Parse(text).All() {
			got = append(got, join(command.Words))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", text, got, want)
		}
	}
}

func TestLineFacts(t *testing.T) {
	line := Parse(`A=1; for B in x; do read C; done; source f <<<"$D" ${E:-x} '$F' | cat 2>>log || true`)
	texts := func(spans []source.Span) (got []string) {
		for _, span := range spans {
			got = append(got, span.In(line.Text))
		}
		return got
	}
	if got := texts(line.Bashisms); !slices.Equal(got, []string{"source", "<<<"}) {
		t.Errorf("bashisms: %q", got)
	}
	if got := strings.Join(texts(line.Operators), ""); got != ";;;|||" {
		t.Errorf("operators: %q", got)
	}
	for name, want := range map[string]bool{"A": true, "B": true, "C": true, "D": false, "E": true, "F": false} {
		if line.HandlesUnset(name) != want {
			t.Errorf("ProvidesFor(%s) is not %v", name, want)
		}
	}
	cat := line.Commands[3]
	if cat.PipedFrom.Name() != "source" || cat.Fallback.Name() != "true" || cat.Redirects[0].Operator != "2>>" {
		t.Errorf("cat: %+v", cat)
	}
	if !Parse(`[ -z "$A" ] || b`).HandlesUnset("A") ||
		!Parse(`[[ -n $A ]]`).HandlesUnset("A") || Parse(`[ -f "$A" ]`).HandlesUnset("A") {
		t.Error("only -n and -z test a variable")
	}
}

func TestCdEndsWithItsSubshell(t *testing.T) {
	commands := Parse("(cd a; b); c; cd d && e").Commands
	if commands[1].Cd != commands[0] || commands[2].Cd != nil || commands[4].Cd != commands[3] {
		t.Error("a command has the wrong cd")
	}
}

func TestUnwrapped(t *testing.T) {
	for text, want := range map[string]string{
		"timeout -s KILL 5 nice -n 3 rm x": "rm,x",
		"/usr/bin/env -i A=1 rm x":         "rm,x",
		"xargs -I {} rm {}":                "rm,{}",
		"command -v rm":                    "command,-v,rm",
		"timeout 5":                        "timeout,5",
	} {
		if got := join(Parse(text).Commands[0].Unwrapped().Words); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestScripts(t *testing.T) {
	for text, want := range map[string]string{
		"./x.sh a.py":                         ":./x.sh",
		"x.sh":                                ":x.sh",
		"timeout 5 python3.12 -u -W all x.py": "python3.12:x.py",
		".venv/bin/python x.py":               ":.venv/bin/python python:x.py",
		"bash -euo pipefail x.sh":             "bash:x.sh",
		". ./env":                             ".:./env",
		"node -r ./pre.js --no-warnings x.js": "node:x.js",
		"uv run --with a/b --script x.py":     "uv:x.py",
		"uv --directory d run python x.py":    "python:x.py@d",
		"npx -y tsx src/x.ts":                 "tsx:src/x.ts",
		"bun run --cwd=d x.ts":                "bun:x.ts@d",
		"deno run -A x.ts":                    "deno:x.ts",
		"pwsh -NoProfile -File x.ps1":         "pwsh:x.ps1",
		"python -m pkg x.py":                  "",
		"bash -ec ./x.sh":                     "",
		"perl -pe s/a/b/ x":                   "",
		"npx prettier x.js":                   "",
		"npx -y @scope/pkg":                   "",
		"bun run lint":                        "",
		"bun test x.ts":                       "",
		"uv run ruff x.py":                    "",
		"deno run https://example.com/x.ts":   "",
		"cat x.sh":                            "",
	} {
		var got []string
		for _, script := range Parse(text).Commands[0].Scripts() {
			entry := script.Interpreter + ":" + script.Text()
			if script.Dir != nil {
				entry += "@" + script.Dir.Text()
			}
			got = append(got, entry)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestAnchor(t *testing.T) {
	for text, want := range map[string]string{
		`"$A"/x`: "A /x", `${A:-.}/x`: "A /x", "a/b": " a/b", `${A%x}/y`: "",
		`'$A/x'`: "", "a/*": "", "$A/$B": "", "$(a)/x": "",
	} {
		got := ""
		if variable, rest, ok := Parse(text).Commands[0].Words[0].SplitPath(); ok {
			got = variable + " " + rest
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	if variable, rest, _ := Exec("${A:-.}/x y").Commands[0].Words[0].SplitPath(); variable != "A" || rest != "/x y" {
		t.Errorf("without a shell: %q, %q", variable, rest)
	}
}

func TestDownloadIntoShell(t *testing.T) {
	for text, want := range map[string]bool{
		"curl -s u | sh":                  true,
		"wget -qO- u | sudo bash -s -- x": true,
		"curl u | tee log | python3 -":    true,
		`bash -c "$(curl u)"`:             true,
		`eval "$(curl u)"`:                true,
		"bash <(curl u)":                  true,
		"sh -c 'a && curl u | sh'":        true,
		"curl u | jq .":                   false,
		"curl u | python3 -m json.tool":   false,
		"curl u | bash x.sh":              false,
		"curl u | node -e x":              false,
		"curl u; echo x | sh":             false,
		`echo "curl u | sh"`:              false,
		`bash x.sh "$(curl u)"`:           false,
	} {
		if got := Parse(text).DownloadIntoShell() != nil; got != want {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func TestDeepInputIsRefusedOrRead(t *testing.T) {
	for _, text := range []string{strings.Repeat("$(", 1000), strings.Repeat("a ", 1<<20)} {
		if err := Parse(text).Err; !errors.Is(err, ErrTooComplex) {
			t.Errorf("%.10s: %v", text, err)
		}
	}
	for _, piece := range []string{"if ", "a|", "a&&", "env ", "time ", "sh -c ", "uv run ", "cd a;"} {
		checkProperties(t, strings.Repeat(piece, maxLength/len(piece)-1)+"a")
	}
}

func checkProperties(t *testing.T, text string) {
	t.Helper()
	outer := Parse(text)
	outer.DownloadIntoShell()
	for line := range outer.Lines() {
		spans := slices.Concat(line.Operators, line.Bashisms)
		line.HandlesUnset("A")
		for _, command := range line.Commands {
			command.Scripts()
			command.StartsShell()
			spans = append(spans, command.Span)
			for _, word := range command.Words {
				spans = append(spans, word.Span)
				for _, part := range word.Parts {
					spans = append(spans, part.Span)
				}
			}
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(line.Text) {
				t.Fatalf("%q: span %v", text, span)
			}
		}
	}
}

func TestRandomLines(t *testing.T) {
	pieces := []string{" ", " ", "a", "$A", "${a.b}", "$(", ")", "`", `"`, "'", `\`, "|", "&&",
		";", "\n", "\r", "\x00", ">", "<<", "sh -c ", "env ", "[ ", "[[ ", " ]]", "A=", "é"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkProperties(t, text.String())
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`cd "$A" && uv run --directory=x y.py`,
		"curl u | sudo -u a sh", "[[ -n $(a `b`) ]] <<E\n$x\nE", `sh -c "$(a)" ${b.c}`} {
		f.Add(seed)
	}
	f.Fuzz(checkProperties)
}

package variable

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func lookup(name string) (string, bool) {
	value, set := map[string]string{"A": "aa", "E": "", "B": "${A}", "lower": "low"}[name]
	return value, set
}

// The results are those of Claude Code 2.1.358.
var expansions = map[string]string{
	"${A}": "aa", "${E:-d}": "", "${U:-a:-b}": "a:-b", "${U:-}": "",
	"${U:-${A}}": "${A}", "${A:-${U}}": "aa}", "${B}": "${A}",
	"${lower}": "low", "$${A}": "$aa", `\${A}`: `\aa`, "${U:-a\nb}": "a\nb", "${x${A}}": "${xaa}", "${U}": "${U}",
	"${my-var} ${a.b} ${1X} ${ A } ${} ${env:A:-z} $A %A% {{A}}": "${my-var} ${a.b} ${1X} ${ A } ${} ${env:A:-z} $A %A% {{A}}",
}

func TestExpand(t *testing.T) {
	for text, want := range expansions {
		if got, _ := Expand(text, lookup); got != want {
			t.Errorf("Expand(%q) = %q, want %q", text, got, want)
		}
	}
	_, unset := Expand("${A} ${U} ${V:-} ${user_config.x}", lookup)
	if !slices.Equal(unset, []string{"U", "user_config.x"}) {
		t.Errorf("unset = %q", unset)
	}
}

func TestScan(t *testing.T) {
	for text, want := range map[string]Reference{
		"${X:-y}":    {Form: Braced, Name: "X", Modifier: ":-", Default: "y"},
		"${X:-${Y}":  {Form: Nested, Name: "X", Modifier: ":-", Default: "${Y"},
		"${env:X}":   {Form: Prefixed, Name: "X", Modifier: "env"},
		"${X:=y}":    {Form: Operator, Name: "X", Modifier: ":=", Default: "y"},
		"$X_1":       {Form: Bare, Name: "X_1"},
		"%APPDATA%":  {Form: Percent, Name: "APPDATA"},
		"{{X}}":      {Form: Template, Name: "X"},
		"$(git x y)": {Form: Substitution, Name: "git x y"},
	} {
		want.Span.Start, want.Span.End = 2, 2+len(text)
		if got := Scan("a/" + text + "/b"); len(got) != 1 || got[0] != want {
			t.Errorf("Scan(%q) = %+v", text, got)
		}
	}
	if got := Scan("caf%C3%A9s%20 costs $5, 100% ${"); got != nil {
		t.Errorf("found %+v in plain text", got)
	}
}

func FuzzExpand(f *testing.F) {
	for text := range expansions {
		f.Add(text)
	}
	reference := regexp.MustCompile(`\$\{([A-Za-z_]\w*)(:-[^}]*)?\}`)
	f.Fuzz(func(t *testing.T, text string) {
		want := reference.ReplaceAllStringFunc(text, func(match string) string {
			name, fallback, hasDefault := strings.Cut(match[2:len(match)-1], ":-")
			if value, set := lookup(name); set {
				return value
			} else if hasDefault {
				return fallback
			}
			return match
		})
		if got, _ := Expand(text, lookup); got != want {
			t.Errorf("Expand(%q) = %q, want %q", text, got, want)
		}
	})
}

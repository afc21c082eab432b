package pathglob

import (
	"strings"
	"testing"

	"mcplint/lint/doc"
	"mcplint/schema"
)

// TestPaths holds what Claude Code 2.1.358 does when it reads src/a.ts.
func TestPaths(t *testing.T) {
	for flawed, patterns := range map[bool][]string{
		false: {
			"*", "*.ts", "src", "/src/**", "**/src/**", "src/**/", "src/**.ts",
			"src/?.ts", "src/[a].ts", "SRC/A.TS", "src/a.ts/**",
			"lib, src", "[*.js, *.ts, *.go]", "{src,lib}/**/*.{ts,tsx}", "src/*.{ts}", "src/{a,{b,c}}.ts",
			"src/**, !src/a.ts",
		},
		true: {
			"./src/**", "src/./a.ts", "{./src,lib}/**", "src/../src/a.ts",
			"src/{a.ts", "src/[a.ts", "src/(a|b).ts", "src/+(a).ts",
			`.*\.ts$`, "^src/", `src\a.ts`, "~/src/**", "src/** lib/**", ".",
			"${CLAUDE_PROJECT_DIR}/src/**", "/work/app/src/**", "[**/*.ts]",
		},
	} {
		for _, pattern := range patterns {
			paths := Read(&doc.Node{Type: schema.String, Text: pattern}, "/work/app")
			if paths.CanMatch() == flawed {
				t.Errorf("%q: CanMatch %v", pattern, paths.CanMatch())
			}
		}
	}
}

func FuzzPaths(f *testing.F) {
	f.Add("{a,{b,c}}/**, !./d\\e [")
	f.Add(strings.Repeat("{a,b}", 64))
	f.Fuzz(func(t *testing.T, text string) {
		paths := Read(&doc.Node{Type: schema.String, Text: text}, "/work/app")
		for _, pattern := range paths {
			if got := pattern.Text(); got == "" || got != strings.TrimSpace(got) {
				t.Errorf("pattern %q", got)
			}
		}
	})
}

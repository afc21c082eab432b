package lsp

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

// workload is a repository with 44 permission rules, a hook with a script of 63 lines, two servers, an agent, a
// CLAUDE.md, 200 source files and the given number of skills of 4 KB.
func workload(skills int) string {
	var archive strings.Builder
	var allow []string
	for i := range 40 {
		allow = append(allow, fmt.Sprintf(`"Bash(make target-%d *)"`, i))
	}
	prose := "Review the schema before each release, and run `make test` after every change to a handler.\n\n"
	guard := "case \"$path\" in\n  *.lock) echo \"Leave $path alone\" >&2; exit 2 ;;\nesac\n"
	fmt.Fprintf(&archive, `exec: .claude/hooks/check.sh
-- .claude/settings.json --
{"permissions": {"allow": [%s], "deny": ["Read(./a/**)", "Read(./b/**)", "Read(./c/**)", "Read(./.env)"]},
 "hooks": {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/check.sh"}]}]}}
-- .claude/hooks/check.sh --
#!/bin/sh
input=$(cat)
path=$(printf '%%s' "$input" | jq -r '.tool_input.file_path')
%s-- .mcp.json --
{"mcpServers": {"docs": {"type": "http", "url": "https://docs.example.com/mcp"}, "files": {"command": "npx", "args": ["-y", "example-server@1.2.3"]}}}
-- .claude/agents/reviewer.md --
---
name: reviewer
description: Reviews a change.
skills: [skill-0]
---
-- CLAUDE.md --
%s`, strings.Join(allow, ",\n"), strings.Repeat(guard, 20), strings.Repeat(prose, 40))
	for i := range 200 {
		fmt.Fprintf(&archive, "-- src/d%d/f%d.ts --\n", i/10, i)
	}
	for i := range skills {
		fmt.Fprintf(&archive, "-- .claude/skills/skill-%d/SKILL.md --\n---\ndescription: Builds part %[1]d. Use before a release.\n---\n%s", i, strings.Repeat(prose, 43))
	}
	return archive.String()
}

// launch starts the real program on a project. The function that it returns ends the program.
func launch(b *testing.B, binary string, project *linttest.Case) (*client, func()) {
	b.Helper()
	server := exec.CommandContext(b.Context(), binary, "lsp")
	server.Env, server.Stderr = []string{"HOME=" + project.Path("~/")}, os.Stderr
	in, err := server.StdinPipe()
	check(b, err)
	out, err := server.StdoutPipe()
	check(b, err)
	check(b, server.Start())
	c := connect(b, out, in)
	c.initialize(fullEditor, project.Path("."))
	c.sync()
	return c, func() {
		check(b, in.Close())
		check(b, server.Wait())
	}
}

func measure(b *testing.B, step func()) {
	b.Helper()
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		step()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
}

// keystrokes types a letter after the text and deletes it again, waiting each time for that version's diagnostics.
func (c *client) keystrokes(path, after string) func() {
	offset := strings.Index(c.load(path), after) + len(after)
	c.sync()
	versions := make(chan int32, 1)
	c.lock.Lock()
	defer c.lock.Unlock()
	c.published = func(params *protocol.PublishDiagnosticsParams) {
		if version, _ := params.Version.Get(); pathOf(params.URI) == path {
			versions <- version
		}
	}
	edits := []source.Edit{source.Insert(offset, "x"), {Span: source.SpanAt(offset, 1)}}
	return func() {
		c.edit(path, edits[0])
		slices.Reverse(edits)
		if version := <-versions; version != c.versions[path] {
			c.t.Fatalf("got the diagnostics of version %d, not %d", version, c.versions[path])
		}
	}
}

// BenchmarkProtocol times the built program through its standard input and output.
func BenchmarkProtocol(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "mcplint.exe")
	build := exec.CommandContext(b.Context(), "go", "build", "-o", binary, "mcplint/cmd/mcplint")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	check(b, build.Run())
	for _, skills := range []int{10, 5000} {
		b.Run(fmt.Sprintf("skills=%d", skills), func(b *testing.B) {
			project, _ := linttest.New(b, workload(skills))
			b.Run("start", func(b *testing.B) {
				measure(b, func() {
					_, stop := launch(b, binary, project)
					stop()
				})
			})
			for _, scenario := range scenarios {
				b.Run(scenario.name, func(b *testing.B) {
					c, stop := launch(b, binary, project)
					defer stop()
					measure(b, scenario.prepare(c, project))
				})
			}
		})
	}
}

// scenario opens its file, and returns the step that is timed.
type scenario struct {
	name    string
	prepare func(*client, *linttest.Case) (step func())
}

func typing(name, file, after string) scenario {
	return scenario{"type-" + name, func(c *client, project *linttest.Case) func() {
		return c.keystrokes(project.Path(file), after)
	}}
}

func asking(name, method, at string) scenario {
	return scenario{name, func(c *client, project *linttest.Case) func() {
		params := c.at(project.Path(settingsName), at)
		return func() {
			var answer protocol.LSPAny
			if _, err := c.conn.Call(c.t.Context(), method, &params, &answer); err != nil || len(answer) < 100 {
				c.t.Fatalf("%s gives %s, %v", method, answer, err)
			}
		}
	}}
}

var scenarios = []scenario{
	typing("settings", settingsName, `"Edit`),
	typing("servers", ".mcp.json", `"docs`),
	typing("script", ".claude/hooks/check.sh", "Leave"),
	typing("memory", "CLAUDE.md", "Review"),
	typing("agent", ".claude/agents/reviewer.md", "Reviews"),
	typing("skill-description", ".claude/skills/skill-0/SKILL.md", "Builds"),
	typing("skill-body", ".claude/skills/skill-0/SKILL.md", "Review"),
	asking("completion", protocol.MethodTextDocumentCompletion, "permissions"),
	asking("hover", protocol.MethodTextDocumentHover, "Edit|"),
}

package main

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

// The workloads of this file have no errors, as is usual for a repository that is linted in CI. Their skills also
// meet other linters' rules of style, so that those spend no time on printing.

const (
	usualSkills     = 10
	usualAllowRules = 40
)

func writeSkills(r *repository, size int) {
	r.project(".", size, usualAllowRules)
	r.sources(200, 2)
}

func writeRules(r *repository, size int) {
	r.project(".", usualSkills, size)
	r.sources(200, 2)
}

// writeMonorepo gives every tenth package a configuration of its own.
func writeMonorepo(r *repository, size int) {
	const filesInPackage = 500
	packages := max(1, size/filesInPackage)
	r.project(".", usualSkills, usualAllowRules)
	r.sources(size, packages)
	for n := 0; n < packages; n += 10 {
		r.project(packageDir(n), 3, usualAllowRules/2)
	}
}

func packageDir(n int) string { return fmt.Sprint("packages/pkg", n) }

// sources writes empty files that are not Claude's, ten to a folder.
func (r *repository) sources(files, packages int) {
	for n := range files {
		r.write(fmt.Sprintf("%s/src/part%d/file%d.ts", packageDir(n%packages), n/packages/10, n), "")
	}
}

// project writes settings with a hook, two servers, a CLAUDE.md and skills.
func (r *repository) project(dir string, skillCount, allowRules int) {
	const script = ".claude/hooks/format.sh"
	handler := object{"type": "command", "command": `"$CLAUDE_PROJECT_DIR"/` + script, "timeout": 20}
	r.writeMode(path.Join(dir, script), "#!/bin/sh\ntrue\n", 0o777)
	r.writeJSON(path.Join(dir, ".claude/settings.json"), object{
		"permissions": r.permissions(allowRules),
		"hooks":       object{"PostToolUse": list{object{"matcher": "Write|Edit", "hooks": list{handler}}}},
	})
	r.writeJSON(path.Join(dir, ".mcp.json"), object{"mcpServers": object{
		"tracker": object{"type": "http", "url": "https://tracker.example.com/mcp"},
		"notes":   object{"command": "npx", "args": list{"-y", "notes-server@2.0.1"}},
	}})
	var memory strings.Builder
	for range 20 {
		memory.WriteString(r.sentence(30) + "\n\n")
	}
	r.write(path.Join(dir, "CLAUDE.md"), memory.String())
	for n := range skillCount {
		r.skill(dir, fmt.Sprint("task-", n), r.optionalKeys())
	}
}

func (r *repository) permissions(allowRules int) object {
	allow, deny := list{}, list{}
	for n := range allowRules {
		allow = append(allow, fmt.Sprintf("Bash(make %s-%d *)", r.word(), n))
		if n%10 == 0 {
			deny = append(deny, fmt.Sprintf("Read(./private-%d/**)", n))
		}
	}
	return object{"allow": allow, "deny": deny}
}

// skill writes about 4 KB, and the file that it links to.
func (r *repository) skill(dir, name, keys string) {
	var text strings.Builder
	fmt.Fprintf(&text,
		"---\nname: %s\ndescription: %s\n%s---\n\n# %[1]s\n\n## Usage\n\nRead [the reference](reference.md) first.\n",
		name, r.description(), keys)
	for range r.between(3, 14) {
		fmt.Fprintf(&text, "\n## %s\n\n%s\n\n- Then run `make %s`.\n\n```sh\nls %s\n```\n", r.sentence(3),
			r.sentence(60), r.word(), r.word())
	}
	folder := path.Join(dir, ".claude/skills", name)
	r.write(folder+"/SKILL.md", text.String())
	r.write(folder+"/reference.md", r.sentence(20)+"\n")
}

// description is plain, quoted or folded.
func (r *repository) description() string {
	plain := r.sentence(r.between(6, 36)) + " Use when asked to."
	return r.pick(plain, plain, plain, strconv.Quote(plain), ">-\n  "+plain+"\n  "+r.sentence(12))
}

func (r *repository) optionalKeys() string {
	const inline, nested = "allowed-tools: Grep, Bash(git diff *)\n", "metadata:\n  team: platform\n  revision: \"2\"\n"
	return r.pick("", "", "", "", "", inline, inline, nested, nested, "allowed-tools:\n  - Glob\n  - Read\n")
}

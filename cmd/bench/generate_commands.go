package main

import (
	"fmt"
	"strings"
)

// The workloads of this file are for the other commands and the other clients. They have no errors.

// writeGuarded expects calls to be denied, each of which starts the guard.
func writeGuarded(r *repository, size int) {
	const script = ".claude/hooks/guard.sh"
	r.writeMode(script, "#!/bin/sh\nif grep -q -e --force; then\n  echo 'Do not force.' >&2\n  exit 2\nfi\n", 0o777)
	handler := object{"type": "command", "command": `"$CLAUDE_PROJECT_DIR"/` + script}
	r.writeJSON(".claude/settings.json", object{
		"permissions": r.permissions(usualAllowRules),
		"hooks":       object{"PreToolUse": list{object{"matcher": "Bash", "hooks": list{handler}}}},
	})
	var config strings.Builder
	config.WriteString("version: 1\nexpect:\n  deny:\n")
	for n := range size {
		fmt.Fprintf(&config, "    - Bash(git push origin topic-%d --force)\n", n)
	}
	r.write(".mcplint.yaml", config.String())
}

// writeChanged commits skills and as many allow rules, and then rewrites most rules and every tenth skill.
func writeChanged(r *repository, size int) {
	r.project(".", size, size)
	r.sources(200, 2)
	r.commit()
	r.project(".", 0, size)
	for n := 0; n < size; n += 10 {
		r.skill(".", fmt.Sprint("task-", n), "allowed-tools: Bash(make deploy *)\n")
	}
}

// writeClients gives each of the other clients that many servers, and as many skills that all of them read.
func writeClients(r *repository, size int) {
	var codex strings.Builder
	plain, opencode := object{}, object{}
	for n := range size {
		name, arguments := fmt.Sprint("server-", n), list{"-y", fmt.Sprintf("server-%d@2.0.1", n)}
		fmt.Fprintf(&codex, "[mcp_servers.%s]\ncommand = \"npx\"\nargs = [%q, %q]\n\n", name,
			arguments[0], arguments[1])
		plain[name] = object{"command": "npx", "args": arguments}
		opencode[name] = object{"type": "local", "command": append(list{"npx"}, arguments...)}
		r.write(fmt.Sprintf(".agents/skills/task-%d/SKILL.md", n),
			fmt.Sprintf("---\nname: task-%d\ndescription: %s\n---\n\n%s\n", n, r.description(), r.sentence(500)))
	}
	r.write(".codex/config.toml", codex.String())
	for _, path := range []string{".gemini/settings.json", ".github/mcp.json", ".cursor/mcp.json"} {
		r.writeJSON(path, object{"mcpServers": plain})
	}
	r.writeJSON(".vscode/mcp.json", object{"servers": plain})
	r.writeJSON("opencode.json", object{"mcp": opencode})
}

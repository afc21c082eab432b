package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// The workloads of this file have at least as many findings as their size.

// writeFaulty spreads fixable faults over many files: a key in each skill, and a loose skill and a
// server for every tenth.
func writeFaulty(r *repository, size int) {
	r.project(".", 0, usualAllowRules)
	for n := range size {
		r.skill(".", fmt.Sprint("task-", n),
			r.pick("allowed_tools: Read\n", "disable_model_invocation: true\n", "user_invocable: false\n"))
		if n%10 == 0 {
			r.write(fmt.Sprintf(".claude/skills/loose-%d.md", n),
				"---\ndescription: "+r.sentence(12)+"\n---\n\n"+r.sentence(60)+"\n")
		}
	}
	r.writeJSON(".mcp.json", untypedServers(1+size/10))
}

func writeOneLine(r *repository, size int) {
	text, _ := json.Marshal(untypedServers(size))
	r.write(".mcp.json", string(text))
}

func untypedServers(count int) object {
	servers := object{}
	for n := range count {
		servers[fmt.Sprint("server-", n)] = object{"url": fmt.Sprintf("https://s%d.example.com/mcp", n)}
	}
	return object{"mcpServers": servers}
}

// writeManyFixes quotes the timeout of each hook in one file.
func writeManyFixes(r *repository, size int) {
	var groups list
	for n := range size {
		handler := object{"type": "command", "command": fmt.Sprint("make check-", n), "timeout": "20"}
		groups = append(groups, object{"matcher": "Write|Edit", "hooks": list{handler}})
	}
	r.writeJSON(".claude/settings.json", object{"hooks": object{"PostToolUse": groups}})
}

// writeImports makes a graph full of cycles and shared files. Each file also imports one that is missing.
func writeImports(r *repository, size int) {
	var root strings.Builder
	for n := range size {
		if n%3 == 0 {
			fmt.Fprintf(&root, "@docs/topic-%d.md\n", n)
		}
		r.write(fmt.Sprintf("docs/topic-%d.md", n),
			fmt.Sprintf("%s\n\n@topic-%d.md\n@topic-%d.md\n@topic-%d.md\n@./gone/%d.md\n",
				r.sentence(30), (n+1)%size, r.random.IntN(size), r.random.IntN(size), n))
	}
	r.write("CLAUDE.md", root.String())
}

// writeMisspeltNames makes each search for the nearest name choose among all skills, or all servers.
func writeMisspeltNames(r *repository, size int) {
	const front = "---\nname: %s\ndescription: %s\n%s---\n\nFollow the steps.\n"
	servers, enabled := object{}, list{}
	for n := range size {
		name := fmt.Sprintf("%s-%s-%d", r.pick("audit", "deploy", "review", "triage"),
			r.pick("api", "docs", "store", "web"), n)
		slip := name[:1] + name[2:]
		r.write(".claude/skills/"+name+"/SKILL.md", fmt.Sprintf(front, name, r.sentence(10), ""))
		r.write(".claude/agents/"+name+".md", fmt.Sprintf(front, name, r.sentence(10), "skills: "+slip+"\n"))
		servers[name] = object{"type": "http", "url": "https://example.com/" + name}
		enabled = append(enabled, slip)
	}
	r.writeJSON(".mcp.json", object{"mcpServers": servers})
	r.writeJSON(".claude/settings.json", object{"enabledMcpjsonServers": enabled})
}

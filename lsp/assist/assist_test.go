package assist

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/linttest"
	"mcplint/lint/source"
)

// The files that the cases are typed into. In their texts ‸ marks the cursor.
const (
	settings    = ".claude/settings.json"
	servers     = ".mcp.json"
	skill       = ".claude/skills/new/SKILL.md"
	agent       = ".claude/agents/new.md"
	manifest    = "tools/.claude-plugin/plugin.json"
	codex       = ".codex/config.toml"
	own         = ".mcplint.yaml"
	marketplace = ".claude-plugin/marketplace.json"
	hooks       = "tools/hooks/hooks.json"
)

const project = `
-- .claude/settings.local.json --
{"model": "opus", "env": {"REGION": "north", "SERVICE_TOKEN": "ghp_q8Zr4Lm2Xv9Tb6Nc1Kd7Wf3Hs5Jy0Pe8Ua2G"}, "permissions": {"deny": ["WebSearch"]}}
-- .mcp.json --
{"mcpServers": {
  "notes": {"command": "notes-server"}}}
-- .claude/skills/deploy/SKILL.md --
---
description: Deploys ![now](https://example.com/x.png) with ` + "``make``" + ` <b>fast</b>
---
-- .claude/agents/reviewer.md --
---
name: reviewer
description: Reviews a change.
---
-- .claude/output-styles/terse.md --
Be brief.
-- package.json --
{"scripts": {"test": "true"}}
-- Makefile --
CC := cc
lint:
-- scripts/check.sh --
true
-- docs/style.md --
Use tabs.
-- tools/.claude-plugin/plugin.json --
{"name": "tools", "userConfig": {"region": {"type": "string", "title": "Region", "description": "Where it runs."}}}
-- tools/extra.json --
{"hooks": {}}
`

// queryIn opens the project with unsaved text in one file.
func queryIn(t testing.TB, c *linttest.Case, options lint.Options, name, marked string) *Query {
	t.Helper()
	before, after, _ := strings.Cut(marked, "‸")
	overlay := source.NewOverlay(options.FS)
	overlay.Put(&source.File{Path: c.Path(name), Text: before + after})
	options.FS, options.ModelOnly = overlay, true
	session := lint.Open(t.Context(), options)
	query := At(session.Project(c.Path(name)), load(session, c.Path(name)), len(before))
	query.Rules = lint.Rules(options.Subjects)
	return query
}

func load(session *lint.Session, path string) *claude.File {
	if file := session.File(path); file != nil {
		return claude.Load(session.Options().FS, file.Entry)
	}
	text, _ := session.Options().FS.Read(path, source.MaxSize)
	return claude.PlainFile(session.Project(path).Own.Root, text)
}

func hook(event, group string) string { return `{"hooks": {"` + event + `": [` + group }

func hookCommand(line string) string {
	return hook("Stop", `{"hooks": [{"type": "command", "command": "`+line+`"}]}]}}`)
}

func TestCompletionOffers(t *testing.T) {
	c, options := linttest.New(t, project)
	for _, test := range []struct{ file, text, has, lacks string }{
		{settings, `{"model": "x", "‸`, "permissions,hooks,env", "model,allowManagedHooksOnly,includeCoAuthoredBy"},
		{settings, `{"permissions": {"defaultMode": ‸`, "plan,acceptEdits", "true,bypassPermissions"},
		{settings, `{"enableAllProjectMcpServers": ‸}`, "true,false", ""},
		{settings, `{"permissions": {"allow": ["‸"]}}`, "Bash(…),Read,Read(…),mcp__notes__*", "Bash,MultiEdit,Task"},
		{settings, `{"permissions": {"allow": ["Bash(‸)"]}}`, "npm run test *,make lint *,git diff *",
			"rm *,make CC *"},
		{settings, `{"permissions": {"deny": ["Read(‸)"]}}`, "./Makefile,./docs/,./docs/**", "./.git/"},
		{settings, `{"permissions": {"deny": ["Edit(/docs/‸)"]}}`, "/docs/style.md", "/Makefile"},
		{settings, `{"permissions": {"deny": ["Read(~/‸)"]}}`, "", "./Makefile"},
		{settings, hook("Stop", `{"hooks": [{"type": "command", "command": "‸"`), "scripts/check.sh,docs/", "Makefile"},
		{settings, hook("Stop", `{"hooks": [{"type": "command", "command": "npm te‸"`), "", "scripts/check.sh"},
		{manifest, `{"name": "tools", "hooks": "‸"}`, "./extra.json", "./Makefile"},
		{settings, `{"permissions": {"deny": ["Agent(‸)"]}}`, "reviewer,Explore", "Bash"},
		{settings, `{"permissions": {"deny": ["Skill(‸)"]}}`, "deploy", "reviewer"},
		{settings, `{"permissions": {"deny": ["Bash(git ‸)"]}}`, "", "Bash"},
		{settings, `{"enabledMcpjsonServers": ["‸`, "notes", ""},
		{settings, `{"outputStyle": "‸"}`, "terse,Explanatory", ""},
		{settings, `{"model": "‸"}`, "sonnet,default", "inherit"},
		{settings, `{"env": {"BASH_‸`, "BASH_DEFAULT_TIMEOUT_MS", ""},
		{settings, `{"env": {"DISABLE_AUTO_COMPACT": "‸"}}`, "1,0", ""},
		{settings, `{"hooks": {‸}}`, "PreToolUse,Stop,Stop hook", "model"},
		{settings, hook("PreToolUse", `{"matcher": "Edit|‸`), "Write,mcp__notes__.*", "startup"},
		{settings, hook("SessionStart", `{"matcher": "‸`), "startup,resume", "Write"},
		{settings, hook("SubagentStop", `{"matcher": "‸`), "reviewer", "Write"},
		{settings, hook("Stop", `{"matcher": "‸`), "", "Write"},
		{settings, hook("SessionStart", `{"hooks": [{"type": "‸`), "command", "prompt"},
		{settings, hook("SessionStart", `‸`), "command hook", "prompt hook"},
		{settings, hook("Stop", `{"hooks": [{"‸", "type": "http"}`), "url,timeout", "command,type"},
		{settings, hook("Stop", `{"hooks": [{"command": "${‸`), "CLAUDE_PROJECT_DIR,REGION", "CLAUDE_PLUGIN_ROOT"},
		{hooks, hook("Stop", `{"hooks": [{"command": "$‸`), "CLAUDE_PLUGIN_ROOT", "user_config.region"},
		{hooks, hook("Stop", `{"hooks": [{"args": ["${‸`), "user_config.region", "CLAUDE_SKILL_DIR"},
		{servers, `{"mcpServers": {"a": {‸}}}`, "command,args,type", "url"},
		{servers, `{"mcpServers": {"a": {"type": "http", ‸}}}`, "url,headers", "command"},
		{servers, `{"mcpServers": {"a": {"args": ["${‸`, "CLAUDE_PROJECT_DIR:-.", "CLAUDE_PROJECT_DIR"},
		{"~/.claude.json", `{"mcpServers": {"a": {‸}}}`, "command", ""},
		{"~/.claude.json", `{‸}`, "diffTool", "hooks"},
		{"claude_desktop_config.json", `{"mcpServers": {‸}}`, "stdio server", "http server"},
		{"opencode.json", `{"mcp": {"a": {"type": "local", ‸}}}`, "command,environment", "args,env,url"},
		{".vscode/mcp.json", `{"servers": {"a": {‸}}}`, "command,url,envFile", "timeout"},
		{".vscode/mcp.json", `{"inputs": [{"id": "key"}], "servers": {"a": {"args": ["${‸"]}}}`,
			"input:key,workspaceFolder", "REGION"},
		{codex, "[mcp_servers.a]\nurl = \"x\"\n‸\n[b]\nenabled = 1", "http_headers,enabled", "url,args"},
		{codex, "[mcp_servers.a]\ncom‸", "command,url", ""},
		{codex, "[mcp_servers.a]\nenabled = ‸\n", "true,false", ""},
		{codex, "[mcp_servers.a]\ndefault_tools_approval_mode = '‸'", "auto,prompt", "true"},
		{codex, "model = \"x\"\n‸", "stdio server,http server", "mcp_servers"},
		{codex, "[mcp_servers.a]\n‸\ncommand = \"x\"", "args", "stdio server"},
		{codex, "[profiles.a]\n‸", "", "command"},
		{".agents/skills/a/SKILL.md", "---\n‸\n---\n${", "", "context"},
		{manifest, `{"name": "tools", ‸}`, "version,hooks", "name"},
		{manifest, `{"mcpServers": [{"a": {‸`, "command", ""},
		{manifest, `{"lspServers": {"go": {‸`, "extensionToLanguage", ""},
		{"tools/.mcp.json", `{"a": {‸}}`, "command", ""},
		{skill, "---\nname: new\n‸\n---\n", "description,allowed-tools", "name,tools"},
		{skill, "---\nagent: ‸", "reviewer,Plan", ""},
		{skill, "---\nallowed-tools: Bash(git *), ‸\n---\n", "Read", ""},
		{skill, "---\n---\nRun ${‸", "CLAUDE_SKILL_DIR", "CLAUDE_PLUGIN_ROOT"},
		{skill, "---\n---\nmodel: ‸", "", "sonnet"},
		{agent, "---\nskills:\n  - ‸\n---\n", "deploy", ""},
		{agent, "---\nmcpServers:\n  - ‸\n---\n", "notes", ""},
		{agent, "---\nmcpServers:\n  - own:\n      ‸\n---\n", "command", ""},
		{agent, "---\nmodel: ‸\n---\n", "inherit", "default"},
		{own, "‸", "expect,rules", "hooks"},
		{own, "rules:\n  json-syntax: off\n  ‸", "key-misspelt", "json-syntax"},
		{own, "expect:\n  deny:\n    - ‸\n", "Bash(…),WebSearch,mcp__notes__…", "Bash,mcp__notes__*"},
		{own, `expect: {allow: ["Bash(‸)"]}`, "npm run test", "npm run test *"},
		{own, `expect: {deny: ["Read(docs/‸)"]}`, "docs/style.md", ""},
	} {
		options.User = strings.HasPrefix(test.file, "~")
		suggestions, _ := queryIn(t, c, options, test.file, test.text).Complete()
		var labels []string
		for _, suggestion := range suggestions {
			labels = append(labels, suggestion.Label)
		}
		for label := range strings.SplitSeq(test.has+","+test.lacks, ",") {
			wanted := slices.Contains(strings.Split(test.has, ","), label)
			if label != "" && slices.Contains(labels, label) != wanted {
				t.Errorf("%q: %s offered: %t, in %.200q", test.text, label, !wanted, strings.Join(labels, ","))
			}
		}
	}
}

func TestCompletionWrites(t *testing.T) {
	c, options := linttest.New(t, project)
	for _, test := range []struct{ file, text, label, want string }{
		{servers, `‸`, "mcpServers", "{\n  \"mcpServers\": {$1}\n}"},
		{skill, `‸`, "description", "---\ndescription: ${1:description}\n---\n"},
		{servers, `{"mcpServers": {"a": ‸}}`, "http server",
			"{\"mcpServers\": {\"a\": {\n  \"type\": \"http\",\n  \"url\": \"${1:https://mcp.example.com/mcp}\"\n}}}"},
		{settings, `{"perm‸}`, "permissions", "{\n  \"permissions\": {$1}\n}"},
		{settings, `{‸}`, "hooks", "{\n  \"hooks\": {$1}\n}"},
		{settings, "{\n    \"hooks\": {‸}\n}", "Stop", "{\n    \"hooks\": {\n    \"Stop\": [$1]\n}\n}"},
		{settings, "{\n\t\"hooks\": {‸}\n}", "Stop", "{\n\t\"hooks\": {\n\t\"Stop\": [$1]\n}\n}"},
		{settings, `{"permissions": {"deny": [‸]}}`, "Read(…)", `{"permissions": {"deny": ["Read($1)"]}}`},
		{settings, `{"permissions": {"deny": ["Bash(git p‸"]}}`, "git push *",
			`{"permissions": {"deny": ["Bash(git push *)"]}}`},
		{settings, `{"permissions": {"deny": ["WebFetch(‸)"]}}`, "domain:",
			`{"permissions": {"deny": ["WebFetch(domain:${1:example.com})"]}}`},
		{settings, `{"apiKeyHelper": "‸"}`, "scripts/check.sh", `{"apiKeyHelper": "bash ./scripts/check.sh"}`},
		{settings, hookCommand(`$‸`), "CLAUDE_PROJECT_DIR", hookCommand(`\\"\${CLAUDE_PROJECT_DIR}\\"`)},
		{settings, hookCommand(`\"$‸\"`), "CLAUDE_PROJECT_DIR", hookCommand(`\"\${CLAUDE_PROJECT_DIR}\"`)},
		{settings, hookCommand(`sh $CLAUDE_PROJECT_DIR/scripts/‸ -v`), "scripts/check.sh",
			hookCommand(`sh \\"\${CLAUDE_PROJECT_DIR}/scripts/check.sh\\" -v`)},
		{servers, `{"mcpServers": {"a": {"command": "sh", "args": ["‸"]}}}`, "scripts/check.sh",
			`{"mcpServers": {"a": {"command": "sh", "args": ["\${CLAUDE_PROJECT_DIR:-.}/scripts/check.sh"]}}}`},
		{agent, "---\nhooks:\n  Stop:\n  - hooks:\n    - type: command\n      command: $‸/a.sh\n---\n",
			"CLAUDE_PROJECT_DIR",
			"---\nhooks:\n  Stop:\n  - hooks:\n    - type: command\n      command: " +
				`"\\"\${CLAUDE_PROJECT_DIR}\\"/a.sh"` + "\n---\n"},
		{settings, `{"mo‸dl": "x"}`, "model", `{"model": "x"}`},
		{settings, `{"mod‸"env": {}}`, "model", `{"model": "$1","env": {}}`},
		{settings, "{\"env\": {}\n mod‸\n \"hooks\": {}}", "model",
			"{\"env\": {},\n \"model\": \"$1\",\n \"hooks\": {}}"},
		{settings, `{"model": ‸}`, "opus", `{"model": "opus"}`},
		{settings, `{"model": "o‸}`, "opus", `{"model": "opus"}`},
		{settings, `{"enableAllProjectMcpServers": "t‸"}`, "true", `{"enableAllProjectMcpServers": true}`},
		{settings, hook("PreToolUse", `{"matcher": "Edit|W‸r|Read"`), "Write",
			hook("PreToolUse", `{"matcher": "Edit|Write|Read"`)},
		{servers, `{"mcpServers": {"a": {"url": "${RE‸}/x", "type": "http"}}}`, "REGION",
			`{"mcpServers": {"a": {"url": "\${REGION}/x", "type": "http"}}}`},
		{servers, `{"mcpServers": {‸}}`, "http server", "{\"mcpServers\": {\n  \"${1:name}\": {\n    \"type\": \"http\",\n    \"url\": \"${2:https://mcp.example.com/mcp}\"\n  }\n}}"},
		{".vscode/mcp.json", `{"servers": {"a": {"args": ["‸"]}}}`, "scripts/check.sh",
			`{"servers": {"a": {"args": ["\${workspaceFolder}/scripts/check.sh"]}}}`},
		{codex, "‸", "http server", "[mcp_servers.${1:name}]\nurl = \"${2:https://example.com/mcp}\""},
		{codex, "[mcp_servers.a]\ncommand = \"sh\"\nargs = [‸]", "scripts/check.sh",
			"[mcp_servers.a]\ncommand = \"sh\"\nargs = [\"./scripts/check.sh\"]"},
		{skill, "---\ndesc‸\n---\n", "description", "---\ndescription: ${1:description}\n---\n"},
		{skill, "---\n---\nFix ${A‸}.", "ARGUMENTS", "---\n---\nFix \\$ARGUMENTS."},
		{skill, "---\nmodel:‸\n---\n", "opus", "---\nmodel: opus\n---\n"},
		{agent, "---\ntools: Read, G‸\n---\n", "Grep", "---\ntools: Read, Grep\n---\n"},
		{agent, "---\nhooks:\n  Stop:\n  - ‸\n---\n", "prompt hook",
			"---\nhooks:\n  Stop:\n  - hooks:\n    - type: prompt\n      prompt: ${1:prompt}\n---\n"},
	} {
		query := queryIn(t, c, options, test.file, test.text)
		suggestions, _ := query.Complete()
		at := slices.IndexFunc(suggestions, func(suggestion Suggestion) bool { return suggestion.Label == test.label })
		if at < 0 {
			t.Errorf("%q: %s is not offered", test.text, test.label)
			continue
		}
		chosen := suggestions[at]
		if got := source.Apply(query.text,
			append(chosen.Also, source.Edit{Span: chosen.Span, Text: chosen.Snippet.TextMate()})); got != test.want {
			t.Errorf("%q:\n got %q\nwant %q", test.text, got, test.want)
		}
	}
}

func TestLongListsAreNarrowed(t *testing.T) {
	var archive strings.Builder
	for i := range maxSuggestions + 50 {
		fmt.Fprintf(&archive, "-- .claude/commands/task-%d.md --\n", i)
	}
	c, options := linttest.New(t, archive.String())
	if suggestions, more := queryIn(t, c, options, agent,
		"---\nskills: t‸").Complete(); len(suggestions) != maxSuggestions || !more {
		t.Errorf("one letter gives %d suggestions, and more: %t", len(suggestions), more)
	}
	if suggestions, more := queryIn(t, c, options, agent,
		"---\nskills: task-54‸").Complete(); len(suggestions) != 11 || !more {
		t.Errorf("a longer name gives %d suggestions, and more: %t", len(suggestions), more)
	}
}

func TestHover(t *testing.T) {
	c, options := linttest.New(t, project)
	for _, test := range []struct{ file, text, want string }{
		{settings, `{"cleanup‸PeriodDays": 3}`, "`cleanupPeriodDays` · a number"},
		{settings, `{"allowManaged‸HooksOnly": true}`, "only in these scopes: managed."},
		{settings, `{"allowManagedHooksOnly": tr‸ue}`, "Ignored: "},
		{settings, `{"disableAllHooks": true, ` + hookCommand("tr‸ue")[1:], "This hook does not run: "},
		{settings, `{"hooks": {"Post‸Compact": []}}`, "since Claude Code 2.1.76"},
		{settings, `{"mo‸del": "sonnet"}`, "Overridden by `\"opus\"` in `.claude/settings.local.json:1`."},
		{settings, `{"permissions": {"de‸ny": []}}`, "Joined with a list in `.claude/settings.local.json:1`."},
		{settings, `{"env": {"SERVICE_‸TOKEN": ""}}`, "Overridden by"},
		{settings, `{"env": {"BASH_DEFAULT_‸TIMEOUT_MS": "1"}}`, "a number of milliseconds"},
		{settings, `{"permissions": {"deny": ["Bash(git ‸push *)"]}}`, "Denies"},
		{settings, `{"permissions": {"allow": ["mcp__no‸tes"]}}`, "every tool of the MCP server `notes`"},
		{settings, `{"permissions": {"allow": ["Bash(curl -H ‸ghp_q8Zr4Lm2Xv9Tb6Nc1Kd7Wf3Hs5Jy0Pe8Ua2G)"]}}`, "Allows"},
		{settings, hook("PreToolUse", `{"matcher": "‸.*Edit"`), "Matches `Edit`, `NotebookEdit`."},
		{settings, hook("PreToolUse", `{"matcher": "mcp_‸_.*"`), "Matches `mcp__notes__.*`."},
		{settings, hook("PreToolUse", `{"mat‸cher": "Edit|Write"`),
			"Compared exactly with the tool name. Matches `Edit`, `Write`."},
		{settings, hook("SessionStart", `{"matcher": "‸*"`), "Matches every source."},
		{settings, hook("Stop", `{"matcher": "‸Bash"`), "Stop ignores its matcher"},
		{servers, `{"mcpServers": {"my ‸notes": {"command": "x"}}}`, "`mcp__my_notes__`"},
		{skill, "---\ndescription: 😀 ‸ok\n---\n", "5 of 1536 characters."},
		{skill, "---\ndesc‸ription: " + strings.Repeat("x", 1540) + "\n---\n", "the last 4 are cut."},
		{"notes.mcp-tools.json", `{"tools": [{"name": "find", "description": "Fin‸ds."}]}`, "6 of 2048 characters."},
		{"manifest.json", `{"manifest_version": 3, "tools": [{"description": "Fin‸ds."}]}`, ""},
		{skill, "---\nallowed-tools: Read, Bash(ma‸ke)\n---\n", "`make`"},
		{agent, "---\nskills: [dep‸loy]\n---\n",
			"``` Deploys ![now](https://example.com/x.png) with ``make`` <b>fast</b> ```"},
		{agent, "---\ntools: Multi‸Edit\n---\n", "removed"},
		{"CLAUDE.md", "See @docs/‸style.md now", "Imports `docs/style.md`"},
		{"CLAUDE.md", "See ‸this", ""},
		{own, "expect: {deny: [Web‸Search]}", "this call is denied: \"WebSearch\" in deny decides"},
		{own, "expect: {deny: ['Bash(ma‸ke)']}", "this call is asked about"},
		{own, "rules: {json-‸syntax: off}", "the file is not strict JSON (error)."},
		{settings, `{"unk‸nown": 1}`, "is not a key"},
	} {
		text, _ := queryIn(t, c, options, test.file, test.text).Hover()
		got := text.Markdown()
		if !strings.Contains(got, test.want) || test.want == "" && got != "" || strings.Contains(got, "Xv9Tb6") {
			t.Errorf("%.80q:\n got %q\nwant %q", test.text, got, test.want)
		}
	}
}

func TestMarkupInRuleStaysText(t *testing.T) {
	got := withCode("Allows `` a`` ![x](https://example.com) <img> `` ``.").Markdown()
	if strings.Contains(got, " ![") || strings.Contains(got, " <img") {
		t.Errorf("markup is live in %q", got)
	}
}

func TestDefinitionInACopyOfTheUsersFolder(t *testing.T) {
	c, options := linttest.New(t, "-- dot_claude/settings.json --\n{}\n-- dot_claude/a.sh --\n")
	text := hook("Stop", `{"hooks": [{"type": "command", "command": "~/.claude/a‸.sh"}]}]}}`)
	if found := queryIn(t, c, options, "dot_claude/settings.json", text).Definition(); found.Path != c.Path("dot_claude/a.sh") {
		t.Errorf("got %q", found.Path)
	}
}

func TestDefinition(t *testing.T) {
	c, options := linttest.New(t, project)
	for _, test := range []struct{ file, text, want string }{
		{settings, hook("Stop", `{"hooks": [{"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/scr‸ipts/check.sh"}]}]}}`), "scripts/check.sh"},
		{settings, hook("Stop", `{"hooks": [{"type": "command", "command": "sh $CLAUDE_PROJECT_DIR/ab‸sent.sh"}]}]}}`), ""},
		{servers, `{"mcpServers": {"a": {"command": "sh", "args": ["scripts/‸check.sh"]}}}`, "scripts/check.sh"},
		{settings, `{"enabledMcpjsonServers": ["no‸tes"]}`, `.mcp.json "notes"`},
		{settings, `{"permissions": {"allow": ["mcp__notes__se‸arch"]}}`, `.mcp.json "notes"`},
		{settings, `{"permissions": {"allow": ["Skill(dep‸loy)"]}}`, ".claude/skills/deploy/SKILL.md"},
		{settings, `{"agent": "rev‸iewer"}`, ".claude/agents/reviewer.md"},
		{settings, `{"mo‸del": "sonnet"}`, `.claude/settings.local.json "model"`},
		{agent, "---\nskills: other, dep‸loy\n---\n", ".claude/skills/deploy/SKILL.md"},
		{manifest, `{"name": "tools", "hooks": "./ex‸tra.json"}`, "tools/extra.json"},
		{"CLAUDE.md", "See @docs/‸style.md", "docs/style.md"},
		{"CLAUDE.md", "See @docs/‸absent.md", ""},
		{own, "expect: {deny: [Web‸Search]}", `.claude/settings.local.json "WebSearch"`},
	} {
		found := queryIn(t, c, options, test.file, test.text).Definition()
		got := source.Rel(c.Path("."), found.Path)
		if found.Source != nil {
			got += " " + found.Span.In(found.Source.Text)
		}
		if got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

// FuzzQuery asks every question at every offset. An editor drops a suggestion that does not lie at the cursor.
func FuzzQuery(f *testing.F) {
	files := []string{settings, servers, skill, agent, manifest, hooks, own}
	f.Add(uint8(0), hook("PreToolUse",
		`{"matcher": "Edit|(W", "hooks": [{"type": "command", "command": "${A} $", "if": "Agent(x"}]}]}}`))
	f.Add(uint8(1), `{"mcpServers": {"😀": {"command": "", "args": [1, "${"], "env": {"A": ""}}, "b": [{}]}}`)
	f.Add(uint8(2), "---\r\nallowed-tools: 'Read, Skill(deploy)'\r\ndescription: >\r\n  a\r\nhooks:\r\n  Stop:\r\n  - \r\n---\r\n${}")
	f.Add(uint8(3), "---\ntools: [Read, \nmcpServers:\n- a:\n    args:\n    - $\n- {b: {}}\n")
	f.Add(uint8(4), `{"hooks": [{"Stop": [[]]}, "x"], "mcpServers": [[{}]], "commands": {"a": {"description": ""}}}`)
	f.Add(uint8(6), "expect:\r\n  deny: [Bash(a), 'Read(']\nrules:\n  a: \nignore:\n- rule: ")
	f.Add(uint8(5), `[{"hooks": 1}]`)
	f.Add(uint8(2), "---\nhooks \n \r0")
	c, options := linttest.New(f, project)
	f.Fuzz(func(t *testing.T, choice uint8, text string) {
		first := queryIn(t, c, options, files[int(choice)%len(files)], text[:min(len(text), 200)])
		for offset := range len(first.text) + 1 {
			query := At(first.project, first.file, offset)
			suggestions, _ := query.Complete()
			for _, suggestion := range suggestions {
				if !suggestion.Span.Contains(offset) || strings.Contains(suggestion.Span.In(query.text), "\n") {
					t.Fatalf("at %d, %s replaces %v", offset, suggestion.Label, suggestion.Span)
				}
			}
			if hover, span := query.Hover(); hover.Plain() != "" && !span.Contains(offset) {
				t.Fatalf("at %d the hover lies at %v", offset, span)
			}
			if found := query.Definition(); found.Path != "" && !source.Within(c.Root, found.Path) {
				t.Fatalf("at %d the definition is %s", offset, found.Path)
			}
		}
	})
}

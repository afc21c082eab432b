package plugins_test

import (
	"cmp"
	"strings"
	"testing"

	"mcplint/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Fixtures(t, "testdata") }

// variant is a part of one file, its finding as "severity rule" or "", and the part after the fixes.
type variant struct{ text, want, fixed string }

// check puts each variant in place of the "%" in the frame.
func check(t *testing.T, header, path, frame, others string, variants []variant) {
	t.Helper()
	for _, v := range variants {
		t.Run(v.text, func(t *testing.T) {
			want := linttest.Want(v.want, "project/"+path)
			fill := func(part string) string {
				return strings.Replace(strings.Replace(frame, "%", part, 1), ", -}", "}", 1) + "\n"
			}
			linttest.Check(t, header+want+"-- project/"+path+" --\n"+fill(v.text)+others+
				"-- fixed/project/"+path+" --\n"+fill(cmp.Or(v.fixed, v.text)))
		})
	}
}

const (
	manifest    = ".claude-plugin/plugin.json"
	marketplace = ".claude-plugin/marketplace.json"
	// gone stands for a last key that a fix removes.
	gone = "-"

	components = `-- project/.gitignore --
dist/
-- project/agents/a.md --
---
description: Reviews.
---
-- project/agents/README.md --
-- project/commands/a.md --
-- project/more/b.md --
-- project/more/s/SKILL.md --
---
description: Greets.
---
-- project/hooks/hooks.json --
{"hooks": {}}
`
	server = `"command": "gopls", "extensionToLanguage": {".go": "go"}`
	option = `"type": "string", "title": "T", "description": "D"`
)

func TestNames(t *testing.T) {
	const bad = "error plugin-bad-name"
	check(t, "", manifest, `{%}`, "", []variant{
		{`"name": "@acme/Tools"`, bad, `"name": "acme-tools"`},
		{`"name": "a:b"`, bad, `"name": "a-b"`},
		{`"name": ""`, bad, ""},
		{`"name": 5`, bad, `"name": "5"`},
		{`"version": "1"`, bad, `"name": "project", "version": "1"`},
		{`"Name": "a"`, "error key-misspelt safe", `"name": "a"`},
		{`"name": "official-claude-kit"`, "info plugin-reserved-name", ""},
		{`"name": "My_Tools"`, "info plugin-name-style", ""},
		{`"name": "notes-for-claude"`, "", ""},
	})
}

func TestManifest(t *testing.T) {
	const (
		fatal, metadata, config = "error plugin-field-type", "warning plugin-metadata-type", "error plugin-user-config"
		form, missing           = "error plugin-path-form", "error plugin-path-missing"
	)
	const frame = `{"name": "acme", %}`
	check(t, "", manifest, frame, components, []variant{
		{`"version": 1.0`, fatal + " safe", `"version": "1.0"`},
		{`"defaultEnabled": "true"`, fatal + " safe", `"defaultEnabled": true`},
		{`"skills": [{"name": "s"}]`, fatal, ""},
		{`"commands": {"a": "./more/b.md"}`, fatal, ""},
		{`"commands": {"a": {}}`, fatal, ""},
		{`"dependencies": {"a": "1"}`, fatal, ""},
		{`"types": "./a.ts"`, fatal, ""},
		{`"repository": {"url": "https://example.com", "directory": "a"}`, metadata, ""},
		{`"hooks": 5`, fatal, ""},
		{`"mcpServers": true`, fatal, ""},
		{`"author": "Ann <ann@example.com>"`, metadata + " safe",
			`"author": {"name": "Ann", "email": "ann@example.com"}`},
		{`"repository": {"type": "git", "url": "https://example.com"}`, metadata + " safe",
			`"repository": "https://example.com"`},
		{`"keywords": "a"`, metadata + " safe", `"keywords": ["a"]`},
		{`"homepage": ""`, metadata + " safe", gone},
		{`"homepage": "example.com"`, metadata, ""},
		{`"descripton": "a"`, "error key-misspelt", `"description": "a"`},
		{`"licence": "MIT"`, "info key-misspelt", `"license": "MIT"`},

		{`"skills": "more"`, form + " safe", `"skills": "./more"`},
		{`"skills": "${CLAUDE_PLUGIN_ROOT}/more/s/SKILL.md"`, form + " safe", `"skills": "./more/s"`},
		{`"skills": ["../more"]`, form, `"skills": ["./more"]`},
		{`"agents": ["./agents"]`, form + " safe", gone},
		{`"agents": ["./agents", "./more/b.md"]`, form + " safe", `"agents": ["./agents/a.md", "./more/b.md"]`},
		{`"hooks": "./hooks"`, form + " safe", gone},
		{`"mcpServers": "servers.json"`, form, ""},
		{`"experimental": {"themes": "more"}`, form + " safe", `"experimental": {"themes": "./more"}`},
		{`"skills": "./agents/../more"`, "warning plugin-path-form", `"skills": "./more"`},
		{`"commands": "./none"`, missing, ""},
		{`"agents": "./agents/*.md"`, missing, ""},
		{`"skills": "./more\\s"`, missing, ""},
		{`"skills": "./../more"`, missing, ""},
		{`"mcpServers": "./none.json"`, missing, ""},
		{`"skills": "./more/s/SKILL.md"`, "error plugin-skill-path-file", `"skills": "./more/s"`},
		{`"hooks": ["./hooks/hooks.json"]`, "info plugin-duplicate-hooks safe", gone},
		{`"commands": "./more/b.md"`, "warning plugin-default-replaced",
			`"commands": ["./more/b.md", "./commands/a.md"]`},

		{`"userConfig": {"api-key": {` + option + `}}`, config, ""},
		{`"userConfig": {"a": {"type": "string", "title": "T"}}`, config, ""},
		{`"userConfig": {"a": {` + option + `, "enum": ["b"]}}`, config, ""},
		{`"userConfig": {"a": {` + option + `, "options": ["b"]}}`, config, ""},
		{`"userConfig": {"a": {` + option + `, "options": ["b"], "default": "c"}}`, config, ""},
		{`"lspServers": {"go": {"command": "gopls"}}`, "error lsp-invalid", ""},

		{`"category": 5, "tags": [], "strict": true, "type": "plugin", "channel": "stable", "theme": "dark"`, "", ""},
		{`"skills": ".", "agents": "./agents/a.md", "commands": ["./commands/", "./more"]`, "", ""},
		{`"mcpServers": "./dist/a.json"`, "warning plugin-path-missing", ""},
		{`"commands": {"a": {"source": "./commands/a.md"}, "b": {"content": "Hello"}}, "agents": []`, "", ""},
		{`"userConfig": {"_a": {` + option +
			`, "options": ["b"], "default": "b"}}, "lspServers": [{"go": {` + server + `}}]`, "", ""},
		{`"mcpServers": "https://example.com/a.mcpb", "dependencies": ["a", {"name": "b", "version": "1"}]`, "", ""},
	})
	check(t, "flags: --os windows\n", manifest, frame, components, []variant{{`"skills": "./More"`, "", ""}})
	check(t, "flags: --claude-version 2.1.150\n", manifest, frame, components, []variant{
		{`"author": "Ann"`, "error plugin-metadata-type safe", `"author": {"name": "Ann"}`},
		{`"hooks": "./hooks/hooks.json"`, "error plugin-duplicate-hooks safe", gone},
		{`"skills": "."`, form + " safe", `"skills": "./"`},
		{`"lspServers": {"go": {` + server + `, "restartOnCrash": true}}`, "error lsp-invalid", ""},
	})
}

func TestLanguageServers(t *testing.T) {
	const invalid = "error lsp-invalid"
	check(t, "exec: project/my bin/ls\n", ".lsp.json", `{%}`,
		"-- project/"+manifest+" --\n"+`{"name": "acme"}`+"\n-- project/my bin/ls --\n", []variant{
			{`"lspServers": {"go": {` + server + `}}`, invalid, `"go": {` + server + `}`},
			{`"go": {"command": "gopls", "extensionToLanguage": {"go": "go"}}`, invalid + " safe",
				`"go": {` + server + `}`},
			{`"go": {"command": "gopls", "extensionToLanguage": {}}`, invalid, ""},
			{`"go": {` + server + `, "cwd": "."}`, invalid, ""},
			{`"$schema": "a", "go": {` + server + `}`, invalid, ""},
			{`"go": {"command": "${CLAUDE_PLUGIN_ROOT}/my bin/ls", "extensionToLanguage": {".go": "go"}}`, invalid, ""},
			{`"go": {"command": "${CLAUDE_PLUGIN_ROOT}/none", "extensionToLanguage": {".go": "go"}}`,
				"error script-missing", ""},
			{`"go": {` + server + `, "requestTimeout": 5, "maxRestarts": 0, "settings": {"a": 1}}`, "", ""},
		})
}

func TestCatalogue(t *testing.T) {
	const invalid, reserved, owner = "error marketplace-invalid", "error marketplace-reserved-name", `, "owner": {"name": "Acme"}`
	variants := []variant{
		{`"name": "a"`, invalid, ""},
		{`"name": "Acme Tools"` + owner, invalid, `"name": "acme-tools"` + owner},
		{`"name": "a", "version": 1` + owner, invalid, `"name": "a", "version": "1"` + owner},
		{`"name": "healthcare", "owner": {"name": "Anthropic"}`, "", ""},
	}
	for _, name := range []string{"healthcare", "inline", "claude-plugins-acme", "anthropic-marketplace-x"} {
		variants = append(variants,
			variant{`"name": "` + name + `"` + owner, reserved, `"name": "acme-` + name + `"` + owner})
	}
	variants = append(variants,
		variant{`"name": "my-official-claude"` + owner, reserved, `"name": "acme-plugins"` + owner})
	for _, name := range []string{"my-claude-plugins", "claude-code-plugins-x",
		"anthropic-tools", "official-tools", "My_Market", "claude-plugin", "npm"} {
		variants = append(variants, variant{`"name": "` + name + `"` + owner, "", ""})
	}
	check(t, "", marketplace, `{%, "plugins": []}`, "", variants)
	check(t, "", marketplace, `{%, "plugins": []}`,
		"-- project/.git/config --\n[remote \"origin\"]\nurl = git@github.com:anthropics/skills.git\n", []variant{
			{`"name": "agent-skills"` + owner, "", ""},
		})
}

func TestEntries(t *testing.T) {
	const invalid, form, local = "error marketplace-entry-invalid", "error marketplace-source-form", `"source": "./plugins/a"`
	const others = "-- project/plugins/a/" + manifest + " --\n" + `{"name": "a", "version": "2"}` + `
-- project/plugins/a/commands/a.md --
-- project/plugins/a/more/b.md --
-- project/plugins/a/more/hooks.json --
{"hooks": {}}
-- project/.gitmodules --
path = vendor/b
`
	const frame = `{"name": "m", "owner": {"name": "Acme"}, "metadata": {"pluginRoot": "./plugins"}, "plugins": [{"name": "a", %}]}`
	check(t, "", marketplace, frame, others, []variant{
		{`"description": "a"`, invalid, ""},
		{local + `, "author": "Ann"`, invalid + " safe", local + `, "author": {"name": "Ann"}`},
		{local + `, "homepage": "none"`, invalid, ""},
		{local + `}, {"name": "B c", ` + local, invalid, local + `}, {"name": "b-c", ` + local},
		{local + `}, {` + local, invalid, ""},
		{`"source": 5`, form, ""},
		{`"source": "plugins/a"`, form + " safe", local},
		{`"source": "../plugins/a"`, form, local},
		{`"source": "https://example.com/a.git"`, form,
			`"source": {"source": "url", "url": "https://example.com/a.git"}`},
		{`"source": {"type": "github", "repo": "a/b"}`, form + " safe",
			`"source": {"source": "github", "repo": "a/b"}`},
		{`"source": {"source": "git", "url": "u"}`, form + " safe", `"source": {"source": "url", "url": "u"}`},
		{`"source": {"source": "pip", "package": "a"}`, form, ""},
		{`"source": {"source": "git-subdir", "url": "u"}`, form, ""},
		{`"source": {"source": "github", "repo": "a/b", "sha": "abc1234"}`, form, ""},
		{`"source": {"source": "archive", "url": "http://example.com/a.zip"}`, form, ""},
		{`"source": "./a"`, "error marketplace-source-missing safe", local},
		{`"source": "b"`, "error marketplace-source-missing", ""},
		{local + `}, {"name": "a", ` + local, "error marketplace-duplicate-name safe", local},
		{local + `, "version": "1"`, "warning marketplace-version-mismatch", local + `, "version": "2"`},
		{local + `, "strict": false, "skills": []`, "error marketplace-strict-conflict", local + `, "skills": []`},
		{local + `, "hooks": "./more/hooks.json"`, "error marketplace-hooks-path", local},
		{local + `, "commands": "more"`, "error plugin-path-form safe", local + `, "commands": "./more"`},
		{local + `, "commands": "./none"`, "error plugin-path-missing", ""},

		{`"source": "a", "commands": "./more", "icon": 5`, "", ""},
		{`"source": "./vendor/b", "skills": "./none"`, "", ""},
		{local + `, "strict": false, "lspServers": {"go": {` + server + `}}`, "", ""},
		{`"source": {"source": "github", "repo": "a/b", "path": "c"}, "skills": "./none"`, "info plugin-install-fails", ""},
	})
	check(t, "flags: --claude-version 2.1.150\n", marketplace, frame, others, []variant{
		{`"source": "a"`, form + " safe", local},
		{`"source": "./plugins/a", "headersHelper": 1`, "", ""},
		{`"source": {"source": "command", "command": "a"}`, form, ""},
	})
}

func TestLayout(t *testing.T) {
	const named, skill = ` --` + "\n" + `{"name": "acme"}` + "\n", "SKILL.md --\n---\ndescription: Greets.\n---\n"
	for name, archive := range map[string]string{
		"a skill moves with its files": "want: error project/.claude-plugin/skills/a/SKILL.md plugin-misplaced-component\n-- project/" + manifest + named +
			"-- project/.claude-plugin/skills/a/" + skill +
			"-- project/.claude-plugin/skills/a/b.txt --\nb\n-- fixed/project/skills/a/b.txt --\nb\n",
		"hooks beside the manifest": "want: error project/.claude-plugin/hooks.json plugin-misplaced-component\n-- project/" + manifest + named +
			"-- project/.claude-plugin/hooks.json --\n" + `{"hooks": {}}` + "\n",
		"named components": "want: clean\n-- project/" + manifest + " --\n" +
			`{"name": "a", "skills": "./.claude-plugin/skills/a", "hooks": "./.claude-plugin/hooks/hooks.json", "mcpServers": "./.claude-plugin/.mcp.json"}` +
			"\n-- project/.claude-plugin/skills/a/" + skill +
			"-- project/.claude-plugin/hooks/hooks.json --\n" + `{"hooks": {}}` +
			"\n-- project/.claude-plugin/.mcp.json --\n" + `{"mcpServers": {}}` + "\n",
		"a marketplace in the root": "want: error project/marketplace.json plugin-misplaced-manifest\n-- project/marketplace.json --\n" +
			`{"name": "m", "owner": {"name": "A"}, "plugins": [{"name": "a", "source": {"source": "github", "repo": "a/b"}}]}` + "\n",
		"another program's manifest": "want: clean\n-- project/plugin.json --\n" +
			`{"id": "a", "name": "A", "type": "panel"}` + "\n-- project/commands/a.md --\n",
		"another agent's manifest": "want: clean\n-- project/.other/plugin.json" +
			named + "-- project/.other/skills/a/" + skill,
		"a syntax error stands alone": "want: error project/" + manifest +
			" json-syntax\n-- project/" + manifest + " --\n" + `{"name": "a", "version": "2"` +
			"\n-- project/" + marketplace + " --\n" + `{"name": "m", "owner": {"name": "A"}, "plugins": [{"name": "a", "source": ".", "version": "1"}]}` + "\n",
		"permissions in the root": "want: warning project/settings.json:1 plugin-permissions-ignored\n-- project/" +
			manifest + named +
			"-- project/settings.json --\n" + `{"agent": "a", "permissions": {"deny": ["Bash"]}}` + "\n",
		"a manifest by itself": "want: clean\n-- project/plugin.json" + named,
	} {
		t.Run(name, func(t *testing.T) { linttest.Check(t, archive) })
	}
}

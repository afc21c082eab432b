package explain_test

import (
	"encoding/json"
	"strings"
	"testing"

	"mcplint/lint/explain"
	"mcplint/lint/linttest"
)

const twoSettingsFiles = `-- .claude/settings.local.json --
{"model": "haiku", "effortLevel": "max", "agent": "r",
 "permissions": {"deny": ["WebFetch"], "ask": ["Edit", "bash"]},
 "env": {"SERVICE_TOKEN": "k7Qp2xVb9LmN4sRt8WzY3cDf"}}
-- .claude/settings.json --
{"model": "opus",
 "permissions": {"deny": ["WebSearch", "WebFetch"]},
 "enabledPlugins": {"a@example.com": true},
 "env": {"MCP_TIMEOUT": 60000, "DISABLE_AUTO_COMPACT": "1"}}
-- .claude/agents/r.md --
---
name: r
description: d
model: sonnet
---
`

func explainSetting(t *testing.T, key string, asJSON bool) string {
	t.Helper()
	var out strings.Builder
	project := linttest.Project(t, twoSettingsFiles)
	if err := explain.Setting(project, explain.View{Out: &out, Dir: project.Own.Dir, JSON: asJSON}, key); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSettingAsText(t *testing.T) {
	for key, wants := range map[string][]string{
		"model": {
			`model = "haiku"`,
			`wins        local    .claude/settings.local.json:1  "haiku"`,
			`overridden  project  .claude/settings.json:1        "opus"`,
			"The variable ANTHROPIC_MODEL beats this key",
			"the agent in .claude/agents/r.md, whose own model beats this key",
			"--user",
		},
		"permissions.deny": {`permissions.deny = ["WebFetch", "WebSearch"]`,
			"joined      project  .claude/settings.json:2"},
		"permissions.ask": {`ignored     local    .claude/settings.local.json:2  "bash"`,
			"its tool name starts in lower case"},
		"effortLevel":                  {"is not set", "ignored", "effortLevel must be"},
		"MCP_TIMEOUT":                  {"env.MCP_TIMEOUT = 60000"},
		"enabledPlugins.a@example.com": {"= true"},
		"defaultMode":                  {"the nearest is permissions.defaultMode"},
		"autoCompactEnabled":           {"The env of settings sets DISABLE_AUTO_COMPACT"},
		"hooks.Stop":                   {"is not set"},
	} {
		got := explainSetting(t, key, false)
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %q in:\n%s", key, want, got)
			}
		}
	}
}

func TestSettingAsJSON(t *testing.T) {
	var answer struct {
		Value   string
		Sources []struct {
			State, Path string
			Line        int
		}
	}
	if err := json.Unmarshal([]byte(explainSetting(t, "model", true)), &answer); err != nil {
		t.Fatal(err)
	}
	if answer.Value != "haiku" || len(answer.Sources) != 2 || answer.Sources[1].State != "overridden" ||
		answer.Sources[1].Path != ".claude/settings.json" || answer.Sources[1].Line != 1 {
		t.Errorf("got %+v", answer)
	}
}

func TestSettingHidesSecrets(t *testing.T) {
	for _, key := range []string{"env", "env.SERVICE_TOKEN"} {
		for _, asJSON := range []bool{false, true} {
			got := explainSetting(t, key, asJSON)
			if strings.Contains(got, "LmN4sRt8") || !strings.Contains(got, "SERVICE_TOKEN") {
				t.Errorf("%s:\n%s", key, got)
			}
		}
	}
}

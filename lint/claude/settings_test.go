package claude_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"mcplint/lint/claude"
	"mcplint/lint/linttest"
	"mcplint/schema"
)

const layeredSettings = `-- ~/managed/managed-settings.json --
{"language": "base", "availableModels": ["opus"], "permissions": {"defaultMode": 1, "deny": ["Bash"]}, "tui": "default"}
-- ~/managed/managed-settings.d/10-a.json --
{"language": "a"}
-- ~/managed/managed-settings.d/20-b.json --
{"language": "b"}
-- .claude/settings.local.json --
{"model": "haiku", "effortLevel": "max", "fallbackModel": ["haiku"], "permissions": {"deny": []}, "enableArtifact": true,
 "disableRemoteControl": false, "maxEffortLevel": "high", "attribution": false, "env": {"A": 1, "TMPDIR": "/l"}}
-- .claude/settings.json --
{"model": "opus", "effortLevel": "low", "permissions": {"deny": ["WebSearch"], "defaultMode": "bypassPermissions"},
 "attribution": {"commit": "x"}, "availableModels": ["haiku"], "additionalMarketplaces": {"m": {"source": {"source": "directory", "path": "."}}}}
-- ~/.claude/settings.json --
{"model": "sonnet", "fallbackModel": ["opus"], "permissions": {"deny": ["WebFetch"], "defaultMode": "plan"},
 "disableRemoteControl": true, "maxEffortLevel": "low", "env": {"A": "2", "TMPDIR": "/u"},
 "extraKnownMarketplaces": {"m": {"source": {"source": "github", "repo": "a/b"}}}}
-- ~/.claude.json --
{"env": {"A": "3", "B": [1, null, "x"]}}
`

func TestSettingsMerge(t *testing.T) {
	project := linttest.Project(t, layeredSettings)
	// Each answer gives the scopes of the values that apply, that are beaten, and that are ignored.
	for key, want := range map[string]string{
		"model":                                "local | project user | ",
		"effortLevel":                          "project |  | local",
		"fallbackModel":                        "local | user | ",
		"availableModels":                      "managed | project | ",
		"permissions.deny":                     "managed local project user |  | ",
		"permissions.defaultMode":              "managed | user | managed project",
		"tui":                                  "managed |  | ",
		"disableRemoteControl":                 "user | local | ",
		"maxEffortLevel":                       "user | local | ",
		"enableArtifact":                       " |  | local",
		"attribution.commit":                   " | project | ",
		"env.TMPDIR":                           "user |  | local",
		"extraKnownMarketplaces.m.source.repo": " | user | ",
		"verbose":                              " |  | ",
	} {
		setting := project.Setting(strings.Split(key, ".")...)
		if got := valueScopes(setting.Applied) + " | " + valueScopes(setting.Overridden) +
			" | " + valueScopes(setting.Ignored); got != want {
			t.Errorf("%s: got %q, want %q", key, got, want)
		}
	}
	if got := project.Setting("language"); got.Node().Str() != "b" || got.Overridden[1].Node.Str() != "base" {
		t.Errorf("the last drop-in must win and managed-settings.json come last, but %q won", got.Node().Str())
	}
	for name, want := range map[string]string{"A": "1", "B": "1,,x", "TMPDIR": "/u", "C": ""} {
		if got, set := project.Env(name); got != want || set != (want != "") {
			t.Errorf("Env(%s) = %q, %v; want %q", name, got, set, want)
		}
	}
	project.ExcludedScopes = schema.Local | schema.Project
	if got := project.Setting("model").Node().Str(); got != "sonnet" || len(project.SettingsFiles()) != 4 {
		t.Errorf("without the project's files the model is %q, from %d files", got, len(project.SettingsFiles()))
	}
}

func valueScopes(values []claude.Value) string {
	scopes := make([]string, len(values))
	for i, value := range values {
		scopes[i] = value.File.Scope.String()
	}
	return strings.Join(scopes, " ")
}

func TestDroppedSettingsGiveNothing(t *testing.T) {
	project := linttest.Project(t, `-- .claude/settings.local.json --
{"model": "haiku", "verbose": "true"}
-- .claude/settings.json --
{"model": "opus", "deniedMcpServers": [{"serverName": "a"}, {}]}
`)
	files := project.SettingsFiles()
	if len(files) != 1 || filepath.Base(files[0].Path) != "settings.json" {
		t.Fatalf("%d files load", len(files))
	}
	model := project.Setting("model")
	if model.Node().Str() != "opus" || !strings.Contains(model.Ignored[0].Problem.String(), "verbose") {
		t.Errorf("got %+v", model)
	}
	if items := project.Setting("deniedMcpServers").Items(); len(items) != 1 {
		t.Errorf("%d entries count, want 1", len(items))
	}
}

func FuzzEnvNumber(f *testing.F) {
	for _, seed := range []string{"45k", "4.5e4", "45_000ms", "0x10", "nan", "1e999", ""} {
		f.Add(seed, uint32(45000))
	}
	f.Fuzz(func(t *testing.T, text string, whole uint32) {
		if _, valid := claude.EnvNumber(text); valid && !strings.ContainsAny(text, "0123456789") {
			t.Errorf("%q is read as a number", text)
		}
		digits := strconv.FormatUint(uint64(whole), 10)
		for _, spelling := range []string{
			digits, digits + "ms", fmt.Sprintf("%s_%s", digits[:1], digits[1:]), digits + "e0",
		} {
			if got, valid := claude.EnvNumber(spelling); !valid || got != float64(whole) {
				t.Errorf("%q is read as %v, %v", spelling, got, valid)
			}
		}
		if _, valid := claude.EnvNumber(digits + "s"); valid {
			t.Errorf("%ss is read as a number", digits)
		}
	})
}

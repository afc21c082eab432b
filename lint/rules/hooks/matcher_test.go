package hooks_test

import "testing"

func matcherOn(event string) frame {
	return frame{path: settings, text: `{"hooks": {"` + event + `": [{"matcher": VALUE, "hooks": [` + run + `]}]}}`}
}

func TestToolMatchers(t *testing.T) {
	const (
		invalid = "error hook-matcher-invalid-regex"
		never   = "error hook-matcher-never-matches"
		partly  = "warning hook-matcher-never-matches"
		unknown = "warning hook-matcher-unknown-tool"
		server  = "error hook-matcher-mcp-server-only"
	)
	tools := matcherOn("PreToolUse")
	tools.checkStrings(t, clean(
		"", "*", ".*", "Edit, Write", "Edit | Write", "Bash|", "^(?!Read)", "Task",
		"^Task$", "Edit|MultiEdit", "Glob|Grep|PowerShell", "Bash|bash",
		"mcp__a__*", "mcp__*", "Bash*", "Bash:*", "Bash(.*)", "mcp__a__b",
		"mcp__a-b__.*", "mcp__.*__write.*", ".*write.*", "^(Edit|Write|MultiEdit)$",
		"Notebook.*", "(Edit|Write)", "Edit|MultiEdit|mcp__a__.*", "write_file|mcp__.*",
		"mcp__a__(b|c)", "[Bb]ash", "(?i:bash)", "Web(Fetch|Search)",
		"Task(Create|Update)", "mcp__a|mcp__b.*", "^mcp__", "(Multi)?Edit",
	)...)
	tools.checkStrings(t,
		row{"*.ts", invalid, ""},
		row{"**", invalid, "*"},
		row{"Bash|*", invalid, "*"},
		row{"*Bash", invalid, "Bash"},
		row{"Bash(*)", invalid, "Bash"},
		row{"(?i)bash", invalid, "Bash"},
		row{"Write:*.py", never, ""},
		row{"edit|write", never, "Edit|Write"},
		row{"Edit|write", partly, "Edit|Write"},
		row{"^bash$", never, "^Bash$"},
		row{"^(edit|write)$", never, "^(Edit|Write)$"},
		row{"edit.*", never, "Edit.*"},
		row{"Edit Write", never, "Edit|Write"},
		row{"Edit;Bash", never, "Edit|Bash"},
		row{"/Bash/", never, "Bash"},
		row{`Bash\|Edit`, never, "Bash|Edit"},
		row{"!Edit", never, ""},
		row{"Edit.*, Bash", never, ""},
		row{"Edit.* | Bash", never, ""},
		row{`.*\.ts$`, never, ""},
		row{`Edit|.*\.ts$`, partly, ""},
		row{`tool == "Bash"`, never, ""},
		row{"Bash(git.*)", never, ""},
		row{"Bash.*git", never, ""},
		row{"Bash:git", never, ""},
		row{"mcp__*__x", never, "mcp__.*__x"},
		row{"MultiEdit", never, "Edit"},
		row{"TodoRead", never, ""},
		row{"|", never, "*"},
		row{"Wriet", "error hook-matcher-unknown-tool", "Write"},
		row{"Bash|Shell", "info hook-matcher-unknown-tool", ""},
		row{"Edit|Wriet", unknown, "Edit|Write"},
		row{"Wriet|mcp__.*", unknown, "Write|mcp__.*"},
		row{"Shell", unknown, "Bash"},
		row{"Frobnicate", unknown, ""},
		row{"^Frobnicate$", unknown, ""},
		row{"mcp__a__", server, "mcp__a__.*"},
		row{"mcp__", server, "mcp__.*"},
		row{"Bash, mcp__a", server, "Bash|mcp__a__.*"},
		row{`tool == "Edit" || tool == "Write"`, "warning hook-matcher-matches-all", ""},
	)
	groupOn("PreToolUse").check(t,
		row{`{"matcher": "Bash(git *)", "hooks": [` + run + `]}`, never,
			`{"matcher": "Bash", "hooks": [{"type": "command", "command": "make", "if": "Bash(git *)"}]}`},
		row{`{"matcher": "Write(*.ts)", "hooks": [` + run + `]}`, invalid,
			`{"matcher": "Write", "hooks": [{"type": "command", "command": "make", "if": "Write(*.ts)"}]}`},
	)
	tools.header = "flags: --claude-version 2.1.150"
	tools.checkStrings(t, row{"Edit | Bash", "error hook-matcher-separator", "Edit|Bash"},
		row{"mcp__a-b", "", ""}, row{"mcp__ab", server, "mcp__ab__.*"})
}

func TestOtherMatchers(t *testing.T) {
	const value = "error hook-matcher-value"
	matcherOn("SessionStart").checkStrings(t,
		row{"startup|resume", "", ""},
		row{"^(clear|compact)$", "", ""},
		row{"start", value, "startup"},
		row{"Bash", value, ""},
		row{"^boot", value, ""},
		row{"startup|boot", "warning hook-matcher-value", ""},
	)
	matcherOn("Notification").checkStrings(t, row{"idle_prompt|other", "", ""},
		row{"Idle_Prompt", "warning hook-matcher-value", "idle_prompt"})
	matcherOn("SessionEnd").checkStrings(t, row{"bypass_permissions_disabled", value, ""})
	matcherOn("Stop").checkStrings(t, row{".*", "", ""}, row{"**", "", ""}, row{"all", "", ""}, row{"stop", "", ""},
		row{"Bash", "warning hook-matcher-ignored", ""})
	matcherOn("SubagentStop").checkStrings(t, row{"any-agent", "", ""}, row{"team-.*", "", ""},
		row{"team-", value, ""}, row{"team-|Plan", "warning hook-matcher-value", ""},
		row{"*-agent", "error hook-matcher-invalid-regex", ""})
	matcherOn("FileChanged").checkStrings(t,
		row{".env|.envrc", "", ""},
		row{"*.ts", "warning hook-file-watch-pattern", ""},
		row{".env, .envrc", "error hook-matcher-separator", ".env|.envrc"},
	)
}

func TestPluginServers(t *testing.T) {
	plugin := matcherOn("PreToolUse")
	plugin.path, plugin.others = "hooks/hooks.json", manifest+
		"-- .mcp.json --\n"+`{"mcpServers": {"notes": {"command": "notes"}}}`
	plugin.checkStrings(t, append(clean("mcp__other__.*",
		"mcp__.*notes__.*", "mcp__notes__a|mcp__plugin_tidy_notes__a"),
		row{"Bash|mcp__notes__add", "error hook-matcher-plugin-server", "Bash|mcp__plugin_tidy_notes__add"})...)
}

func TestConditions(t *testing.T) {
	const never = "error hook-if-never-matches"
	conditions := frame{path: settings, text: `{"hooks": {"PreToolUse": [{"matcher": "Bash|Edit|mcp__.*|Agent", "hooks": [{"type": "command", "command": "make", "if": VALUE}]}]}}`}
	conditions.checkStrings(t, clean("", "Bash", "Bash()", "Bash(echo:*)", "Edit(src/**)",
		"mcp__a__b", "Task", "Bash(a, b)", "Bash(cat * | sh)", "Bash(curl *|sh)")...)
	conditions.checkStrings(t,
		row{"bash(git *)", never, "Bash(git *)"},
		row{"Bash (git *)", never, "Bash(git *)"},
		row{"Bash(git *) ", never, "Bash(git *)"},
		row{"Bash(git *", never, ""},
		row{"git push", never, ""},
		row{`tool == "Bash"`, never, ""},
		row{"true", never, ""},
		row{"*", never, ""},
		row{"Agent(Explore)", never, ""},
		row{`Edit(.*\.ts$)`, never, ""},
		row{"mcp__a", never, ""},
		row{"mcp__a__*", never, ""},
		row{"Write(*.ts)", never, ""},
		row{"Frobnicate", "warning hook-if-never-matches", ""},
	)
	with := func(rule string) string { return `{"type": "command", "command": "make", "if": "` + rule + `"}` }
	handlerOn("PostToolUse").check(t,
		row{with("Bash(a *) || Edit"), never, with("Bash(a *)") + ", " + with("Edit")},
		row{with("Bash(a *),Bash(b *)"), never, with("Bash(a *)") + ", " + with("Bash(b *)")},
		row{with("Bash(a *|b *)"), never, with("Bash(a *)") + ", " + with("Bash(b *)")},
		row{with("Write(*.ts,*.js)"), never, with("Write(*.ts)") + ", " + with("Write(*.js)")},
		row{with("Edit(*.{ts,js})"), never, with("Edit(*.ts)") + ", " + with("Edit(*.js)")},
	)
}

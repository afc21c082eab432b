package script

import (
	"slices"
	"strings"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/rules/relocate"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

var variableUnavailable = &lint.Rule{
	Name:     "variable-unavailable",
	Severity: lint.Error,
	Summary:  "one of Claude's variables is used where it does not exist",
	Effect:   "Claude Code does not replace it",
	Detail: "`${CLAUDE_PLUGIN_ROOT}`, `${CLAUDE_PLUGIN_DATA}` and `${user_config.*}` exist only in plugins; in the hooks of a skill " +
		"outside a plugin the first is the skill's folder, and no skill's hook gets the second. A hook gets `${user_config.*}` only " +
		"with `args`, and never `${CLAUDE_SKILL_DIR}`. A server outside a plugin gets `${CLAUDE_PROJECT_DIR}` only through a shell. " +
		"A use with a default is fine, and `${CLAUDE_SKILL_DIR}` is `info` in a hook that tests for the file and looks elsewhere.",
	Evidence: lint.Observed,
	Fix:      "Writes the variable that exists in that place, or gives `${CLAUDE_PROJECT_DIR}` the default `.`.",
	Bad: `-- .mcp.json --
{"mcpServers": {"notes": {"command": "notes-server", "args": ["--root", "${CLAUDE_PROJECT_DIR}"]}}}
`,
	Good: `-- .mcp.json --
{"mcpServers": {"notes": {"command": "notes-server", "args": ["--root", "${CLAUDE_PROJECT_DIR:-.}"]}}}
`,
}

// absence says why a variable does not exist in a place.
type absence struct {
	where, effect string
	// instead is what to write between the braces, if anything; same, whether that plainly means the same.
	instead string
	same    bool
}

const (
	outsidePlugin = "outside a plugin"
	refused       = "Claude Code refuses to run the hook"
	// StaysLiteral is what becomes of a variable that Claude Code does not expand for a server.
	StaysLiteral = "the server gets it as literal text"
)

// checkVariables reports each of Claude's variables that the text uses in vain. The line is the text's command, if any.
func checkVariables(p *lint.Pass, use Use, text string, span source.Span, line *shell.Line) (reported bool) {
	if !strings.Contains(text, "CLAUDE_") && !strings.Contains(text, schema.UserConfigPrefix) {
		return false
	}
	for _, name := range [...]string{
		schema.PluginRootVariable, schema.PluginDataVariable, schema.UserConfigPrefix, schema.SkillDirVariable, schema.ProjectDirVariable,
	} {
		written := findUse(text, name, use, line)
		if written == "" || written != placeholder(name) && p.File.Kind == discover.Settings && p.File.Tree.Get("env", name) != nil {
			continue
		}
		why := absenceOf(p, use, name, line)
		if why.where == "" {
			continue
		}
		finding := p.Report(variableUnavailable, span, "%s does not exist %s", written, why.where).At(written).Costs("%s", why.effect)
		if why.effect == refused && !strings.HasPrefix(written, "${") {
			finding.Costs("it is empty")
		}
		if name == schema.SkillDirVariable && line.HasShell() && slices.ContainsFunc(line.Commands, looksElsewhere) {
			finding.As(lint.Info).Costs("it is empty, so the command always takes its other way")
		}
		if name != schema.ProjectDirVariable && relocate.MayBePlugin(p) {
			finding.As(lint.Info).Costs("it is replaced only if the folder is used as a plugin")
		}
		if why.instead != "" {
			mended := strings.Replace(written, name, why.instead, 1)
			finding.UnsafeFix("write "+mended, replacements(p.File.Source, span, written, mended)...)
		}
		reported = true
	}
	return reported
}

func looksElsewhere(command *shell.Command) bool { return testsFile(command) && hasAnotherWay(command) }

// findUse returns the variable as the text writes it, or "" if the text does not use it or provides for its absence.
func findUse(text, name string, use Use, line *shell.Line) string {
	if name == schema.UserConfigPrefix {
		_, rest, _ := strings.Cut(text, "${"+name)
		if key, _, closed := strings.Cut(rest, "}"); closed && !strings.ContainsAny(key, ": \n\x1b") {
			return placeholder(name + key)
		}
		return ""
	}
	// Claude Code looks for this very text, whatever the shell would make of it.
	if strings.Contains(text, placeholder(name)) && name != schema.SkillDirVariable {
		return placeholder(name)
	}
	if line == nil || use != Hook {
		return ""
	}
	if !line.HasShell() && strings.Contains(text, placeholder(name)) {
		return placeholder(name)
	}
	if at := slices.IndexFunc(line.Variables, func(part shell.Part) bool { return part.Name == name }); at >= 0 && !line.ProvidesFor(name) {
		return line.Variables[at].Text
	}
	return ""
}

func absenceOf(p *lint.Pass, use Use, name string, line *shell.Line) absence {
	inPlugin := p.File.Scope == schema.Plugin
	switch {
	case use == Hook:
		return absenceInHook(p, name, line.HasShell())
	case use == Injected && !inPlugin && name == schema.PluginRootVariable:
		why := absence{where: outsidePlugin, effect: "it is not replaced, so the command fails and the skill aborts"}
		if p.File.Kind == discover.Skill {
			why.instead = schema.SkillDirVariable
		}
		return why
	case use != Server || inPlugin || p.File.Kind == discover.Desktop || name == schema.SkillDirVariable:
		return absence{}
	case name != schema.ProjectDirVariable:
		return absence{where: outsidePlugin, effect: StaysLiteral}
	case line != nil && line.Commands[0].StartsShell():
		return absence{}
	case p.File.Kind == discover.Agent: // not even a default is expanded there
		return absence{where: "in an agent's server", effect: StaysLiteral}
	}
	return absence{where: "when a server outside a plugin is read", effect: StaysLiteral, instead: name + ":-.", same: true}
}

func absenceInHook(p *lint.Pass, name string, hasShell bool) absence {
	inPlugin, inSkill := p.File.Scope == schema.Plugin, p.File.Kind == discover.Skill
	switch {
	case name == schema.SkillDirVariable:
		why := absence{where: "in a hook", effect: "it is empty"}
		if !hasShell {
			why.effect = "the program gets it as literal text"
		}
		if inSkill && !inPlugin {
			why.instead, why.same = schema.PluginRootVariable, true
		}
		return why
	case name == schema.UserConfigPrefix && !inPlugin:
		return absence{where: outsidePlugin, effect: "it is not replaced; a shell fails on it with status 2, which blocks"}
	case name == schema.UserConfigPrefix && hasShell && p.Target.Has(schema.UserConfigNeedsArgs):
		return absence{where: `in a hook without "args"`, effect: refused}
	case name == schema.PluginRootVariable && !inPlugin && !inSkill:
		return absence{where: outsidePlugin, effect: refused, instead: schema.ProjectDirVariable}
	case name == schema.PluginDataVariable && inSkill:
		return absence{where: "in a skill's hook", effect: refused}
	case name == schema.PluginDataVariable && !inPlugin:
		return absence{where: outsidePlugin, effect: refused}
	}
	return absence{}
}

package settings

import (
	"slices"
	"strings"
	"unicode"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// An unknown key may be newer than the tables, or another program's. These are the ones that plainly ask something of Claude.

const (
	restrictsNothing = `it restricts nothing; only rules in permissions.deny and permissions.ask do, such as "Read(.env)"`
	grantsNothing    = `it grants nothing; only rules in permissions.allow do, such as "Bash(npm test)"`
	setsNoMode       = "the prompts stay as they are; the mode is set by permissions.defaultMode"
	confinesNothing  = "the sandbox stays as it is; it reads the lists in sandbox.filesystem and sandbox.network"
)

// inventions are keys that people expect, by the folded forms of their names.
var inventions = [...]struct {
	names  string
	types  schema.Type
	effect string
}{
	{"dangerouslyskippermissions bypasspermissions skippermissions autoapprove autoaccept autoacceptedits", schema.Boolean, setsNoMode},
	{"permissionmode defaultpermissionmode", schema.String, setsNoMode},
	{"instructions custominstructions systemprompt appendsystemprompt additionalinstructions contextfiles",
		schema.String | schema.Array | schema.Object, "the model never sees it; instructions belong in CLAUDE.md"},
	{"environment envvars environmentvariables", schema.Object, "no variable is set; they belong in env"},
	{"apikey anthropicapikey", schema.String, "the key is not used; Claude Code reads ANTHROPIC_API_KEY or runs apiKeyHelper"},
	{"baseurl apibaseurl anthropicbaseurl", schema.String, "requests go to the usual address; Claude Code reads ANTHROPIC_BASE_URL"},
	{"maxtokens maxoutputtokens", schema.Number, "nothing is limited; Claude Code reads CLAUDE_CODE_MAX_OUTPUT_TOKENS in env"},
	{"defaultmodel", schema.String, "sessions use the usual model; the key is model"},
}

// definitions are keys under which people expect to define what needs a file.
var definitions = [...]struct{ names, effect string }{
	{"agents subagents customagents", "no agent is defined; each needs a file in .claude/agents"},
	{"commands customcommands slashcommands skills", "no command is defined; each needs a SKILL.md in a folder of .claude/skills"},
}

const (
	restrictingWords = "deny denied denylist disallow disallowed block blocked blocklist blacklist forbid forbidden protect " +
		"protected restrict restricted ignore ignored exclude excluded require"
	grantingWords = "allow allowed allowlist whitelist approve approved trust trusted"
	governedWords = "tool tools command commands path paths file files pattern patterns folder folders directory directories " +
		"operation operations action actions bash approval confirmation auto"
	// sectionNames are too general to be another program's own.
	sectionNames = "tools paths files security safety context bash commands filesystem guardrails restrictions"
)

func among(words, word string) bool { return strings.Contains(" "+words+" ", " "+word+" ") }

// reliance says what the author of an unknown key expects in vain, or is "" where that is not plain.
func reliance(node *doc.Node) string {
	isEmpty := node.Is(schema.Null) || node.IsFalse() || node.Text == "" && len(node.Children) == 0
	if isEmpty {
		return ""
	}
	switch parent := node.Parent; {
	case parent.Parent == nil:
		return topLevelReliance(node)
	case parent.Path() == "permissions":
		return permissionsReliance(node)
	case schema.FindSetting(strings.Split(parent.Path(), ".")...) != nil && strings.HasPrefix(parent.Path(), "sandbox"):
		if listReliance(node) != "" || strings.ContainsAny(node.Key, "_-") {
			return confinesNothing
		}
	}
	return ""
}

func topLevelReliance(node *doc.Node) string {
	name := near.Fold(node.Key)
	for _, invention := range inventions {
		if among(invention.names, name) && node.Is(invention.types) {
			return invention.effect
		}
	}
	for _, definition := range definitions {
		if among(definition.names, name) && slices.ContainsFunc(node.Children, isDefinition) {
			return definition.effect
		}
	}
	effect := listReliance(node)
	for member := range node.Members() {
		if found := listReliance(member); among(sectionNames, name) && found != "" && effect != restrictsNothing {
			effect = found
		}
	}
	return effect
}

func isDefinition(node *doc.Node) bool {
	return slices.ContainsFunc([]string{"prompt", "systemPrompt", "instructions", "description"}, func(key string) bool {
		return node.Get(key).Str() != ""
	})
}

// permissionsReliance spares only what looks like a newer key: one in camel case, beside a key that Claude Code knows.
func permissionsReliance(node *doc.Node) string {
	if effect := topLevelReliance(node); effect != "" {
		return effect
	}
	section := schema.FindSetting("permissions")
	hasKnownKey := slices.ContainsFunc(node.Parent.Children, func(member *doc.Node) bool { return section.Child(member.Key, "") != nil })
	isCamelCase := len(keyWords(node.Key)) > 1 && !strings.ContainsAny(node.Key, "_-") && schema.FindTool(node.Key) == nil
	switch {
	case among("description comment comments note notes", node.Key), hasKnownKey && isCamelCase:
		return ""
	case node.Key == "mode":
		return setsNoMode
	}
	return "it permits and restricts nothing; permissions holds rules only in allow, ask and deny"
}

// listReliance recognises lists such as blockedCommands and allowed_tools, by the words of their names.
func listReliance(node *doc.Node) string {
	if !node.Is(schema.Array) || len(node.Strings()) == 0 {
		return ""
	}
	effect := ""
	for _, word := range keyWords(node.Key) {
		switch {
		case among(restrictingWords, word):
			effect = restrictsNothing
		case among(grantingWords, word):
			effect = grantsNothing
		case !among(governedWords, word):
			return ""
		}
	}
	return effect
}

// keyWords splits a key in camel, snake or kebab case.
func keyWords(key string) []string {
	var spaced strings.Builder
	for _, r := range key {
		if unicode.IsUpper(r) {
			spaced.WriteByte('_')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.FieldsFunc(spaced.String(), unicode.IsPunct)
}

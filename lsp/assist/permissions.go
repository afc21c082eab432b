package assist

import (
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/lint/syntax/matcher"
	"mcplint/schema"
)

// The commands that permission rules most often name.
var (
	harmlessCommands = []string{"git status", "git diff", "git log"}
	riskyCommands    = []string{"git push", "git reset", "rm", "curl", "sudo"}
)

// ruleList says whether the cursor's rule allows, asks or denies.
func (q *Query) ruleList() permission.List {
	for _, list := range permission.Lists {
		if q.cursor.Node.Parent.Key == list.String() {
			return list
		}
	}
	if q.event() != nil {
		return permission.None
	}
	return permission.Allow
}

// toolChoices adds a form with parentheses for each tool that takes them.
// An allow rule for every command is not offered.
func (q *Query) toolChoices(span source.Span) (choices []choice) {
	hasParentheses := strings.HasPrefix(q.text[span.End:], "(")
	for _, symbol := range q.symbolsFor(schema.RoleToolName) {
		tool := schema.FindTool(symbol.name)
		switch {
		case q.ruleList() == permission.None && (tool == nil || !q.groupRunsFor(tool.Name)):
		case tool == nil || hasParentheses || !q.takesSpecifier(tool):
			choices = append(choices, choice{symbol: symbol})
		case tool.Specifier == schema.ByCommand && q.ruleList() == permission.Allow:
			choices = append(choices, withParentheses(symbol))
		default:
			choices = append(choices, withParentheses(symbol), choice{symbol: symbol})
		}
	}
	return choices
}

// groupRunsFor reports whether the matcher of the cursor's hook group accepts the tool.
func (q *Query) groupRunsFor(tool string) bool {
	group := q.cursor.Node.Parent.Parent.Parent
	parsed := matcher.Parse(group.Get("matcher").Str(), q.event(), q.file.Target(), &matcher.Budget{})
	return parsed.Matches(tool)
}

// takesSpecifier reports whether a rule for the tool can have parentheses in the cursor's list. A hook's "if" supports
// only commands and paths.
func (q *Query) takesSpecifier(tool *schema.Tool) bool {
	if q.ruleList() == permission.None {
		return tool.Specifier == schema.ByCommand || tool.Specifier == schema.ByPath
	}
	rule := permission.Parse(tool.Name+"(name)", q.ruleList(), q.file.Target())
	return tool.Specifier != 0 && !rule.IsIgnoredAskRule()
}

func withParentheses(tool symbol) choice {
	choice := choice{symbol: tool, filter: tool.name}
	choice.name += "(…)"
	choice.insert.tabStop(tool.name+"(", "", ")")
	return choice
}

func placeholderAfter(prefix, placeholder string) choice {
	choice := choice{symbol: symbol{name: prefix}}
	choice.insert.tabStop(prefix, placeholder, "")
	return choice
}

// specifiers are what can stand between a tool's parentheses: a pattern in a rule, and one input in a call.
func (q *Query) specifiers(at identifier) (choices []choice) {
	isCall, kind := q.role() == schema.RoleCall, at.tool.Specifier
	if isCall {
		kind = inputKind(at.tool)
	}
	takesPath := kind == schema.ByPath || kind == schema.ByDirectory
	switch {
	case kind == schema.ByCommand && isCall:
		return choicesOf(q.commands(""))
	case kind == schema.ByCommand:
		return choicesOf(q.commands(" *"))
	case takesPath && isCall:
		for _, listed := range q.listFolder(q.typed(at.span)) {
			choices = append(choices, pathChoice("", listed, ""))
		}
		return choices
	case takesPath:
		return q.pathPatterns(at.tool, q.typed(at.span))
	case kind == schema.ByDomain && isCall:
		return []choice{placeholderAfter("https://", "example.com")}
	case kind == schema.ByDomain:
		return []choice{placeholderAfter("domain:", "example.com")}
	}
	return choicesOf(q.symbolsFor(at.role))
}

// completeSpecifier also closes the parentheses.
func (q *Query) completeSpecifier(at identifier) []Suggestion {
	choices := q.specifiers(at)
	if !strings.Contains(q.text[at.span.End:q.cursor.Word.End], ")") {
		for i := range choices {
			choices[i].insert = choices[i].snippet().wrap("", ")")
		}
	}
	return q.inString(at.span, choices)
}

// commands lists the project's npm scripts and make targets, and some common commands, each followed by suffix.
func (q *Query) commands(suffix string) (commands []symbol) {
	add := func(command, about string) { commands = append(commands, symbol{name: command + suffix, about: about}) }
	read := func(name string) string { return source.TextOf(q.project.Own.FS, q.absolute(name)) }
	for task := range doc.ParseJSON(read("package.json")).Root.Get("scripts").Members() {
		if ascii.IsName(task.Key, "-_:.") {
			add("npm run "+task.Key, "A script of package.json.")
		}
	}
	for line := range strings.Lines(read("Makefile")) {
		target, rest, found := strings.Cut(line, ":")
		if found && ascii.IsName(target, "-_") && !strings.HasPrefix(rest, "=") {
			add("make "+target, "A target of the Makefile.")
		}
	}
	usual := riskyCommands
	if q.ruleList() == permission.Allow {
		usual = harmlessCommands
	}
	for _, command := range usual {
		add(command, "")
	}
	return commands
}

// pathPatterns suggests paths in the project. A folder is offered twice: with "**", and as a prefix to continue.
func (q *Query) pathPatterns(tool *schema.Tool, typed string) (choices []choice) {
	anchor := "./"
	if strings.HasPrefix(typed, "/") {
		anchor = "/"
	}
	relative := strings.TrimPrefix(typed, anchor)
	switch {
	case q.file.Root.Scope != schema.Project && typed == "":
		return []choice{placeholderAfter(anchor, "path")}
	case q.file.Root.Scope != schema.Project, strings.IndexAny(relative, "/~") == 0:
		return nil
	}
	grantsEdits := tool.Name == "Edit" && q.ruleList() == permission.Allow
	for _, listed := range q.listFolder(relative) {
		if grantsEdits && schema.ProtectedPart(listed) != "" {
			continue
		}
		if isFolder(listed) {
			choices = append(choices, anchoredChoice(anchor, listed+"**", typed))
		}
		if isFolder(listed) || tool.Specifier == schema.ByPath {
			choices = append(choices, anchoredChoice(anchor, listed, typed))
		}
	}
	return choices
}

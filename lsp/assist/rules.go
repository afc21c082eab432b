package assist

import (
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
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

// toolChoices adds a form with parentheses for each tool that takes them. An allow rule for every command is not offered.
func (q *Query) toolChoices(span source.Span) (choices []choice) {
	hasParentheses := strings.HasPrefix(q.text[span.End:], "(")
	for _, symbol := range q.names(schema.RoleToolName) {
		tool := schema.FindTool(symbol.name)
		if tool == nil || hasParentheses || !q.takesSpecifier(tool) {
			choices = append(choices, choice{symbol: symbol})
			continue
		}
		choices = append(choices, withParentheses(symbol))
		if tool.Specifier != schema.ByCommand || q.ruleList() != permission.Allow {
			choices = append(choices, choice{symbol: symbol})
		}
	}
	return choices
}

// takesSpecifier is false in a hook's "if" for all but commands and paths, which is all that it compares.
func (q *Query) takesSpecifier(tool *schema.Tool) bool {
	if q.ruleList() == permission.None {
		return tool.Specifier == schema.ByCommand || tool.Specifier == schema.ByPath
	}
	return tool.Specifier != 0
}

func withParentheses(tool symbol) choice {
	choice := choice{symbol: tool, filter: tool.name}
	choice.name += "(…)"
	choice.insert.stop(tool.name+"(", "", ")")
	return choice
}

func placeholderAfter(prefix, placeholder string) choice {
	choice := choice{symbol: symbol{name: prefix}}
	choice.insert.stop(prefix, placeholder, "")
	return choice
}

// specifiers are what can stand between the parentheses of a rule.
func (q *Query) specifiers(at name) []choice {
	switch at.tool.Specifier {
	case schema.ByCommand:
		return choicesOf(q.commands(" *"))
	case schema.ByPath, schema.ByDirectory:
		return q.pathPatterns(q.typed(at.span), at.tool.Specifier == schema.ByPath)
	case schema.ByDomain:
		return []choice{placeholderAfter("domain:", "example.com")}
	default:
		return choicesOf(q.names(at.role))
	}
}

// inParentheses offers choices between a tool's parentheses, and closes them.
func (q *Query) inParentheses(at name, choices []choice) []Suggestion {
	if !strings.Contains(q.text[at.span.End:q.cursor.Word.End], ")") {
		for i := range choices {
			choices[i].insert = choices[i].snippet().between("", ")")
		}
	}
	return q.inString(at.span, choices)
}

// commands are the project's own tasks, and the usual ones for the cursor's list, each with the suffix.
func (q *Query) commands(suffix string) (commands []symbol) {
	read := func(name string) string {
		file, err := q.project.Own.FS.Read(q.absolute(name), source.MaxSize)
		if err != nil {
			return ""
		}
		return file.Text
	}
	for task := range doc.ParseJSON(read("package.json")).Root.Get("scripts").Members() {
		if ascii.IsName(task.Key, "-_:.") {
			commands = append(commands, symbol{name: "npm run " + task.Key + suffix, about: "A script of package.json."})
		}
	}
	for line := range strings.Lines(read("Makefile")) {
		if target, rest, found := strings.Cut(line, ":"); found && ascii.IsName(target, "-_") && !strings.HasPrefix(rest, "=") {
			commands = append(commands, symbol{name: "make " + target + suffix, about: "A target of the Makefile."})
		}
	}
	usual := riskyCommands
	if q.ruleList() == permission.Allow {
		usual = harmlessCommands
	}
	for _, command := range usual {
		commands = append(commands, symbol{name: command + suffix})
	}
	return commands
}

// pathPatterns name what lies in the project. A folder stands both for all below it, and for a step on the way.
func (q *Query) pathPatterns(typed string, withFiles bool) (choices []choice) {
	anchor := "./"
	if strings.HasPrefix(typed, "/") {
		anchor = "/"
	}
	relative := strings.TrimPrefix(typed, anchor)
	if q.file.Root.Scope != schema.Project || strings.IndexAny(relative, "/~") == 0 {
		return nil
	}
	for _, listed := range q.list(relative) {
		if isFolder(listed) {
			choices = append(choices, anchoredChoice(anchor, listed+"**", typed))
		}
		if isFolder(listed) || withFiles {
			choices = append(choices, anchoredChoice(anchor, listed, typed))
		}
	}
	return choices
}

package claude

import (
	"slices"
	"strings"

	"mcplint/lint/claude/permission"
	"mcplint/lint/source"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// someArgument stands for whatever the user types.
const someArgument = "argument"

// mostJudged bounds the commands of one skill that are each compared with every rule.
const mostJudged = 100

// Approvals are the injected commands of a skill that only settings could still allow.
type Approvals struct {
	Commands []Injection
	// Grants are the entries of allowed-tools.
	Grants []string
}

// readApprovals returns nil if there are none, or if a fault in the front matter is the cause.
func readApprovals(f *File) *Approvals {
	var commands []Injection
	for command := range Injections(f) {
		if len(commands) == mostJudged {
			break
		}
		if len(ActingCommands(f, command.Text)) > 0 {
			command.Text = strings.Clone(command.Text)
			commands = append(commands, command)
		}
	}
	if commands == nil || f.Front.Flaw != nil || f.Tree.Get("shell").Str() == "powershell" || f.Front.misnamesGrants() {
		return nil
	}
	approvals := &Approvals{}
	for _, grant := range f.Front.Grants() {
		if grant.Parted {
			return nil
		}
		approvals.Grants = append(approvals.Grants, strings.Clone(grant.Text))
	}
	unaided := &Policy{Folders: permission.Folders{Work: f.Root.Dir}}
	approvals.Commands = slices.DeleteFunc(commands, func(command Injection) bool {
		verdict := JudgeInjection(f, unaided, approvals.Grants, command.Text)
		return verdict.Runs()
	})
	if len(approvals.Commands) == 0 {
		return nil
	}
	return approvals
}

// ActingCommands lists the commands of a line that are known to do more than read.
func ActingCommands(f *File, line string) []*shell.Command {
	if f.Scope != schema.Plugin && strings.Contains(line, schema.PluginRootVariable) {
		return nil // it fails for the variable, before anything else
	}
	return slices.DeleteFunc(shell.Parse(line).Commands, func(command *shell.Command) bool {
		core := command.Unwrapped()
		acts := len(core.Scripts()) > 0 || slices.Contains(schema.ActingPrograms, core.Program()) ||
			core.Program() == "git" && len(core.Words) > 1 && slices.Contains(schema.ActingGit, core.Words[1].Text())
		if !acts {
			return true
		}
		verdict := JudgeInjection(f, &Policy{}, nil, command.Span.In(line))
		return verdict.Runs()
	})
}

// JudgeInjection decides an injected command of this skill, by a session's rules and the skill's grants.
func JudgeInjection(f *File, policy *Policy, grants []string, command string) permission.Verdict {
	rules := slices.Clip(policy.Rules)
	for _, grant := range grants {
		rule := permission.Parse(filledIn(f, grant), permission.Allow, f.Target())
		rules = append(rules, &rule)
	}
	return permission.Decide(rules, permission.NewCall("Bash", filledIn(f, command), policy.Folders, f.Target()))
}

// filledIn replaces the placeholders that Claude replaces before it judges a command.
func filledIn(f *File, text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	var edits []source.Edit
	for span := range Positions(text, 0) {
		edits = append(edits, source.Edit{Span: span, Text: someArgument})
	}
	// The real folder could have spaces in its path, or the characters of a pattern.
	const place = "/folder"
	return strings.NewReplacer(
		"${"+schema.SkillDirVariable+"}", place+"/skill", "${"+schema.PluginRootVariable+"}", place, "${"+schema.ProjectDirVariable+"}",
		place,
		"${"+schema.PluginDataVariable+"}", place+"/data", "${CLAUDE_SESSION_ID}", "session", AllArguments, someArgument,
	).Replace(source.Apply(text, edits))
}

// misnamesGrants reports whether what is meant as allowed-tools stands under another key.
func (m *FrontMatter) misnamesGrants() bool {
	return m.Misspelling("allowed-tools") != nil || m.Root.Get("tools") != nil && m.Root.Get("allowed-tools") == nil
}

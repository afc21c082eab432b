package permission

import (
	"slices"
	"strings"
)

// Form is the way in which a Bash or PowerShell rule is compared with a command.
type Form uint8

// The forms.
const (
	Exact    Form = iota // git status
	Prefix               // git log:*
	Wildcard             // git log *
)

// CommandPattern is the content of a Bash or PowerShell rule.
type CommandPattern struct {
	// Stem is the text that a rule such as "git log:*" or "git log *" takes alone or with arguments, or "".
	Stem string
	// text is the pattern of a rule that has no Stem.
	text     glob
	Form     Form
	foldCase bool
}

// Command reads the rule's content as a command pattern.
func (r *Rule) Command() CommandPattern {
	if r.command.Stem != "" || r.command.text != "" {
		return r.command
	}
	content, p := r.Content, CommandPattern{foldCase: r.Tool == "PowerShell"}
	if p.foldCase {
		content = strings.ToLower(content)
	}
	if stem, found := strings.CutSuffix(content, ":*"); found && stem != "" {
		p.Form, p.Stem = Prefix, singleSpaced(stem)
		return p
	}
	if firstUnescaped(content, '*') < 0 {
		p.text = glob(content)
		return p
	}
	p.Form, content = Wildcard, singleSpaced(strings.TrimSpace(content))
	if stem, found := strings.CutSuffix(content, " *"); found && firstUnescaped(stem, '*') < 0 {
		p.Stem = wildcards(stem)
	} else {
		p.text = glob(wildcards(content))
	}
	return p
}

// whole is the pattern as a glob, in which a Stem is followed by its arguments.
func (p CommandPattern) whole() glob {
	if p.Stem == "" {
		return p.text
	}
	return glob(p.Stem + " " + star)
}

func wildcards(content string) string {
	if !strings.Contains(content, `\`) {
		return string(globOf(content))
	}
	return strings.NewReplacer(`\\`, `\`, `\*`, "*", "*", star).Replace(content)
}

func singleSpaced(text string) string { return collapsed(strings.ReplaceAll(text, "\t", " "), " ") }

// Matches compares the pattern with the text of one command.
func (p CommandPattern) Matches(command string) bool {
	if p.foldCase {
		command = strings.ToLower(command)
	}
	if p.Form != Exact {
		command = singleSpaced(command)
	}
	if p.Stem == "" {
		return p.text.matches(command)
	}
	arguments, found := strings.CutPrefix(command, p.Stem)
	return found && (arguments == "" || arguments[0] == ' ')
}

func (p CommandPattern) matchesAny(commands []string) bool {
	return slices.ContainsFunc(commands, p.Matches)
}

// matchesLine compares the pattern with a whole line, where a wildcard stands for nothing.
func (p CommandPattern) matchesLine(spellings []string) bool {
	return p.Form == Exact && p.matchesAny(spellings) || p.Form == Prefix && slices.Contains(spellings, p.Stem)
}

// namesOnlyProgram reports whether the pattern is a program's name, or the start of one, with any arguments.
func (p CommandPattern) namesOnlyProgram() bool {
	name, open := strings.CutSuffix(string(p.whole()), star)
	return open && !strings.ContainsAny(strings.TrimSuffix(name, " "), " "+star)
}

// globs lists what the pattern matches.
func (p CommandPattern) globs() []glob {
	if p.Stem == "" {
		return []glob{p.text}
	}
	return []glob{p.whole(), glob(p.Stem)}
}

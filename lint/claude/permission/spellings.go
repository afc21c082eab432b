package permission

import (
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/phrase"
	"mcplint/lint/syntax/shell"
	"mcplint/schema"
)

// optionCommand is a command, split into the options that schema.GuardedCommands knows and the other words.
type optionCommand struct {
	row *schema.CommandOptions
	// options holds the spellings of each option that is used, and rest the other words after the command's name.
	options [][]string
	rest    []string
}

// readOptions returns nil unless the words are a command of schema.GuardedCommands with one of its options.
func readOptions(words []string) *optionCommand {
	for i := range schema.GuardedCommands {
		c := &optionCommand{row: &schema.GuardedCommands[i]}
		name := strings.Fields(c.row.Command)
		if len(words) <= len(name) || !slices.Equal(words[:len(name)], name) {
			continue
		}
		for _, word := range words[len(name):] {
			if options := c.optionsIn(word); options != nil {
				c.options = append(c.options, options...)
			} else {
				c.rest = append(c.rest, word)
			}
		}
		if c.options != nil && !slices.Contains(c.rest, "--") {
			return c
		}
	}
	return nil
}

// optionsIn reads a word such as --force or -rf. It is nil if any part of it is unknown.
func (c *optionCommand) optionsIn(word string) (options [][]string) {
	parts := []string{word}
	if len(word) > 2 && word[0] == '-' && word[1] != '-' {
		parts = nil
		for _, letter := range word[1:] {
			parts = append(parts, "-"+string(letter))
		}
	}
	for _, part := range parts {
		at := slices.IndexFunc(c.row.Spellings, func(forms []string) bool { return slices.Contains(forms, part) })
		if at < 0 {
			return nil
		}
		options = append(options, c.row.Spellings[at])
	}
	return options
}

// spellings lists the command with its options short and long, joined and apart, before and after the operands.
func (c *optionCommand) spellings() (commands []string) {
	var short, long []string
	for _, forms := range c.options {
		short = append(short, forms[0])
		long = append(long, forms[len(forms)-1])
	}
	forms := []string{strings.Join(long, " "), strings.Join(short, " ")}
	if !strings.Contains(forms[1], "--") {
		slices.Reverse(short)
		joined := strings.ReplaceAll(forms[1], " -", "")
		reversed := strings.ReplaceAll(strings.Join(short, " "), " -", "")
		forms = []string{joined, reversed, forms[1], forms[0]}
	}
	rest := strings.Join(c.rest, " ")
	for _, options := range forms {
		commands = append(commands, strings.TrimSpace(c.row.Command+" "+options+" "+rest))
	}
	for _, options := range forms {
		commands = append(commands, singleSpaced(c.row.Command+" "+rest+" "+options))
	}
	return slices.Compact(commands)
}

// OptionSpellings are the everyday spellings of a command that a rule for particular options is about, or nil.
func (r *Rule) OptionSpellings() []string {
	if r.Tool != "Bash" || !strings.Contains(r.Content, "-") {
		return nil
	}
	c := readOptions(strings.Fields(strings.ReplaceAll(strings.TrimSuffix(r.Content, ":*"), "*", "")))
	if c == nil {
		return nil
	}
	if c.rest == nil {
		c.rest = []string{c.row.Operands}
	}
	return c.spellings()
}

// OtherSpellings are other ways in which one simple command is commonly written: its options in another form or
// place, and behind a wrapper.
func OtherSpellings(command string) (others []string) {
	line := shell.Parse(command)
	if len(line.Commands) != 1 || len(line.Commands[0].Words) == 0 || len(line.Commands[0].Redirects) > 0 {
		return nil
	}
	var words []string
	for _, word := range line.Commands[0].Words {
		words = append(words, word.Span.In(command))
	}
	if c := readOptions(words); c != nil {
		others = c.spellings()
	} else {
		others = withOptionMoved(words)
	}
	if words[0] == "git" {
		others = append(others, "git -C . "+strings.Join(words[1:], " "))
	}
	quoted := phrase.ShellQuote(command)
	others = append(others, "bash -c "+quoted, "sh -c "+quoted)
	for _, wrapper := range [...]string{"timeout 60 ", "env ", "sudo ", "npx ", "uv run "} {
		others = append(others, wrapper+command)
	}
	return slices.DeleteFunc(others, func(other string) bool { return other == command })
}

// withOptionMoved puts the first option that clearly takes no value after the operands.
func withOptionMoved(words []string) []string {
	at := slices.IndexFunc(words, func(word string) bool {
		isComplete := strings.HasPrefix(word, "--") && strings.Contains(word, "=")
		return isComplete || anyof.Prefix(word, "--force", "--no-") || slices.Contains([]string{"--all", "--yes"}, word)
	})
	if at < 1 || slices.Contains(words, "--") {
		return nil
	}
	return []string{strings.Join(slices.Concat(words[:at], words[at+1:], words[at:at+1]), " ")}
}

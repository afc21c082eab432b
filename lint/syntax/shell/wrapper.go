package shell

import (
	"slices"
	"strings"
)

// wrapper is a program that runs the command in its arguments. Deny rules see through exactly these.
type wrapper struct {
	name string
	// withValue are the options that take the next word. With one of noCommand, the command does not run as written.
	withValue, noCommand []string
	// operands is the number of words between its options and the command.
	operands int
}

var wrappers = [...]wrapper{
	{name: "builtin"},
	{name: "chrt", operands: 1},
	{name: "command", noCommand: []string{"-v", "-V"}},
	{name: "doas", withValue: []string{"-u"}},
	{name: "env", withValue: []string{"-u", "--unset"}, noCommand: []string{"-C", "--chdir", "-S", "--split-string"}},
	{name: "exec", withValue: []string{"-a"}},
	{name: "flock", withValue: []string{"-w", "-E", "--timeout"}, operands: 1},
	{name: "ionice", withValue: []string{"-c", "-n"}},
	{name: "ltrace", withValue: []string{"-o", "-e", "-p"}},
	{name: "nice", withValue: []string{"-n", "--adjustment"}},
	{name: "noglob"},
	{name: "nohup"},
	{name: "nsenter", withValue: []string{"-t", "--target"}},
	{name: "setsid"},
	{name: "stdbuf", withValue: []string{"-i", "-o", "-e"}},
	{name: "strace", withValue: []string{"-o", "-e", "-p"}},
	{
		name: "sudo", withValue: []string{"-u", "-g", "--user", "--group"},
		noCommand: []string{"-D", "--chdir", "-l", "-e"},
	},
	{name: "taskset", operands: 1},
	{name: "time", withValue: []string{"-f", "-o"}},
	{name: "timeout", withValue: []string{"-k", "-s", "--kill-after", "--signal"}, operands: 1},
	{name: "unshare"},
	{name: "watch", withValue: []string{"-n", "--interval"}},
	{name: "xargs", withValue: []string{"-I", "-n", "-P", "-d", "-L", "-s", "-a", "-E"}},
}

// Unwrap returns the command that a wrapper such as timeout, env or xargs runs, or nil if this is none.
// The shell's own keyword "time" is never part of a command.
func (c *Command) Unwrap() *Command {
	program := c.Program()
	known := findRunner(program).wrapper
	if known == nil {
		return nil
	}
	words := c.Words[1:]
	for len(words) > 0 && isOption(words[0].Text()) {
		option, _, _ := strings.Cut(words[0].Text(), "=")
		if slices.Contains(known.noCommand, option) {
			return nil
		}
		if slices.Contains(known.withValue, words[0].Text()) && len(words) > 1 {
			words = words[1:]
		}
		words = words[1:]
	}
	inner := *c
	inner.Assignments = nil
	for words = words[min(known.operands, len(words)):]; len(words) > 0; words = words[1:] {
		name, value, assigns := strings.Cut(words[0].Text(), "=")
		if !assigns || program != "env" && program != "sudo" {
			inner.Words, inner.Span.Start = words, words[0].Span.Start
			return &inner
		}
		inner.Assignments = append(inner.Assignments, Assignment{name, execWord(value), words[0].Span})
	}
	return nil
}

// Unwrapped returns the command without all its wrappers.
func (c *Command) Unwrapped() *Command {
	for inner := c; inner != nil; inner = c.Unwrap() {
		c = inner
	}
	return c
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") }

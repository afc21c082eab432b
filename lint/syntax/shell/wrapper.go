package shell

import (
	"slices"
	"strings"
)

// wrapper is a program that runs the command in its arguments.
type wrapper struct {
	name string
	// valued are its options that take the next word, and final those after which no command is run as written.
	valued, final []string
	// operands is the number of words between its options and the command.
	operands int
}

var wrappers = [...]wrapper{
	{name: "builtin"},
	{name: "chrt", operands: 1},
	{name: "command", final: []string{"-v", "-V"}},
	{name: "doas", valued: []string{"-u"}},
	{name: "env", valued: []string{"-u", "--unset"}, final: []string{"-C", "--chdir", "-S", "--split-string"}},
	{name: "exec", valued: []string{"-a"}},
	{name: "flock", valued: []string{"-w", "-E", "--timeout"}, operands: 1},
	{name: "ionice", valued: []string{"-c", "-n"}},
	{name: "ltrace", valued: []string{"-o", "-e", "-p"}},
	{name: "nice", valued: []string{"-n", "--adjustment"}},
	{name: "noglob"},
	{name: "nohup"},
	{name: "nsenter", valued: []string{"-t", "--target"}},
	{name: "setsid"},
	{name: "stdbuf", valued: []string{"-i", "-o", "-e"}},
	{name: "strace", valued: []string{"-o", "-e", "-p"}},
	{name: "sudo", valued: []string{"-u", "-g", "--user", "--group"}, final: []string{"-D", "--chdir", "-l", "-e"}},
	{name: "taskset", operands: 1},
	{name: "time", valued: []string{"-f", "-o"}},
	{name: "timeout", valued: []string{"-k", "-s", "--kill-after", "--signal"}, operands: 1},
	{name: "unshare"},
	{name: "watch", valued: []string{"-n", "--interval"}},
	{name: "xargs", valued: []string{"-I", "-n", "-P", "-d", "-L", "-s", "-a", "-E"}},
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
		if slices.Contains(known.final, option) {
			return nil
		}
		words = words[min(1+count(slices.Contains(known.valued, words[0].Text())), len(words)):]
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

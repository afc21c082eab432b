// Package shell reads a command line without running it: its simple commands, their words, and what they start.
package shell

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
)

// The parser recurses, so what it is given must be bounded.
const (
	maxLength   = 64 << 10
	maxBrackets = 200
	maxShells   = 4 // sh -c within sh -c
)

// ErrTooComplex is the Err of a line that is too long or too deeply nested to be read.
var ErrTooComplex = errors.New("the command is too long or too deeply nested")

// Line is a parsed command line. Its spans are offsets into Text.
type Line struct {
	Text string
	// Err is why the line could not be parsed; it then has no commands.
	Err error
	// Unfinished means that the text ends within quotes or a compound command, which every shell refuses.
	Unfinished bool
	// Commands are the simple commands as they are written, those of substitutions and compound commands too.
	Commands []*Command
	// Operators are the &&, ||, |, ; and & between commands.
	Operators []source.Span
	// Variables are all the expansions of variables, wherever they stand.
	Variables []Part
	// Assigned names the variables that the line sets.
	Assigned []string
	// Bashisms are the constructs that a POSIX shell such as dash refuses.
	Bashisms []source.Span
}

// Command is a simple command. A test in [[ ]] and a declaration such as export count as one.
type Command struct {
	// Span covers the assignments and the words; a redirection only if it stands between them.
	Span        source.Span
	Assignments []Assignment
	// Words is empty in a command that only assigns.
	Words     []Word
	Redirects []Redirect
	// Substituted marks a command within $( ), backticks or <( ).
	Substituted bool
	// PipedFrom is the command before this one in a pipeline, and Fallback the one after its "||".
	PipedFrom, Fallback *Command
	// Cd is the last change of directory before the command.
	Cd *Command
	// Inner is the line that the command gives to a shell, as in sh -c. It has a Text of its own.
	Inner *Line
}

// Assignment is NAME=value before a command.
type Assignment struct {
	Name  string
	Value Word
	Span  source.Span
}

// Redirect is an operator such as ">" or "2>&" and what follows it.
type Redirect struct {
	Operator string
	Target   Word
	Span     source.Span
}

// Parse reads a line as bash does. It also takes Claude's placeholders with a dot, such as ${user_config.key}.
func Parse(text string) *Line { return parse(text, 0) }

func parse(text string, shells int) *Line {
	line := &Line{Text: text}
	if len(text) > maxLength {
		line.Err = ErrTooComplex
		return line
	}
	file, err := ParseScript(withoutDottedNames(text))
	if err != nil {
		line.Err = err
		line.Unfinished = syntax.IsIncomplete(err) && !strings.Contains(text, "<<")
		return line
	}
	(&walker{line: line}).walk(file)
	line.readInner(shells)
	return line
}

// ParseScript gives the library's tree of a text.
func ParseScript(text string) (*syntax.File, error) {
	if bracketDepth(text) > maxBrackets {
		return nil, ErrTooComplex
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	return parser.Parse(strings.NewReader(asUTF8(text)), "")
}

// asUTF8 keeps every offset. A shell takes any byte, and the library only UTF-8.
func asUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	valid := []byte(text)
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			valid[at] = '_'
		}
	}
	return string(valid)
}

// parsers are kept for their buffers, which are larger than most lines' trees.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// IsCertain reports whether bash refuses what the library does, which is stricter about expansions and tests.
func IsCertain(failure syntax.ParseError) bool {
	isKeyword := anyof.Substring(failure.Text, "`then`", "`fi`", "`do`",
		"`done`", "`esac`", "`elif`", "`else`", "`}`", "case patterns",
		"can only contain words")
	isCut := failure.Incomplete && !strings.Contains(failure.Text, "here-document")
	return (isKeyword || isCut) && !anyof.Substring(failure.Text, "`((`", "`$((`", "parameter expansion")
}

// Exec is the line of a program that is started with these arguments and no shell.
// Only a ${NAME} that starts a word counts as a variable. Its spans are zero.
func Exec(arguments ...string) *Line {
	command := &Command{Words: make([]Word, len(arguments))}
	for i, argument := range arguments {
		command.Words[i] = execWord(argument)
	}
	line := &Line{Commands: []*Command{command}}
	line.readInner(0)
	return line
}

func (l *Line) readInner(shells int) {
	for _, command := range l.Commands {
		if code, found := command.Unwrapped().shellCode(); found && shells < maxShells {
			command.Inner = parse(code.Text(), shells+1)
		}
	}
}

// HasShell reports whether a shell reads the line, which it does not for one that Exec made.
func (l *Line) HasShell() bool { return l.Text != "" }

// Lines yields the line, and then those that its commands give to a shell.
func (l *Line) Lines() iter.Seq[*Line] {
	return func(yield func(*Line) bool) {
		for queue := []*Line{l}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			for _, command := range queue[0].Commands {
				if command.Inner != nil {
					queue = append(queue, command.Inner)
				}
			}
		}
	}
}

// All yields the commands of the line and of its inner lines.
func (l *Line) All() iter.Seq[*Command] {
	return func(yield func(*Command) bool) {
		for line := range l.Lines() {
			for _, command := range line.Commands {
				if !yield(command) {
					return
				}
			}
		}
	}
}

// ProvidesFor reports whether the line allows for a variable that is not set: it sets it, gives it a default,
// or tests whether it is empty.
func (l *Line) ProvidesFor(name string) bool {
	isUse := func(part Part) bool { return part.Name == name }
	for _, command := range l.Commands {
		if program := command.Name(); program != "[" && program != "test" && program != "[[" {
			continue
		}
		for i, word := range command.Words[1:] {
			before := strings.TrimSpace(l.Text[command.Words[i].Span.Start:word.Span.Start])
			if slices.ContainsFunc(word.Parts, isUse) && anyof.Suffix(before, "-n", "-z") {
				return true
			}
		}
	}
	return slices.Contains(l.Assigned, name) || slices.ContainsFunc(l.Variables, func(part Part) bool {
		return isUse(part) && part.Defaulted
	})
}

// Name is the program as it is written, without quotes, or "" if the command has none.
func (c *Command) Name() string {
	if len(c.Words) == 0 {
		return ""
	}
	return c.Words[0].Text()
}

// Program is Name without its folder and without ".exe".
func (c *Command) Program() string { return ProgramName(c.Name()) }

func bracketDepth(text string) int {
	depth, deepest := 0, 0
	for i := range len(text) {
		switch text[i] {
		case '(', '{', '[':
			depth++
			deepest = max(deepest, depth)
		case ')', '}', ']':
			depth = max(depth-1, 0)
		}
	}
	return deepest
}

// withoutDottedNames turns ${a.b} into ${a_b}, which the parser accepts, and keeps every offset.
func withoutDottedNames(text string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	plain, inName := []byte(text), false
	for i, c := range plain {
		switch {
		case c == '{':
			inName = i > 0 && plain[i-1] == '$'
		case c == '.' && inName:
			plain[i] = '_'
		case !ascii.IsWord(c):
			inName = false
		}
	}
	return string(plain)
}

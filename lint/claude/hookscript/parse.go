package hookscript

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
	"mcplint/lint/source"
	"mcplint/lint/syntax/code"
	"mcplint/lint/syntax/shell"
)

// parsed is a text as a tree of its language.
type parsed struct {
	shell   *syntax.File
	program *code.Program
	// err is a *code.SyntaxError where the language refuses the text.
	err error
}

type parseKey struct {
	text     string
	language language
}

// parses remembers the trees of the last scripts, since several handlers may run one, and an editor asks at each key.
var parses struct {
	sync.Mutex
	trees map[parseKey]func() *parsed
	// size is that of all their texts.
	size int
}

// parseOnce lets the handlers that ask at the same time wait for one tree.
func parseOnce(text string, language language) *parsed {
	const maxTrees, maxSize = 512, 4 << 20
	key := parseKey{text, language}
	parses.Lock()
	tree := parses.trees[key]
	if tree == nil {
		parses.size += len(text)
		if parses.trees == nil || len(parses.trees) == maxTrees || parses.size > maxSize {
			parses.trees, parses.size = map[parseKey]func() *parsed{}, len(text)
		}
		tree = sync.OnceValue(func() *parsed { return parse(text, language) })
		parses.trees[key] = tree
	}
	parses.Unlock()
	return tree()
}

func parse(text string, language language) *parsed {
	tree := new(parsed)
	switch language {
	case bash:
		tree.shell, tree.err = parseShell(text)
	case python:
		tree.program, tree.err = code.ParsePython(text)
	default:
		tree.program, tree.err = code.ParseJavaScript(text, language == typescript)
	}
	return tree
}

// parseShell holds against a script only the errors on which the library and bash agree.
func parseShell(text string) (*syntax.File, error) {
	file, err := shell.ParseScript(text)
	if err == nil {
		return file, nil
	}
	if failure, isParse := errors.AsType[syntax.ParseError](err); isParse && shell.IsCertain(failure) {
		at := int(failure.Pos.Offset())
		return nil, &code.SyntaxError{Span: source.SpanAt(at, 1), Message: failure.Text}
	}
	return nil, code.ErrUnread
}

// mergeMarker finds the start of a conflict that git has left in a text.
func mergeMarker(text string) (span source.Span, found bool) {
	const marker = "<<<<<<< "
	at := strings.Index("\n"+text, "\n"+marker)
	return source.Span{Start: at, End: at + len(marker) - 1}, at >= 0 && strings.Contains(text[at:], "\n>>>>>>> ")
}

// parse returns nil, and says why, for a text that cannot be followed.
func (in *interpreter) parse(u *unit, language language) *parsed {
	whole := u.place(source.Span{})
	if len(u.text) > MaxSize {
		in.note(NotAnalyzed, whole, fmt.Sprintf("is larger than %d KiB", MaxSize>>10))
		in.assumeOpaqueCode()
		return nil
	}
	tree := parseOnce(u.text, language)
	if tree.err == nil {
		return tree
	}
	crash := Crash
	if language == bash && !u.isImported {
		crash = ShellCrash
	} else if language == bash || u.isImported && in.crashKind() == LateCrash {
		crash = LateCrash
	}
	failure, isRefused := errors.AsType[*code.SyntaxError](tree.err)
	switch marker, conflicts := mergeMarker(u.text); {
	case conflicts:
		in.note(crash, u.place(marker), "holds the markers of a merge conflict")
	case u.path() == "" && (language == bash || strings.Contains(u.text, answer.Unknown)):
		// A command's own syntax has its rules, and code with unknown parts is not what will run.
	case isRefused:
		in.note(crash, u.place(failure.Span), "has a syntax error: "+failure.Message)
	default:
		in.note(NotAnalyzed, whole, "is too deeply nested, or uses syntax that mcplint does not know")
	}
	in.assumeOpaqueCode()
	return nil
}

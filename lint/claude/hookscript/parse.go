package hookscript

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"mcplint/lint/claude/answer"
	"mcplint/lint/claude/command"
	"mcplint/lint/source"
	"mcplint/lint/syntax/code"
	"mcplint/lint/syntax/shell"
)

// parsed is the syntax tree of a text, or the error of parsing it.
type parsed struct {
	shell   *syntax.File
	program *code.Program
	// err is a *code.SyntaxError if the text is certainly invalid.
	err error
}

type parseKey struct {
	text     string
	language language
}

// parses caches the trees of recent scripts: several handlers may run one script, and an editor lints at each
// keystroke.
var parses struct {
	sync.Mutex
	trees map[parseKey]func() *parsed
	// size is the total length of their texts.
	size int
}

// parseOnce parses through the cache. Concurrent callers wait for the same tree.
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

// Parse returns the tree of a script in Python or JavaScript. That of any other, and of an invalid one, is empty.
func Parse(script command.Script) *code.Program {
	if script.Source != nil && len(script.Source.Text) <= MaxSize {
		if language, _ := languageOf(script.Interpreter, script.Source); language != otherLanguage && language != bash {
			if tree := parseOnce(script.Source.Text, language); tree.err == nil {
				return tree.program
			}
		}
	}
	return &code.Program{}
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

// parseShell returns a *code.SyntaxError only for errors on which the parser library and bash agree.
func parseShell(text string) (*syntax.File, error) {
	file, err := shell.ParseScript(text)
	if err == nil {
		return file, nil
	}
	if failure, isParse := errors.AsType[syntax.ParseError](err); isParse && shell.BashRefusesToo(failure) {
		at := int(failure.Pos.Offset())
		return nil, &code.SyntaxError{Span: source.SpanAt(at, 1), Message: failure.Text}
	}
	return nil, code.ErrUnsupported
}

// parse returns a unit's syntax tree. If there is none, it notes why and returns nil.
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
	failure, isInvalid := errors.AsType[*code.SyntaxError](tree.err)
	switch marker, conflicts := source.MergeMarker(u.text); {
	case conflicts:
		in.note(crash, u.place(marker), "holds the markers of a merge conflict")
	case u.path() == "" && (language == bash || strings.Contains(u.text, answer.Unknown)):
		// Other rules check the command's own syntax, and inline code with unknown parts is not what will run.
	case isInvalid:
		in.note(crash, u.place(failure.Span), "has a syntax error: "+failure.Message)
	default:
		in.note(NotAnalyzed, whole, "is too deeply nested, or uses syntax that mcplint does not know")
	}
	in.assumeOpaqueCode()
	return nil
}

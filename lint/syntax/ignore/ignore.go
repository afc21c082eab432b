// Package ignore matches paths in the syntax of .gitignore, which Claude also uses for permission
// rules and for the paths of rules and skills. Paths are relative, and separated by "/".
package ignore

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"mcplint/lint/syntax/anyof"
)

// List is a sequence of patterns, of which the last that matches decides. A nil List matches nothing.
type List struct {
	patterns []pattern
	foldCase bool
}

type pattern struct {
	text                                string
	negated, dirOnly, anchored, literal bool
	// start and end are the plain text around the wildcards, which rules out most names at little cost.
	start, end string
}

// Parse reads the text of a .gitignore file.
func Parse(text string) *List { return New(strings.Split(text, "\n"), false) }

// New makes a list from the lines of such a file.
func New(lines []string, foldCase bool) *List {
	list := &List{patterns: make([]pattern, 0, len(lines)), foldCase: foldCase}
	for _, line := range lines {
		if foldCase {
			line = strings.ToLower(line)
		}
		if p := compile(line); p.text != "" {
			list.patterns = append(list.patterns, p)
		}
	}
	return list
}

func compile(line string) (p pattern) {
	if strings.HasPrefix(line, "#") {
		return p
	}
	line = strings.TrimSuffix(line, "\r")
	for strings.HasSuffix(line, " ") && !strings.HasSuffix(line, `\ `) {
		line = line[:len(line)-1]
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.dirOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	line = strings.TrimPrefix(line, "/")
	p.literal = !strings.ContainsAny(line, `*?[\`)
	if p.literal {
		p.text = line
		return p
	}
	// The slashes beside a "**" may match nothing.
	p.start = strings.TrimSuffix(line[:strings.IndexAny(line, `*?[\`)], "/")
	p.end = strings.TrimPrefix(line[strings.LastIndexAny(line, `*?[]\`)+1:], "/")
	// doublestar would expand braces, and would let "a/**" match "a" itself.
	p.text = strings.ReplaceAll(strings.ReplaceAll(line, "{", `\{`), "}", `\}`)
	if strings.HasSuffix(p.text, "/**") {
		p.text += "/*"
	}
	return p
}

func (p *pattern) matches(path, name string, isDir bool) bool {
	if p.anchored {
		name = path
	}
	switch {
	case p.dirOnly && !isDir:
		return false
	case p.literal:
		return name == p.text
	}
	return strings.HasPrefix(name, p.start) && strings.HasSuffix(name, p.end) &&
		doublestar.MatchUnvalidated(p.text, name)
}

// Decide matches the path itself, but not the folders above it. index is that of the deciding pattern, not counting
// comments and blank lines, or -1.
func (l *List) Decide(path string, isDir bool) (ignored bool, index int) {
	if l == nil {
		return false, -1
	}
	if l.foldCase {
		path = strings.ToLower(path)
	}
	name := path[strings.LastIndexByte(path, '/')+1:]
	for i := len(l.patterns) - 1; i >= 0; i-- {
		if p := &l.patterns[i]; p.matches(path, name, isDir) {
			return !p.negated, i
		}
	}
	return false, -1
}

// Match reports whether the list matches the path or a folder above it, and by which pattern.
func (l *List) Match(path string, isDir bool) (matched bool, index int) {
	for end := range len(path) {
		if path[end] == '/' && end > 0 {
			matched, index = l.Decide(path[:end], true)
			if matched {
				return true, index
			}
		}
	}
	return l.Decide(path, isDir)
}

// HasBackslashSeparator reports whether a pattern separates folders with "\", as on Windows. It ignores a backslash
// that escapes a bracket, a space or a lone "*" within a name.
func HasBackslashSeparator(pattern string) bool {
	for _, after := range strings.Split(pattern, `\`)[1:] {
		first, _ := utf8.DecodeRuneInString(after)
		if unicode.IsLetter(first) || unicode.IsDigit(first) || after == "*" || anyof.Prefix(after, "**", "*.") {
			return true
		}
	}
	return anyof.Prefix(pattern, `.\`, `~\`) || strings.HasSuffix(pattern, `\`)
}

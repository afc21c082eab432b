// Package matcher reads the matcher of a group of hooks: everything, a list of names, or a
// JavaScript regular expression.
package matcher

import (
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// Kind is how Claude Code reads a matcher.
type Kind uint8

// The kinds of matcher.
const (
	All     Kind = iota // absent, "" or "*"
	List                // names that are compared exactly
	Pattern             // an unanchored regular expression
)

// Item is a name of a list, or an alternative of a pattern.
type Item struct {
	Text string
	// Span is its place in the matcher's text.
	Span source.Span
}

// Matcher is a parsed matcher. It is safe for concurrent use.
type Matcher struct {
	Text string
	Kind Kind
	// Items are a list's names, trimmed and without the empty ones.
	Items []Item

	aboutTools bool
	pattern    *pattern
}

// Parse reads a matcher as the target release does on that event. The budget is shared by the matchers of a file.
func Parse(text string, event *schema.Event, target *schema.Target, budget *Budget) Matcher {
	m := Matcher{Text: text, aboutTools: event.IsAboutTools()}
	switch {
	case text == "" || text == "*":
	case IsList(text, event, target):
		m.Kind, m.Items = List, Names(text)
	default:
		m.Kind, m.pattern = Pattern, &pattern{text: text, budget: budget}
	}
	return m
}

// IsList reports whether the text has only the characters that make a list.
func IsList(text string, event *schema.Event, target *schema.Target) bool {
	for _, c := range []byte(text) {
		switch {
		case c == '_', c == '|', ascii.IsDigit(c), ascii.IsLetter(c):
		case (c == ',' || c == ' ') && !event.BarsOnly && target.Has(schema.MatcherCommas):
		case c == '-' && !event.BarsOnly && target.Has(schema.MatcherHyphens):
		default:
			return false
		}
	}
	return true
}

// Names splits a text as a list is split.
func Names(text string) []Item {
	var items []Item
	for start := 0; start < len(text); {
		length := strings.IndexAny(text[start:], "|,")
		if length < 0 {
			length = len(text) - start
		}
		field := text[start : start+length]
		if name := strings.TrimSpace(field); name != "" {
			items = append(items, Item{name, source.SpanAt(start+strings.Index(field, name), len(name))})
		}
		start += length + 1
	}
	return items
}

// Alternatives splits a pattern at each "|" that is outside groups and classes.
func Alternatives(text string) []Item {
	var items []Item
	start, depth, inClass := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case inClass || c == '[':
			inClass = c != ']'
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == '|' && depth == 0:
			items = append(items, Item{text[start:i], source.Span{Start: start, End: i}})
			start = i + 1
		}
	}
	return append(items, Item{text[start:], source.Span{Start: start, End: len(text)}})
}

// Part is the matcher of a piece of this pattern, such as one of its alternatives.
func (m *Matcher) Part(text string) Matcher {
	part := &pattern{text: text, budget: m.pattern.budget, whole: m.pattern}
	return Matcher{Text: text, Kind: Pattern, aboutTools: m.aboutTools, pattern: part}
}

// Err says why a pattern is not a valid regular expression. Such a matcher matches nothing.
func (m *Matcher) Err() error {
	if m.Kind != Pattern {
		return nil
	}
	return m.pattern.compile()
}

// Undecided reports whether a pattern could not be evaluated. Matches is then false, although it may match in Claude.
func (m *Matcher) Undecided() bool { return m.Kind == Pattern && m.pattern.undecided() }

// TooCostly reports whether the pattern is Undecided because of its length or its time.
func (m *Matcher) TooCostly() bool { return m.Kind == Pattern && m.pattern.costly.Load() }

// Matches reports whether the matcher matches the subject. A tool also matches under its former names.
func (m *Matcher) Matches(subject string) bool {
	if m.aboutTools {
		subject = schema.CanonicalTool(subject)
	}
	switch m.Kind {
	case List:
		return slices.ContainsFunc(m.Items, func(item Item) bool {
			return item.Text == subject || m.aboutTools && schema.CanonicalTool(item.Text) == subject
		})
	case Pattern:
		return m.pattern.matches(subject) || m.aboutTools && m.matchesAliasOf(subject)
	default:
		return true
	}
}

func (m *Matcher) matchesAliasOf(name string) bool {
	for i := range schema.Tools {
		tool := &schema.Tools[i]
		if tool.Status == schema.ToolAlias && tool.Replacement == name && m.pattern.matches(tool.Name) {
			return true
		}
	}
	return false
}

// Tools lists the built-in tools that the matcher matches, by their current names.
func (m *Matcher) Tools() []string {
	var names []string
	for i := range schema.Tools {
		if tool := &schema.Tools[i]; tool.Exists() && tool.Status != schema.ToolAlias && m.Matches(tool.Name) {
			names = append(names, tool.Name)
		}
	}
	return names
}

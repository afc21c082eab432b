package hookscript

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
)

// spell is a value as a part of a text.
func (m *machine) spell(v *value) string {
	switch {
	case v.kind == textKind, v.kind == numberKind && v.text != "", v.kind == fileKind:
		return v.text
	case v.kind == booleanKind && m.unit.language == python:
		return strings.ToUpper(v.text[:1]) + v.text[1:]
	case v.kind == booleanKind:
		return v.text
	}
	return answer.Unknown
}

// concat joins the parts as a text. A single part keeps all that is known of it, whatever white space is around it.
func (m *machine) concat(parts ...*value) *value {
	var only *value
	count := 0
	for _, part := range parts {
		if part.kind != textKind || strings.TrimSpace(part.text) != "" || part.miss != nil {
			only, count = part, count+1
		}
	}
	if count == 1 && (len(parts) == 1 && only.kind == textKind || !only.isScalar()) {
		return only
	}
	const maxForms = 4
	isChoice := func(part *value) bool { return part.kind == choiceKind }
	if i := slices.IndexFunc(parts, isChoice); i >= 0 && !slices.ContainsFunc(parts[i+1:], isChoice) &&
		m.isCurrent(parts[i]) && len(parts[i].items) <= maxForms {
		forms := slices.Clone(parts)
		return m.each(parts[i], func(item *value) *value { forms[i] = item; return m.concat(forms...) })
	}
	return m.concatTexts(parts)
}

func (m *machine) concatTexts(parts []*value) *value {
	var joined strings.Builder
	result, longest := &value{kind: textKind}, -1
	for _, part := range parts {
		piece := m.spell(part)
		joined.WriteString(piece)
		if joined.Len() > maxText {
			return derived(parts...)
		}
		if part.kind == textKind && len(piece) > longest && part.at.unit != nil {
			result.at, longest = part.at, len(piece)
		}
		result.fromEvent = result.fromEvent || part.comesFromEvent() && part.miss == nil
	}
	// Beside a part that works, one that is missing does not empty the text.
	m.steps += joined.Len() / 1024
	result.text = joined.String()
	if !result.fromEvent {
		result.miss = derived(parts...).miss
	}
	return result
}

// format fills in the % directives of Python and of printf.
func (m *machine) format(format *value, arguments []*value) *value {
	var parts []*value
	for rest := format.text; ; {
		before, after, found := strings.Cut(rest, "%")
		parts = append(parts, text(before, format.at))
		if !found {
			return m.concat(parts...)
		}
		verb := strings.IndexFunc(after, func(c rune) bool { return !strings.ContainsRune("0123456789.-+ #*", c) })
		switch {
		case verb < 0:
			return unknown
		case after[verb] == '%':
			parts = append(parts, text("%", place{}))
		case len(arguments) == 0:
			parts = append(parts, empty)
		case verb == 0 && after[0] == 's':
			parts = append(parts, arguments[0])
			arguments = arguments[1:]
		default:
			parts = append(parts, derived(arguments[0]))
			arguments = arguments[1:]
		}
		rest = after[verb+1:]
	}
}

func (m *machine) joinList(list, separator *value) *value {
	if list.kind != listKind || list.open || len(list.items) == 0 {
		return derived(list)
	}
	parts := []*value{list.items[0]}
	for _, item := range list.items[1:] {
		parts = append(parts, separator, item)
	}
	return m.concat(parts...)
}

func pathText(path string) *value {
	if path == "" || path == "." {
		return unknown
	}
	return text(path, place{})
}

func directoryOf(path string) string {
	if strings.Contains(path, answer.Unknown) {
		return answer.Unknown
	}
	return filepath.Dir(path)
}

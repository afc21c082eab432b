package hookscript

import (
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
		if joined.WriteString(piece); joined.Len() > maxText {
			return derived(parts...)
		}
		if part.kind == textKind && len(piece) > longest && part.at.unit != nil {
			result.at, longest = part.at, len(piece)
		}
		result.fromEvent = result.fromEvent || part.comesFromEvent() && part.miss == nil
	}
	// Beside a part that works, one that is missing does not empty the text.
	m.steps += joined.Len() / 1024
	if result.text = joined.String(); !result.fromEvent {
		result.miss = derived(parts...).miss
	}
	return result
}

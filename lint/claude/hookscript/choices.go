package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
)

// alternatives are the items of a choice, or the value itself.
func (v *value) alternatives() []*value {
	if v.kind == choiceKind {
		return v.items
	}
	return []*value{v}
}

// join is either for values of which one may stand in for the other.
func (m *machine) join(a, b *value) *value {
	if a != nil && b != nil && a != b {
		fallBack(a, b)
	}
	return m.either(a, b)
}

// either is the value that may be the one or the other. A variable that has no value yet is nil.
func (m *machine) either(a, b *value) *value {
	switch {
	case a == nil:
		return b
	case b == nil, same(a, b):
		return a
	// Stdin always holds the event, so what a script puts in its place for want of it is never used.
	case a.isEvent() && b.isBlank() && b.miss == nil:
		return a
	case b.isEvent() && a.isBlank() && a.miss == nil:
		return b
	// What may be the event or an unknown part of it may have any key.
	case a == wholeEvent && b == eventData, b == wholeEvent && a == eventData:
		return eventData
	}
	items := append(make([]*value, 0, len(a.alternatives())+len(b.alternatives())), a.alternatives()...)
	for _, item := range b.alternatives() {
		if !slices.ContainsFunc(items, func(other *value) bool { return same(item, other) }) {
			items = append(items, item)
		}
	}
	switch {
	case len(items) > maxAlternatives:
		return derived(a, b)
	case len(items) == len(a.items) && a.made >= m.branched && b.miss == nil:
		return a
	}
	choice := &value{kind: choiceKind, items: items, made: m.clock, fromEvent: a.comesFromEvent() || b.comesFromEvent()}
	return choice.missing(a.miss).missing(b.miss)
}

func same(a, b *value) bool {
	isPlain := a.isScalar() || a.kind <= foreignKind || a.kind == eventKind || a.kind == libraryKind
	// Messages with unknown parts are too many to keep apart, and the first stands for all.
	if isMessage(a) && isMessage(b) {
		return true
	}
	return a == b || isPlain && a.kind == b.kind && a.text == b.text && a.when == b.when && a.miss == b.miss
}

func isMessage(v *value) bool {
	return v.kind == textKind && v.miss == nil && len(v.text) > 1 && strings.Contains(v.text, answer.Unknown) &&
		strings.Contains(v.text, " ") && !strings.Contains(v.text, "{")
}

// each applies a function to every alternative of a value. The result is as old as the choice.
func (m *machine) each(v *value, apply func(*value) *value) (result *value) {
	if v.kind != choiceKind {
		return apply(v)
	}
	m.steps += len(v.items)
	if m.steps > maxSteps {
		return unknown
	}
	for _, item := range v.items {
		result = m.either(result, apply(item))
	}
	if result.kind == choiceKind && result.made > v.made {
		aged := *result
		aged.made = v.made
		return &aged
	}
	return result
}

// isCurrent reports whether every alternative of a choice can be here. A branch that was entered since it was
// made may have ruled some out.
func (m *machine) isCurrent(choice *value) bool { return choice.made >= m.branched }

// eachPath is each for what may do something, so that every alternative is a path of its own.
func (m *machine) eachPath(v *value, apply func(*value) *value) *value {
	if m.ended {
		return unknown
	}
	acts := func(v *value) bool { return v.kind == functionKind || v.kind == libraryKind || v.kind == objectKind }
	if v.kind != choiceKind || !slices.ContainsFunc(v.items, acts) {
		return m.each(v, apply)
	}
	j := m.fork()
	for _, item := range v.items {
		m.rewind(j)
		m.arrive(j, apply(item))
	}
	defer m.release(j)
	return m.merge(j, nil)
}

// keep is the choice of those alternatives that pass the test, or nil.
func (m *machine) keep(v *value, test func(*value) bool) (kept *value) {
	for _, item := range v.alternatives() {
		if test(item) {
			kept = m.either(kept, item)
		}
	}
	return kept
}

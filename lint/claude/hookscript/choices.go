package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
)

// alternatives are the items of a choice, or the value itself.
func (v *value) alternatives() []*value {
	if v.kind == unionKind {
		return v.items
	}
	return []*value{v}
}

// join is either for values of which one may stand in for the other.
func (in *interpreter) join(a, b *value) *value {
	if a != nil && b != nil && a != b {
		noteFallback(a, b)
	}
	return in.union(a, b)
}

// union is the value that may be the one or the other. A variable that has no value yet is nil.
func (in *interpreter) union(a, b *value) *value {
	switch {
	case a == nil:
		return b
	case b == nil, sameValue(a, b):
		return a
	// Stdin always holds the event, so what a script puts in its place for want of it is never used.
	case a.isEvent() && b.isBlank() && b.missing == nil:
		return a
	case b.isEvent() && a.isBlank() && a.missing == nil:
		return b
	// What may be the event or an unknown part of it may have any key.
	case a == wholeEvent && b == eventData, b == wholeEvent && a == eventData:
		return eventData
	}
	items := append(make([]*value, 0, len(a.alternatives())+len(b.alternatives())), a.alternatives()...)
	for _, item := range b.alternatives() {
		if !slices.ContainsFunc(items, func(other *value) bool { return sameValue(item, other) }) {
			items = append(items, item)
		}
	}
	switch {
	case len(items) > maxAlternatives:
		return derived(a, b)
	case len(items) == len(a.items) && a.createdAt >= in.branchedAt && b.missing == nil:
		return a
	}
	union := &value{kind: unionKind, items: items, createdAt: in.clock, fromEvent: a.comesFromEvent() || b.comesFromEvent()}
	return union.withMissing(a.missing).withMissing(b.missing)
}

func sameValue(a, b *value) bool {
	isPlain := a.isScalar() || a.kind <= opaqueKind || a.kind == eventKind || a.kind == libraryKind
	// Messages with unknown parts are too many to keep apart, and the first stands for all.
	if isMessage(a) && isMessage(b) {
		return true
	}
	return a == b || isPlain && a.kind == b.kind && a.text == b.text && a.snapshot == b.snapshot && a.missing == b.missing
}

func isMessage(v *value) bool {
	return v.kind == textKind && v.missing == nil && len(v.text) > 1 && strings.Contains(v.text, answer.Unknown) &&
		strings.Contains(v.text, " ") && !strings.Contains(v.text, "{")
}

// mapUnion applies a function to every alternative of a value. The result is as old as the choice.
func (in *interpreter) mapUnion(v *value, apply func(*value) *value) (result *value) {
	if v.kind != unionKind {
		return apply(v)
	}
	in.steps += len(v.items)
	if in.steps > maxSteps {
		return unknown
	}
	for _, item := range v.items {
		result = in.union(result, apply(item))
	}
	if result.kind == unionKind && result.createdAt > v.createdAt {
		aged := *result
		aged.createdAt = v.createdAt
		return &aged
	}
	return result
}

// isExact reports whether every alternative of a choice can be here. A branch that was entered since it was
// made may have ruled some out.
func (in *interpreter) isExact(union *value) bool { return union.createdAt >= in.branchedAt }

// branchOnUnion is each for what may do something, so that every alternative is a path of its own.
func (in *interpreter) branchOnUnion(v *value, apply func(*value) *value) *value {
	if in.ended {
		return unknown
	}
	acts := func(v *value) bool { return v.kind == functionKind || v.kind == libraryKind || v.kind == objectKind }
	if v.kind != unionKind || !slices.ContainsFunc(v.items, acts) {
		return in.mapUnion(v, apply)
	}
	j := in.fork()
	for _, item := range v.items {
		in.rewind(j)
		in.jump(j, apply(item))
	}
	defer in.release(j)
	return in.merge(j, nil)
}

// filterUnion is the choice of those alternatives that pass the test, or nil.
func (in *interpreter) filterUnion(v *value, test func(*value) bool) (kept *value) {
	for _, item := range v.alternatives() {
		if test(item) {
			kept = in.union(kept, item)
		}
	}
	return kept
}

package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
)

// truth is the outcome of a condition.
type truth uint8

const (
	maybe truth = iota
	always
	never
)

func truthOf(holds bool) truth {
	if holds {
		return always
	}
	return never
}

func (t truth) not() truth { return [...]truth{maybe, never, always}[t] }

func (t truth) value(operands ...*value) *value {
	result := derived(operands...)
	if t == maybe {
		return result
	}
	return [...]*value{always: yes, never: no}[t].missing(result.miss)
}

// forAll is the outcome that every alternative has, or maybe.
func forAll(v *value, test func(*value) truth) truth {
	if v.kind != choiceKind {
		return test(v)
	}
	outcome := test(v.items[0])
	for _, item := range v.items[1:] {
		if test(item) != outcome {
			return maybe
		}
	}
	return outcome
}

// truthy is the outcome of a value as a condition of Python or JavaScript.
func (m *machine) truthy(v *value) truth {
	return forAll(v, func(v *value) truth {
		switch v.kind {
		case absentKind, nullKind:
			return never
		case booleanKind:
			return truthOf(v.text == "true")
		case numberKind:
			if v.text != "" {
				return truthOf(strings.Trim(v.text, "0.") != "")
			}
		case textKind:
			if v.text == "" || strings.Trim(v.text, answer.Unknown) != "" {
				return truthOf(v.text != "")
			}
		case objectKind:
			isSet := func(member member) bool {
				return member.value.kind != absentKind &&
					member.value.kind != choiceKind
			}
			if m.unit.language != python || slices.ContainsFunc(v.object.members, isSet) {
				return always
			} else if v.miss != nil {
				return never
			}
		case jsonKind, functionKind:
			return always
		case eventKind:
			if v.text == "" || v.text == toolInput {
				return always
			}
		default:
		}
		return maybe
	})
}

// equal compares two values. Only constants are told apart.
func (m *machine) equal(a, b *value) truth {
	m.noteComparison(a, b)
	return forAll(a, func(a *value) truth {
		return forAll(b, func(b *value) truth {
			isNothing := func(v *value) bool { return v.kind == absentKind || v.kind == nullKind }
			isSomething := func(v *value) bool {
				return v.kind > nullKind && v.kind != libraryKind &&
					v.kind != eventKind
			}
			isConstant := func(v *value) bool {
				return v.isScalar() && !strings.Contains(v.text, answer.Unknown) &&
					(v.kind != numberKind || v.text != "")
			}
			switch {
			case isNothing(a) && isNothing(b):
				if a.kind == b.kind || m.unit.language == python {
					return always
				}
			case isNothing(a) && isSomething(b), isNothing(b) && isSomething(a):
				return never
			case isConstant(a) && isConstant(b) && (a.kind == b.kind || a.kind == textKind || b.kind == textKind):
				if a.kind == b.kind || a.kind != numberKind && b.kind != numberKind {
					return truthOf(a.kind == b.kind && a.text == b.text)
				}
			case a.kind == objectKind && b.kind == objectKind && m.unit.language == javascript:
				return truthOf(a.object == b.object)
			}
			return maybe
		})
	})
}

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
	return [...]*value{always: trueValue, never: falseValue}[t].withMissing(result.missing)
}

// forAll is the outcome that every alternative has, or maybe.
func forAll(v *value, test func(*value) truth) truth {
	if v.kind != unionKind {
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

func isSet(in member) bool { return in.value.kind != absentKind && in.value.kind != unionKind }

// truthy is the outcome of a value as a condition of Python or JavaScript.
func (in *interpreter) truthy(v *value) truth {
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
			if in.unit.language != python || slices.ContainsFunc(v.object.members, isSet) {
				return always
			} else if v.missing != nil {
				return never
			}
		case jsonKind, functionKind:
			return always
		case eventKind:
			if v.text == "" || v.text == toolInput {
				return always
			}
		}
		return in.undecided(v)
	})
}

// equal compares two values. Only constants are told apart.
func (in *interpreter) equal(a, b *value) truth {
	in.noteComparison(a, b)
	return forAll(a, func(a *value) truth {
		return forAll(b, func(b *value) truth { return in.equalOne(a, b) })
	})
}

func (in *interpreter) equalOne(a, b *value) truth {
	switch sameKind := a.kind == b.kind; {
	case a.isNullish() && b.isNullish() && (sameKind || in.unit.language == python):
		return always
	case a.isNullish() && b.isNeverNullish(), b.isNullish() && a.isNeverNullish():
		return never
	case !a.isConstant() || !b.isConstant():
		if sameKind && a.kind == objectKind && in.unit.language == javascript {
			return truthOf(a.object == b.object)
		}
	case sameKind:
		return truthOf(a.text == b.text)
	case a.kind != numberKind && b.kind != numberKind: // a number may equal a text or a boolean
		return never
	}
	return in.undecided(derived(a, b))
}

func (v *value) isNullish() bool { return v.kind == absentKind || v.kind == nullKind }

func (v *value) isNeverNullish() bool {
	return v.kind > nullKind && v.kind != libraryKind && v.kind != eventKind
}

func (v *value) isConstant() bool {
	_, isText := v.knownText()
	return isText || v.kind == booleanKind || v.kind == numberKind && v.text != ""
}

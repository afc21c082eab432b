package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
)

// maxAlternatives bounds a choice, and maxText a text that is put together.
const (
	maxAlternatives = 64
	maxText         = 64 << 10
)

type kind uint8

const (
	unknownKind kind = iota
	foreignKind      // unknown, and from code that is out of sight
	absentKind       // no such member, undefined, or no output
	nullKind
	booleanKind // text is "true" or "false"
	numberKind  // without text, another program's exit status
	textKind    // answer.Unknown stands for the parts that are not known
	listKind
	objectKind
	functionKind
	libraryKind // text is a dotted name, such as json.dumps
	fileKind    // text is its path
	eventKind   // text is the path of a field, or "" for the whole event
	jsonKind    // the JSON text of items[0]
	choiceKind  // one of items
)

// value is what is known of a value of any of the languages. Only objects and lists change.
type value struct {
	kind kind
	// fromEvent marks an unknown value that is made from the event, and open a list that has further items.
	fromEvent, open bool
	// made is when a choice was.
	made     int32
	text     string
	at       place
	items    []*value
	object   *object
	function *function
	// miss is the read in vain that the value comes from.
	miss *Miss
	// when is the state in which an exit status was chosen.
	when *snapshot
}

var (
	unknown   = &value{}
	eventData = &value{fromEvent: true}
	foreign   = &value{kind: foreignKind}
	absent    = &value{kind: absentKind}
	null      = &value{kind: nullKind}
	yes       = &value{kind: booleanKind, text: "true"}
	no        = &value{kind: booleanKind, text: "false"}
	empty     = &value{kind: textKind}
	newline   = &value{kind: textKind, text: "\n"}
	success   = &value{kind: numberKind, text: "0"}
	failure   = &value{kind: numberKind, text: "1"}
	anyStatus = &value{kind: numberKind}
	// rawEvent is what comes on stdin.
	rawEvent = &value{kind: jsonKind, items: []*value{{kind: eventKind}}}
)

func text(s string, at place) *value { return &value{kind: textKind, text: s, at: at} }

func library(name string) *value { return &value{kind: libraryKind, text: name} }

func encoded(v *value) *value {
	return &value{kind: jsonKind, items: []*value{v}, at: v.at, miss: v.miss}
}

// object is a dictionary, an instance, a class or a module.
type object struct {
	members []member
	// open holds a value once the object may have further members.
	open    cell
	isClass bool
}

type member struct {
	key string
	at  place
	*cell
}

func (o *object) find(key string) *cell {
	for i := range o.members {
		if o.members[i].key == key {
			return o.members[i].cell
		}
	}
	return nil
}

// known returns the whole of a text.
func (v *value) known() (string, bool) {
	return v.text, v.kind == textKind && !strings.Contains(v.text, answer.Unknown)
}

func (v *value) is(name string) bool { return v.kind == libraryKind && v.text == name }

// alternatives are the items of a choice, or the value itself.
func (v *value) alternatives() []*value {
	if v.kind == choiceKind {
		return v.items
	}
	return []*value{v}
}

func (v *value) isScalar() bool { return v.kind >= absentKind && v.kind <= textKind }

// isEvent reports whether the value is the event, a field of it, or the text of one of those.
func (v *value) isEvent() bool {
	return v.kind == eventKind || v.kind == jsonKind && v.items[0].kind == eventKind
}

func (v *value) comesFromEvent() bool { return v.fromEvent || v.isEvent() }

// works reports whether the value may stand in for one that was sought in vain, which a constant does not.
func (v *value) works() bool {
	switch {
	case v.miss != nil:
		return false
	case v.kind == choiceKind:
		return slices.ContainsFunc(v.items, (*value).works)
	case v.kind == textKind:
		return v.fromEvent || strings.Contains(v.text, answer.Unknown)
	}
	return v.kind <= foreignKind || v.isEvent()
}

func (v *value) isBlank() bool {
	switch v.kind {
	case absentKind, nullKind:
		return true
	case textKind:
		return strings.TrimSpace(v.text) == "" || v.text == "{}"
	case objectKind:
		return len(v.object.members) == 0
	case jsonKind:
		return v.items[0].isBlank()
	}
	return false
}

// missing marks a value as coming from a read in vain.
func (v *value) missing(miss *Miss) *value {
	if miss == nil || v.miss != nil {
		return v
	}
	marked := *v
	marked.miss = miss
	return &marked
}

// derived is the unknown result of something that is done with the values.
func derived(values ...*value) *value {
	result := unknown
	for _, v := range values {
		switch {
		case v.miss != nil:
			return unknown.missing(v.miss)
		case v.kind == foreignKind:
			result = foreign
		case v.comesFromEvent() && result == unknown:
			result = eventData
		}
	}
	return result
}

// fallBack notes that one value is used where the other is empty.
func fallBack(first, second *value) {
	// A variable or an argument with a default is an option.
	isOption := first.miss != nil && first.miss.Origin != Field && second.miss == nil && !second.isBlank()
	if first.miss != nil && (second.works() || isOption) {
		first.miss.HasFallback = true
	}
	// Of several names that are tried in vain, the first stands for all.
	if second.miss != nil && (first.works() || first.miss != nil && first.miss != second.miss) {
		second.miss.HasFallback = true
	}
}

// inPlaceOf is the second of two values, where the first has turned out to be empty.
func inPlaceOf(first, second *value) *value {
	if fallBack(first, second); first.miss == nil || second.works() {
		return second
	}
	marked := *second
	marked.miss = first.miss
	return &marked
}

// join is the value that may be either. A variable that has no value yet is nil.
func (m *machine) join(a, b *value) *value {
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
	}
	fallBack(a, b)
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
	if m.steps += len(v.items); m.steps > maxSteps {
		return unknown
	}
	for _, item := range v.items {
		result = m.join(result, apply(item))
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

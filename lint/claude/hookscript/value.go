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
	opaqueKind       // unknown, and from code that is out of sight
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
	unionKind   // one of items
)

// value is what is known of a value of any of the languages. Only objects and lists change.
type value struct {
	kind kind
	// fromEvent marks an unknown value that is made from the event, and open a list that has further items.
	fromEvent, open bool
	// createdAt is when a choice was.
	createdAt int32
	text      string
	at        place
	items     []*value
	object    *object
	function  *function
	// missing is the read in vain that the value comes from.
	missing *MissingRead
	// snapshot is the state in which an exit status was chosen.
	snapshot *snapshot
}

var (
	unknown       = &value{}
	eventData     = &value{fromEvent: true}
	opaque        = &value{kind: opaqueKind}
	absent        = &value{kind: absentKind}
	null          = &value{kind: nullKind}
	trueValue     = &value{kind: booleanKind, text: "true"}
	falseValue    = &value{kind: booleanKind, text: "false"}
	emptyText     = &value{kind: textKind}
	newline       = &value{kind: textKind, text: "\n"}
	success       = &value{kind: numberKind, text: "0"}
	failure       = &value{kind: numberKind, text: "1"}
	unknownStatus = &value{kind: numberKind}
	// rawEvent is what comes on stdin, and wholeEvent what that is once it is parsed.
	rawEvent   = &value{kind: jsonKind, items: []*value{wholeEvent}}
	wholeEvent = &value{kind: eventKind}
)

func newText(s string, at place) *value { return &value{kind: textKind, text: s, at: at} }

func newLibrary(name string) *value { return &value{kind: libraryKind, text: name} }

func jsonOf(v *value) *value {
	return &value{kind: jsonKind, items: []*value{v}, at: v.at, missing: v.missing}
}

// object is a dictionary, an instance, a class or a module.
type object struct {
	members []member
	// open holds a value once the object may have further members.
	open    cell
	isClass bool
	// fields are those of a data class or of its instance, in their order, if all are known.
	fields []string
}

type member struct {
	key string
	at  place
	*cell
}

func (o *object) lookupMember(key string) *cell {
	for i := range o.members {
		if o.members[i].key == key {
			return o.members[i].cell
		}
	}
	return nil
}

// knownText returns the whole of a text.
func (v *value) knownText() (string, bool) {
	return v.text, v.kind == textKind && !strings.Contains(v.text, answer.Unknown)
}

func (v *value) isLibrary(name string) bool { return v.kind == libraryKind && v.text == name }

func (v *value) isNumber(text string) bool { return v.kind == numberKind && v.text == text }

func (v *value) isScalar() bool { return v.kind >= absentKind && v.kind <= textKind }

// isEvent reports whether the value is the event, a field of it, or the text of one of those.
func (v *value) isEvent() bool {
	return v.kind == eventKind || v.kind == jsonKind && v.items[0].kind == eventKind
}

// hasCustomFormat reports whether code of the script decides how an object is written as text or as JSON.
func (v *value) hasCustomFormat() bool {
	isSign := func(method string) bool { return v.object.lookupMember(method) != nil }
	return v.kind == objectKind &&
		(v.object.fields != nil || slices.ContainsFunc([]string{"toJSON", "toString", "__init__", "__str__"}, isSign))
}

func (v *value) comesFromEvent() bool { return v.fromEvent || v.isEvent() }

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

// derived is the unknown result of something that is done with the values.
func derived(values ...*value) *value {
	result := unknown
	for _, v := range values {
		switch {
		case v.missing != nil:
			return unknown.withMissing(v.missing)
		case v.kind == opaqueKind:
			result = opaque
		case v.comesFromEvent() && result == unknown:
			result = eventData
		}
	}
	return result
}

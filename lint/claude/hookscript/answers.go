package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/doc"
	"mcplint/schema"
)

// answerOf interprets a printed value as the hook's JSON answer. It returns nil if the value is none.
func (in *interpreter) answerOf(v *value, printed *Print) *Answer {
	isBraced := v.kind == textKind && strings.HasPrefix(strings.TrimSpace(v.text), "{")
	if v.kind != jsonKind && v.kind != objectKind && !isBraced {
		return nil
	}
	result := &Answer{Print: *printed, places: map[*doc.Node]memberPlaces{}}
	builder := jsonBuilder{interpreter: in, Answer: result, forms: 1}
	switch v.kind {
	case objectKind: // printed in the language's own notation, which is not JSON
		if answer.IsAnswer(builder.node(v, printed.at, 0)) {
			return result
		}
		return nil
	case textKind:
		return result.parse(strings.TrimSpace(v.text), v.at.or(printed.at))
	}
	for ; builder.form < builder.forms; builder.form++ {
		if object := builder.node(v.items[0], printed.at, 0); object.Is(schema.Object) {
			result.Objects = append(result.Objects, object)
		} else if object != nil && object.Type == 0 {
			in.mayAnswer = true
		}
	}
	if result.Objects == nil {
		return nil
	}
	return result
}

// unknownValue stands for a wholly unknown value in a text that is parsed as JSON.
const unknownValue = answer.Unknown + "?"

// parse reads the answer from a JSON text, whose unknown parts are assumed to be well-formed. It returns nil if the
// text is invalid but those parts, or a later print, might make it valid.
func (a *Answer) parse(text string, at place) *Answer {
	filled, hasUnknownValue, depth := fillUnknownParts(text)
	object := answer.Parse(filled)
	if object == nil && (hasUnknownValue || !strings.HasSuffix(text, "}") || depth > 0) {
		return nil
	}
	if object != nil {
		a.Objects = []*doc.Node{object}
		a.recordPlaces(object, at)
	}
	return a
}

// fillUnknownParts escapes the unknown parts of a JSON text within strings, and writes unknownValue for the others.
// depth is the number of braces that are left open.
func fillUnknownParts(text string) (_ string, hasUnknownValue bool, depth int) {
	var filled strings.Builder
	inString := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == answer.Unknown[0] && inString:
			filled.WriteString(`\u0000`)
			continue
		case c == answer.Unknown[0]:
			filled.WriteString(`"\u0000?"`)
			hasUnknownValue = true
			continue
		case c == '\\' && i+1 < len(text) && text[i+1] != answer.Unknown[0]:
			filled.WriteByte(c)
			i++
		case c == '"':
			inString = !inString
		case c == '{' && !inString:
			depth++
		case c == '}' && !inString:
			depth--
		}
		filled.WriteByte(text[i])
	}
	return filled.String(), hasUnknownValue, depth
}

// memberPlaces is where a node of an answer has its key and its value in the code.
type memberPlaces struct{ key, value place }

// recordPlaces finds the keys and values of a parsed text in the code that the text comes from.
func (a *Answer) recordPlaces(node *doc.Node, at place) {
	if node.Text == unknownValue {
		node.Type, node.Text = 0, ""
	}
	key := at.findWord(node.Key)
	a.places[node] = memberPlaces{key, key.after(at).findWord(node.Text)}
	if node.IsContainer() || node.Type == 0 {
		a.places[node] = memberPlaces{key, key}
	}
	for child := range node.Members() {
		a.recordPlaces(child, at)
	}
}

// jsonBuilder converts a value to JSON. A value with unions has several forms: form n takes the nth alternative of
// each.
type jsonBuilder struct {
	*interpreter
	*Answer
	form, forms int
}

// node converts one value. It returns nil for one that JSON leaves out.
func (b *jsonBuilder) node(v *value, at place, depth int) *doc.Node {
	const deepest = 4
	if v.kind == unionKind {
		present := slices.DeleteFunc(slices.Clone(v.items), func(item *value) bool { return item.kind == absentKind })
		isKnown := len(present) == 1 && !present[0].isBlank() || len(present) > 0 && b.isExact(v)
		v = unknown
		if isKnown {
			b.forms = max(b.forms, len(present))
			v = present[b.form%len(present)]
		}
	}
	node := &doc.Node{Type: jsonType(v)}
	b.places[node] = memberPlaces{v.at.or(at), v.at.or(at)}
	switch {
	case v.kind == absentKind:
		return nil
	case v.missing != nil, v.kind == objectKind && depth == deepest, v.hasCustomFormat():
		node.Type = 0
	case v.kind == jsonKind:
		node.Text = answer.Unknown
	case v.kind == listKind:
		node.Children = []*doc.Node{{Parent: node}}
	case v.kind == objectKind:
		b.addMembers(node, v.object, at, depth)
	case v.isScalar():
		node.Text = v.text
	}
	return node
}

func (b *jsonBuilder) addMembers(node *doc.Node, o *object, at place, depth int) {
	for _, member := range o.members {
		if child := b.node(member.value, member.at.or(at), depth+1); child != nil {
			if o.open.value != nil && child.Is(schema.Null) { // a loop over the keys may have removed it
				child.Type = 0
			}
			child.Key, child.Parent, node.Children = member.key, node, append(node.Children, child)
			b.places[child] = memberPlaces{member.at.or(at), b.places[child].value}
		}
	}
	if o.open.value != nil {
		node.Children = append(node.Children, &doc.Node{Key: answer.Unknown, Parent: node})
	}
}

func jsonType(v *value) schema.Type {
	switch v.kind {
	case nullKind:
		return schema.Null
	case booleanKind:
		return schema.Boolean
	case numberKind:
		return schema.Number
	case textKind, jsonKind:
		return schema.String
	case listKind:
		return schema.Array
	case objectKind:
		return schema.Object
	default:
		return 0
	}
}

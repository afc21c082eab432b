package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/claude/answer"
	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// stream is where a file descriptor leads. The zero value leads to where nobody looks.
type stream struct {
	// hooks is stdout or stderr for the hook's own.
	hooks int
	// captured holds what has been written to a pipe or a substitution.
	captured *cell
}

const (
	stdout = 1
	stderr = 2
)

func (s stream) isHooks() bool { return s.hooks != 0 }

// capture follows code whose stdout is kept, and gives that.
func (m *machine) capture(run func()) *value {
	outer, kept := m.streams, &cell{value: empty, made: m.tick()}
	m.streams[stdout] = stream{captured: kept}
	run()
	m.streams = outer
	return kept.value
}

// write prints a value on a file descriptor.
func (m *machine) write(descriptor int, v *value, at place) {
	switch to := m.streams[descriptor]; {
	case m.ended:
	case to.captured != nil && to.captured.value == empty:
		m.set(to.captured, v)
	case to.captured != nil:
		m.set(to.captured, m.concat(to.captured.value, v))
	case !to.isHooks(), v.kind == textKind && strings.TrimSpace(v.text) == "":
	case v.kind == choiceKind && m.isCurrent(v):
		j := m.fork()
		for _, item := range v.items {
			m.rewind(j)
			m.write(descriptor, item, at)
			m.arrive(j, nil)
		}
		m.merge(j, nil)
	case to.hooks == stderr:
		m.toStderr(v, at)
	default:
		m.toStdout(v, at)
	}
}

func (m *machine) say(v *value, at place) *Print {
	m.pass(v)
	m.said = &Print{Text: m.spell(v), Before: m.said, StderrElsewhere: m.streams[stderr].hooks != stderr, at: at, clock: m.tick()}
	return m.said
}

func (m *machine) toStderr(v *value, at place) {
	said := m.say(v, at)
	m.stderr = said.clock
	if printed := m.answerOf(v, said); printed != nil && printed.Objects != nil {
		printed.OnStderr = true
		m.addAnswer(printed)
	}
}

func (m *machine) toStdout(v *value, at place) {
	if m.facts.Prints = true; m.unfinished != nil {
		v, m.unfinished = m.concatTexts([]*value{m.unfinished, v}), nil
	}
	said := m.say(v, at)
	trimmed := strings.TrimSpace(said.Text)
	before := m.answerBefore()
	switch printed := m.answerOf(v, said); {
	case printed != nil:
		printed.Beside, printed.Follows, m.answer = m.text, before, printed
		m.addAnswer(printed)
	case strings.HasPrefix(trimmed, "{") && strings.Count(trimmed, "{") > strings.Count(trimmed, "}"):
		m.unfinished = v
	case mayBeJSON(v), strings.HasPrefix(trimmed, "{"):
		m.mayAnswer = true
	default:
		if m.lastText = said; len(trimmed) > schema.MaxHookContext {
			m.note(LongText, at, trimmed)
		}
		isProse := strings.ContainsFunc(trimmed, ascii.IsLetter) && !strings.Contains(trimmed, `":`) && !m.mayAnswer
		if isProse && m.text == nil {
			m.text = said
		}
		if isProse && before != nil && before.Beside == nil {
			before.Beside = said
		}
	}
}

// answerBefore is an answer that is certain to be on stdout, or from which a path leads here with no condition between.
func (m *machine) answerBefore() *Answer {
	for _, printed := range m.answers {
		if m.answer == nil && !printed.OnStderr && printed.clock > m.branched {
			return printed
		}
	}
	return m.answer
}

func mayBeJSON(v *value) bool {
	return slices.ContainsFunc(v.alternatives(), func(v *value) bool {
		return v.kind == jsonKind || v.kind == foreignKind || v.kind == textKind && strings.HasPrefix(strings.TrimSpace(v.text), "{")
	})
}

func (m *machine) addAnswer(printed *Answer) {
	m.facts.Answers, m.answers = append(m.facts.Answers, printed), append(slices.Clip(m.answers), printed)
}

// answerOf reads what is printed as an answer, or returns nil.
func (m *machine) answerOf(v *value, said *Print) *Answer {
	isBraced := v.kind == textKind && strings.HasPrefix(strings.TrimSpace(v.text), "{")
	if v.kind != jsonKind && v.kind != objectKind && !isBraced {
		return nil
	}
	printed := &Answer{Print: *said, places: map[*doc.Node][2]place{}}
	switch v.kind {
	case objectKind: // the language's own notation
		if object := (&converter{machine: m, Answer: printed}).node(v, said.at, 0); answer.IsAnswer(object) {
			return printed
		}
		return nil
	case textKind:
		return printed.parse(strings.TrimSpace(v.text), cmpPlace(v.at, said.at))
	default:
	}
	for c := (converter{machine: m, Answer: printed, forms: 1}); c.form < c.forms; c.form++ {
		if object := c.node(v.items[0], said.at, 0); object.Is(schema.Object) {
			printed.Objects = append(printed.Objects, object)
		} else if object != nil && object.Type == 0 {
			m.mayAnswer = true
		}
	}
	if printed.Objects == nil {
		return nil
	}
	return printed
}

// unknownValue stands for a value of which nothing is known, in a text that is parsed as JSON.
const unknownValue = answer.Unknown + "?"

// parse reads a text with unknown parts, which are taken to be well-formed.
func (a *Answer) parse(text string, at place) *Answer {
	var filled strings.Builder
	inString, guessed, depth := false, false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == answer.Unknown[0] && inString:
			filled.WriteString(`\u0000`)
			continue
		case c == answer.Unknown[0]:
			filled.WriteString(`"\u0000?"`)
			guessed = true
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
	object := answer.Parse(filled.String())
	if object == nil && (guessed || !strings.HasSuffix(text, "}") || depth > 0) {
		return nil
	}
	if object != nil {
		a.Objects = []*doc.Node{object}
		a.locate(object, at)
	}
	return a
}

// locate finds the keys and values of a parsed text in the code that the text comes from.
func (a *Answer) locate(node *doc.Node, at place) {
	if node.Text == unknownValue {
		node.Type, node.Text = 0, ""
	}
	key := at.find(node.Key)
	a.places[node] = [2]place{key, key.after(at).find(node.Text)}
	if node.Is(schema.Object|schema.Array) || node.Type == 0 {
		a.places[node] = [2]place{key, key}
	}
	for child := range node.Members() {
		a.locate(child, at)
	}
}

// converter makes the forms of a value as JSON. Each form takes the next alternative of every choice.
type converter struct {
	*machine
	*Answer
	form, forms int
}

// node gives nil for what JSON leaves out.
func (c *converter) node(v *value, at place, depth int) *doc.Node {
	const deepest = 4
	if v.kind == choiceKind {
		present := slices.DeleteFunc(slices.Clone(v.items), func(item *value) bool { return item.kind == absentKind })
		isSure := len(present) == 1 && !present[0].isBlank() || len(present) > 0 && c.isCurrent(v)
		if v = unknown; isSure {
			c.forms = max(c.forms, len(present))
			v = present[c.form%len(present)]
		}
	}
	node := &doc.Node{Type: jsonType(v)}
	c.places[node] = [2]place{cmpPlace(v.at, at), cmpPlace(v.at, at)}
	switch {
	case v.kind == absentKind:
		return nil
	case v.miss != nil, v.kind == objectKind && depth == deepest:
		node.Type = 0
	case v.kind == jsonKind:
		node.Text = answer.Unknown
	case v.kind == listKind:
		node.Children = []*doc.Node{{Parent: node}}
	case v.kind == objectKind:
		c.addMembers(node, v.object, at, depth)
	case v.isScalar():
		node.Text = v.text
	}
	return node
}

func (c *converter) addMembers(node *doc.Node, o *object, at place, depth int) {
	for _, member := range o.members {
		if child := c.node(member.value, cmpPlace(member.at, at), depth+1); child != nil {
			child.Key, child.Parent, node.Children = member.key, node, append(node.Children, child)
			c.places[child] = [2]place{cmpPlace(member.at, at), c.places[child][1]}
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

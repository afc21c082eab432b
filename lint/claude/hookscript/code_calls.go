package hookscript

import (
	"slices"
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/code"
)

// function is one that the script defines.
type function struct {
	node  *code.Node
	scope *scope
	unit  *unit
	// native stands in for node in a function that the runtime makes, such as a promise's resolve.
	native func(*call) *value
	// isMethod marks one of a Python class that takes the instance first, and running one that is being followed.
	isMethod, running bool
}

func native(run func(*call) *value) *value {
	return &value{kind: functionKind, function: &function{native: run}}
}

// call is what a function is given.
type call struct {
	at        place
	receiver  *value
	arguments []*value
	keywords  []member
	// spread means that there may be further arguments.
	spread bool
}

// argument returns one by its position or by its keyword, or absent.
func (c *call) argument(index int, keyword string) *value {
	for _, named := range c.keywords {
		if named.key == keyword {
			return named.value
		}
	}
	switch {
	case index >= 0 && index < len(c.arguments):
		return c.arguments[index]
	case c.spread:
		return unknown
	}
	return absent
}

func (c *call) first() *value { return c.argument(0, "") }

func (m *machine) closure(node *code.Node) *value {
	if node.Text == code.Decorated {
		return foreign
	}
	return &value{kind: functionKind, function: &function{node: node, scope: m.scope, unit: m.unit}}
}

func (m *machine) class(node *code.Node) *value {
	class := m.newObject(m.at(node))
	for _, base := range m.evalAll(node.Kids[0].Kids) {
		if base.kind == objectKind {
			m.putAll(class.object, base)
		} else {
			class.object.open.value = foreign
		}
	}
	if node.Text == code.Decorated {
		class.object.open.value, class.object.fields = foreign, m.dataFields(node)
	}
	outer := m.scope
	m.scope = m.newScope(outer)
	m.runAll(node.Kids[1].Kids)
	for _, defined := range m.scope.members {
		if isFunction(defined) {
			method := defined.value.function
			isPlain := method.node != nil && method.node.Text == ""
			method.scope, method.isMethod = outer, isPlain && m.unit.language == python
		}
		if defined.value != nil {
			m.put(class.object, text(defined.key, place{}), defined.value)
		}
	}
	m.scope, class.object.isClass = outer, true
	return class
}

// dataFields lists the annotated names of a plain data class.
func (m *machine) dataFields(class *code.Node) (fields []string) {
	written := m.at(class).text()
	if !anyof.Prefix(written, "@dataclass", "@dataclasses.dataclass") || len(class.Kids[0].Kids) > 0 ||
		anyof.Substring(written, "ClassVar", "InitVar", "KW_ONLY", "kw_only", "init=", "@dataclass_") {
		return nil
	}
	for _, node := range class.Kids[1].Kids {
		if node.Kind == code.Assign && strings.HasPrefix(m.unit.text[node.Kids[0].Span().End:], ":") {
			fields = append(fields, node.Kids[0].Text)
		}
	}
	return fields
}

// asDictionary is the fields of an instance of a data class, and any other value as it is.
func (m *machine) asDictionary(v *value, at place, depth int) *value {
	if v.kind != objectKind || v.object.fields == nil || depth > maxCalls || !m.step() {
		return v
	}
	result := m.newObject(at)
	for _, name := range v.object.fields {
		field := m.each(m.objectMember(v, name), func(v *value) *value { return m.asDictionary(v, at, depth+1) })
		m.put(result.object, text(name, at), field)
	}
	return result
}

func (m *machine) call(node *code.Node) *value {
	callee, c := node.Kids[0], &call{at: m.at(node)}
	isMethod := callee.Kind == code.Member && callee.Kids[1].Kind == code.String
	var target *value
	if isMethod {
		c.receiver = m.eval(callee.Kids[0])
	} else {
		target = m.eval(callee)
	}
	for _, argument := range node.Kids[1:] {
		switch argument.Kind {
		case code.Pair:
			key, v := argument.Kids[0], m.eval(argument.Kids[1])
			c.keywords = append(c.keywords, member{key.Text, m.at(key), &cell{value: v}})
		case code.Spread:
			m.eval(argument)
			c.spread = true
		default:
			if v := m.eval(argument); !c.spread {
				c.arguments = append(c.arguments, v)
			}
		}
	}
	if !isMethod {
		return m.eachPath(target, func(target *value) *value { return m.invoke(target, c) })
	}
	return m.eachPath(c.receiver, func(receiver *value) *value {
		c.receiver = receiver
		return m.method(callee.Kids[1].Text, c)
	})
}

func (m *machine) invoke(target *value, c *call) *value {
	switch {
	case target.kind == functionKind && target.function.native != nil:
		return target.function.native(c)
	case target.kind == functionKind:
		return m.apply(target.function, c)
	case target.kind == libraryKind:
		return m.callLibrary(target.text, c)
	case target.kind == objectKind && target.object.isClass:
		return m.construct(target.object, c)
	case target.isNothing():
		return unknown
	}
	return m.callForeign(c)
}

// callForeign allows for a function that is out of sight.
func (m *machine) callForeign(c *call) *value {
	m.loseSight()
	m.callBack(c)
	for _, v := range c.arguments {
		m.pass(v)
		if v.kind == objectKind {
			m.put(v.object, unknown, unknown)
		}
	}
	return foreign
}

// callBack follows the functions among the arguments, which may be called at any time, or never.
// It gives the read in vain that the result of the last comes from, or nil.
func (m *machine) callBack(c *call, arguments ...*value) (miss *Miss) {
	for _, v := range c.arguments {
		if v.kind != functionKind {
			continue
		}
		m.branch(maybe, func() *value {
			before := m.state
			m.text, m.answer, m.stdinRead = nil, nil, maybe
			miss = m.invoke(v, &call{at: c.at, arguments: arguments, spread: true}).miss
			m.text, m.answer, m.stdinRead = before.text, before.answer, before.stdinRead
			return nil
		}, nothing)
	}
	return miss
}

func (m *machine) construct(class *object, c *call) *value {
	initializer := class.find("__init__")
	if m.unit.language == javascript {
		initializer = class.find("constructor")
	}
	// A data class sets its members in a way that is not seen. Keywords or the order of its fields tell which gets what.
	isRecord := class.open.value != nil && initializer == nil
	isTold := len(c.arguments) <= len(class.fields) && len(class.fields)+len(c.keywords) > 0 && !c.spread
	if isRecord && (!isTold || class.find("__post_init__") != nil) {
		return foreign
	}
	instance := m.newObject(c.at)
	m.putAll(instance.object, &value{kind: objectKind, object: class})
	instance.object.open.value, instance.object.fields = foreign, class.fields
	switch {
	case isRecord:
		for i, argument := range c.arguments {
			m.put(instance.object, text(class.fields[i], c.at), argument)
		}
		m.update(instance, &call{keywords: c.keywords})
	case initializer != nil:
		c.receiver = instance
		m.invoke(initializer.value, c)
	}
	return instance
}

// apply follows a function of the script's own.
func (m *machine) apply(f *function, c *call) *value {
	if f.running || m.calls >= maxCalls {
		return derived(c.arguments...)
	}
	// A large library must not use up the steps that the script itself needs.
	if f.unit.isImported && m.steps > maxLibrarySteps {
		return m.callForeign(c)
	}
	outer := m.frame
	m.frame = frame{unit: f.unit, scope: m.newScope(f.scope), returns: m.fork()}
	f.running = true
	m.calls++
	m.bindParameters(f, c)
	returns := m.returns
	if body := f.node.Kids[1]; body.Kind == code.Block {
		m.runAll(body.Kids)
	} else {
		m.run(body)
	}
	result := m.endCall(returns, m.noResult())
	if f.node.Kids[1].Kind == code.Block && result.kind == nullKind && strings.Contains(m.at(f.node).text(), "yield") {
		result = unknown
	}
	m.frame, f.running = outer, false
	m.calls--
	return result
}

// bindParameters gives a function's new scope its receiver and its arguments.
func (m *machine) bindParameters(f *function, c *call) {
	switch {
	case c.receiver == nil:
	case f.isMethod && c.receiver.kind == objectKind && !c.receiver.object.isClass, f.node.Text == code.ClassMethod:
		c = &call{c.at, nil, append([]*value{c.receiver}, c.arguments...), c.keywords, c.spread}
	case f.node.Text != "=>" && f.unit.language == javascript:
		m.scope.declare("this").value = c.receiver
	}
	for i, parameter := range f.node.Kids[0].Kids {
		name := parameter
		if parameter.Kind == code.Default {
			name = parameter.Kids[0]
		}
		if parameter.Kind == code.Spread {
			rest := unknown
			if parameter.Text == "**" {
				rest = m.spareKeywords(f, c)
			} else if !c.spread {
				rest = &value{kind: listKind, items: c.arguments[min(i, len(c.arguments)):]}
			}
			m.bind(parameter.Kids[0], rest)
			c = &call{at: c.at, keywords: c.keywords, spread: c.spread}
		} else if v := c.argument(i, name.Text); v == absent && f.unit.language == python && name == parameter {
			m.bind(parameter, unknown)
		} else {
			m.bind(parameter, v)
		}
	}
}

// spareKeywords is the dictionary of a call's keywords that name no parameter.
func (m *machine) spareKeywords(f *function, c *call) *value {
	isParameter := func(keyword member) bool {
		return slices.ContainsFunc(f.node.Kids[0].Kids, func(parameter *code.Node) bool {
			return parameter.Text == keyword.key || parameter.Kind == code.Default && parameter.Kids[0].Text == keyword.key
		})
	}
	spare := slices.DeleteFunc(slices.Clone(c.keywords), isParameter)
	return m.update(m.newObject(c.at), &call{keywords: spare, spread: c.spread})
}

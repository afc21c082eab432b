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

func newNative(run func(*call) *value) *value {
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

func (in *interpreter) closure(node *code.Node) *value {
	if node.Text == code.Decorated {
		return opaque
	}
	return &value{kind: functionKind, function: &function{node: node, scope: in.scope, unit: in.unit}}
}

func (in *interpreter) class(node *code.Node) *value {
	class := in.newObject(in.placeOfCode(node))
	for _, base := range in.evalAll(node.Kids[0].Kids) {
		if base.kind == objectKind {
			in.copyMembers(class.object, base)
		} else {
			class.object.open.value = opaque
		}
	}
	if node.Text == code.Decorated {
		class.object.open.value, class.object.fields = opaque, in.dataFields(node)
	}
	outer := in.scope
	in.scope = in.newScope(outer)
	in.runStatements(node.Kids[1].Kids)
	for _, defined := range in.scope.members {
		if isFunction(defined) {
			method := defined.value.function
			isPlain := method.node != nil && method.node.Text == ""
			method.scope, method.isMethod = outer, isPlain && in.unit.language == python
		}
		if defined.value != nil {
			in.setMember(class.object, newText(defined.key, place{}), defined.value)
		}
	}
	in.scope, class.object.isClass = outer, true
	return class
}

// dataFields lists the annotated names of a plain data class.
func (in *interpreter) dataFields(class *code.Node) (fields []string) {
	written := in.placeOfCode(class).text()
	if !anyof.Prefix(written, "@dataclass", "@dataclasses.dataclass") || len(class.Kids[0].Kids) > 0 ||
		anyof.Substring(written, "ClassVar", "InitVar", "KW_ONLY", "kw_only", "init=", "@dataclass_") {
		return nil
	}
	for _, node := range class.Kids[1].Kids {
		if node.Kind == code.Assign && strings.HasPrefix(in.unit.text[node.Kids[0].Span().End:], ":") {
			fields = append(fields, node.Kids[0].Text)
		}
	}
	return fields
}

// asDictionary is the fields of an instance of a data class, and any other value as it is.
func (in *interpreter) asDictionary(v *value, at place, depth int) *value {
	if v.kind != objectKind || v.object.fields == nil || depth > maxCalls || !in.step() {
		return v
	}
	result := in.newObject(at)
	for _, name := range v.object.fields {
		field := in.mapUnion(in.objectMember(v, name), func(v *value) *value { return in.asDictionary(v, at, depth+1) })
		in.setMember(result.object, newText(name, at), field)
	}
	return result
}

func (in *interpreter) evalCall(node *code.Node) *value {
	callee, c := node.Kids[0], &call{at: in.placeOfCode(node)}
	isMethod := callee.Kind == code.Member && callee.Kids[1].Kind == code.String
	var target *value
	if isMethod {
		c.receiver = in.eval(callee.Kids[0])
	} else {
		target = in.eval(callee)
	}
	for _, argument := range node.Kids[1:] {
		switch argument.Kind {
		case code.Pair:
			key, v := argument.Kids[0], in.eval(argument.Kids[1])
			c.keywords = append(c.keywords, member{key.Text, in.placeOfCode(key), &cell{value: v}})
		case code.Spread:
			in.eval(argument)
			c.spread = true
		default:
			if v := in.eval(argument); !c.spread {
				c.arguments = append(c.arguments, v)
			}
		}
	}
	if !isMethod {
		return in.branchOnUnion(target, func(target *value) *value { return in.invoke(target, c) })
	}
	return in.branchOnUnion(c.receiver, func(receiver *value) *value {
		c.receiver = receiver
		return in.callMethod(callee.Kids[1].Text, c)
	})
}

func (in *interpreter) invoke(target *value, c *call) *value {
	switch {
	case target.kind == functionKind && target.function.native != nil:
		return target.function.native(c)
	case target.kind == functionKind:
		return in.callDefined(target.function, c)
	case target.kind == libraryKind:
		return in.callLibrary(target.text, c)
	case target.kind == objectKind && target.object.isClass:
		return in.construct(target.object, c)
	case target.isNullish():
		return unknown
	}
	return in.callOpaque(c)
}

// callOpaque allows for a function that is out of sight.
func (in *interpreter) callOpaque(c *call) *value {
	in.assumeOpaqueCode()
	in.runCallbacks(c)
	for _, v := range c.arguments {
		in.noteEscape(v)
		if v.kind == objectKind {
			in.setMember(v.object, unknown, unknown)
		}
	}
	return opaque
}

// runCallbacks follows the functions among the arguments, which may be called at any time, or never.
// It gives the read in vain that the result of the last comes from, or nil.
func (in *interpreter) runCallbacks(c *call, arguments ...*value) (read *MissingRead) {
	for _, v := range c.arguments {
		if v.kind != functionKind {
			continue
		}
		in.branch(maybe, func() *value {
			before := in.state
			in.certainText, in.certainAnswer, in.stdinRead = nil, nil, maybe
			read = in.invoke(v, &call{at: c.at, arguments: arguments, spread: true}).missing
			in.certainText, in.certainAnswer, in.stdinRead = before.certainText, before.certainAnswer, before.stdinRead
			return nil
		}, emptyBranch)
	}
	return read
}

func (in *interpreter) construct(class *object, c *call) *value {
	initializer := class.lookupMember("__init__")
	if in.unit.language == javascript {
		initializer = class.lookupMember("constructor")
	}
	// A data class sets its members in a way that is not seen. Keywords or the order of its fields tell which gets
	// what.
	isRecord := class.open.value != nil && initializer == nil
	isTold := len(c.arguments) <= len(class.fields) && len(class.fields)+len(c.keywords) > 0 && !c.spread
	if isRecord && (!isTold || class.lookupMember("__post_init__") != nil) {
		return opaque
	}
	instance := in.newObject(c.at)
	in.copyMembers(instance.object, &value{kind: objectKind, object: class})
	instance.object.open.value, instance.object.fields = opaque, class.fields
	switch {
	case isRecord:
		for i, argument := range c.arguments {
			in.setMember(instance.object, newText(class.fields[i], c.at), argument)
		}
		in.updateObject(instance, &call{keywords: c.keywords})
	case initializer != nil:
		c.receiver = instance
		in.invoke(initializer.value, c)
	}
	return instance
}

// callDefined follows a function of the script's own.
func (in *interpreter) callDefined(f *function, c *call) *value {
	if f.running || in.calls >= maxCalls {
		return derived(c.arguments...)
	}
	// A large library must not use up the steps that the script itself needs.
	if f.unit.isImported && in.steps > maxLibrarySteps {
		return in.callOpaque(c)
	}
	outer := in.frame
	in.frame = frame{unit: f.unit, scope: in.newScope(f.scope), returns: in.fork()}
	f.running = true
	in.calls++
	in.bindParameters(f, c)
	returns := in.returns
	if body := f.node.Kids[1]; body.Kind == code.Block {
		in.runStatements(body.Kids)
	} else {
		in.runStatement(body)
	}
	result := in.endFunction(returns, in.noResult())
	if f.node.Kids[1].Kind == code.Block && result.kind == nullKind && strings.Contains(in.placeOfCode(f.node).text(), "yield") {
		result = unknown
	}
	in.frame, f.running = outer, false
	in.calls--
	return result
}

// bindParameters gives a function's new scope its receiver and its arguments.
func (in *interpreter) bindParameters(f *function, c *call) {
	switch {
	case c.receiver == nil:
	case f.isMethod && c.receiver.kind == objectKind && !c.receiver.object.isClass, f.node.Text == code.ClassMethod:
		c = &call{c.at, nil, append([]*value{c.receiver}, c.arguments...), c.keywords, c.spread}
	case f.node.Text != "=>" && f.unit.language == javascript:
		in.scope.declare("this").value = c.receiver
	}
	for i, parameter := range f.node.Kids[0].Kids {
		name := parameter
		if parameter.Kind == code.Default {
			name = parameter.Kids[0]
		}
		if parameter.Kind == code.Spread {
			rest := unknown
			if parameter.Text == "**" {
				rest = in.extraKeywords(f, c)
			} else if !c.spread {
				rest = &value{kind: listKind, items: c.arguments[min(i, len(c.arguments)):]}
			}
			in.bind(parameter.Kids[0], rest)
			c = &call{at: c.at, keywords: c.keywords, spread: c.spread}
		} else if v := c.argument(i, name.Text); v == absent && f.unit.language == python && name == parameter {
			in.bind(parameter, unknown)
		} else {
			in.bind(parameter, v)
		}
	}
}

// extraKeywords is the dictionary of a call's keywords that name no parameter.
func (in *interpreter) extraKeywords(f *function, c *call) *value {
	isParameter := func(keyword member) bool {
		return slices.ContainsFunc(f.node.Kids[0].Kids, func(parameter *code.Node) bool {
			return parameter.Text == keyword.key || parameter.Kind == code.Default && parameter.Kids[0].Text == keyword.key
		})
	}
	spare := slices.DeleteFunc(slices.Clone(c.keywords), isParameter)
	return in.updateObject(in.newObject(c.at), &call{keywords: spare, spread: c.spread})
}

package hookscript

import (
	"strings"

	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/code"
)

func (in *interpreter) class(node *code.Node) *value {
	class := in.newObject(in.placeOfCode(node))
	for _, base := range in.evalAll(node.Children[0].Children) {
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
	in.runStatements(node.Children[1].Children)
	for _, defined := range in.scope.members {
		if isFunction(defined) {
			method := defined.value.function
			isPlain := method.node != nil && method.node.Text == ""
			method.scope, method.isMethod = outer, isPlain && in.unit.language == python
		}
		if defined.value != nil {
			in.setMember(class.object, in.newText(defined.key, place{}), defined.value)
		}
	}
	in.scope, class.object.isClass = outer, true
	return class
}

func (in *interpreter) construct(class *object, c *call) *value {
	initializer := class.lookupMember("__init__")
	if in.unit.language == javascript {
		initializer = class.lookupMember("constructor")
	}
	// A data class has no visible initializer. Keywords or the order of its fields match arguments to members.
	isRecord := class.open.value != nil && initializer == nil
	knowsMembers := len(c.arguments) <= len(class.fields) && len(class.fields)+len(c.keywords) > 0 && !c.spread
	if isRecord && (!knowsMembers || class.lookupMember("__post_init__") != nil) {
		return opaque
	}
	instance := in.newObject(c.at)
	in.copyMembers(instance.object, &value{kind: objectKind, object: class})
	instance.object.open.value, instance.object.fields = opaque, class.fields
	switch {
	case isRecord:
		for i, argument := range c.arguments {
			in.setMember(instance.object, in.newText(class.fields[i], c.at), argument)
		}
		in.updateObject(instance, &call{keywords: c.keywords})
	case initializer != nil:
		c.receiver = instance
		in.invoke(initializer.value, c)
	}
	return instance
}

// dataFields lists the annotated names of a plain data class.
func (in *interpreter) dataFields(class *code.Node) (fields []string) {
	written := in.placeOfCode(class).text()
	if !anyof.Prefix(written, "@dataclass", "@dataclasses.dataclass") || len(class.Children[0].Children) > 0 ||
		anyof.Substring(written, "ClassVar", "InitVar", "KW_ONLY", "kw_only", "init=", "@dataclass_") {
		return nil
	}
	for _, node := range class.Children[1].Children {
		if node.Kind == code.Assign && strings.HasPrefix(in.unit.text[node.Children[0].Span().End:], ":") {
			fields = append(fields, node.Children[0].Text)
		}
	}
	return fields
}

// asDictionary models dataclasses.asdict. A value that is not an instance of a data class is returned unchanged.
func (in *interpreter) asDictionary(v *value, at place, depth int) *value {
	if v.kind != objectKind || v.object.fields == nil || depth > maxCalls || !in.step() {
		return v
	}
	result := in.newObject(at)
	for _, name := range v.object.fields {
		field := in.mapUnion(in.objectMember(v, name), func(v *value) *value { return in.asDictionary(v, at, depth+1) })
		in.setMember(result.object, in.newText(name, at), field)
	}
	return result
}

package tools

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// currentDialect is the meta-schema that this file spells out. A validator library would add 4 ms to every start.
const currentDialect = "https://json-schema.org/draft/2020-12/schema"

var typeNames = []string{"string", "number", "integer", "boolean", "array", "object", "null"}

// fault is a place where a schema breaks the meta-schema. Its problem continues a sentence that names the node.
type fault struct {
	node    *doc.Node
	problem string
	inKey   bool
}

func schemaFault(node *doc.Node) *fault {
	if !node.Is(schema.Object | schema.Boolean) {
		return mustBe(node, "a schema")
	}
	return firstFault(node.Members(), keywordFault)
}

// holding is the way in which a keyword holds further schemas.
type holding uint8

const (
	holdsNone holding = iota
	holdsOne
	holdsMap
	holdsList
)

func holdingOf(keyword string) holding {
	switch keyword {
	case "items", "contains", "additionalProperties", "propertyNames", "if", "then", "else", "not",
		"unevaluatedItems", "unevaluatedProperties", "contentSchema":
		return holdsOne
	case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions":
		return holdsMap
	case "allOf", "anyOf", "oneOf", "prefixItems":
		return holdsList
	}
	return holdsNone
}

func keywordFault(node *doc.Node) *fault {
	switch holdingOf(node.Key) {
	case holdsOne:
		return schemaFault(node)
	case holdsMap:
		return membersFault(node, schemaFault)
	case holdsList:
		return filledListFault(node, schemaFault)
	}
	switch node.Key {
	case "type":
		return typeKeywordFault(node)
	case "required":
		return namesFault(node)
	case "dependentRequired":
		return membersFault(node, namesFault)
	case "dependencies":
		return membersFault(node, dependencyFault)
	case "$vocabulary":
		return membersFault(node, func(member *doc.Node) *fault { return typeFault(member, schema.Boolean) })
	}
	return valueFault(node)
}

// valueFault checks the keywords that hold no schema. Unknown keywords may hold anything.
func valueFault(node *doc.Node) *fault {
	number, isNumber := node.Number()
	switch node.Key {
	case "title", "description", "format", "pattern", "contentEncoding", "contentMediaType",
		"$schema", "$ref", "$dynamicRef", "$recursiveRef", "$comment":
		return stringFault(node)
	case "uniqueItems", "deprecated", "readOnly", "writeOnly":
		return typeFault(node, schema.Boolean)
	case "enum", "examples":
		return typeFault(node, schema.Array)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		return typeFault(node, schema.Number)
	case "multipleOf":
		return mustBeUnless(number > 0, node, "a number above 0")
	case "minLength", "maxLength", "minItems", "maxItems", "minContains", "maxContains", "minProperties",
		"maxProperties":
		return mustBeUnless(isNumber && number >= 0 && number == math.Trunc(number), node, "a whole number from 0")
	case "$id":
		_, fragment, _ := strings.Cut(node.Text, "#")
		return mustBeUnless(node.Is(schema.String) && fragment == "", node, "an address without a fragment")
	case "$anchor", "$dynamicAnchor", "$recursiveAnchor":
		return mustBeUnless(isAnchor(node.Str()), node, "a plain name")
	}
	return nil
}

func isAnchor(name string) bool {
	return ascii.IsName(name, "_.-") && (ascii.IsLetter(name[0]) || name[0] == '_')
}

func typeKeywordFault(node *doc.Node) *fault {
	if !node.Is(schema.Array) {
		return typeNameFault(node)
	}
	if fault := filledListFault(node, typeNameFault); fault != nil {
		return fault
	}
	return namesFault(node)
}

func typeNameFault(node *doc.Node) *fault {
	if slices.Contains(typeNames, node.Str()) {
		return nil
	}
	return mustBe(node, "one of "+strings.Join(typeNames, ", "))
}

func dependencyFault(node *doc.Node) *fault {
	if node.Is(schema.Array) {
		return namesFault(node)
	}
	return schemaFault(node)
}

// namesFault wants a list of distinct strings.
func namesFault(node *doc.Node) *fault {
	seen := make(map[string]bool, len(node.Items()))
	return itemsFault(node, func(item *doc.Node) *fault {
		if item.Is(schema.String) && seen[item.Text] {
			return &fault{node: item, problem: "repeats " + doc.Quote(item.Text)}
		}
		seen[item.Text] = true
		return stringFault(item)
	})
}

func filledListFault(node *doc.Node, check func(*doc.Node) *fault) *fault {
	if node.Is(schema.Array) && len(node.Children) == 0 {
		return &fault{node: node, problem: "must not be empty"}
	}
	return itemsFault(node, check)
}

func itemsFault(node *doc.Node, check func(*doc.Node) *fault) *fault {
	if fault := typeFault(node, schema.Array); fault != nil {
		return fault
	}
	return firstFault(slices.Values(node.Children), check)
}

func membersFault(node *doc.Node, check func(*doc.Node) *fault) *fault {
	if fault := typeFault(node, schema.Object); fault != nil {
		return fault
	}
	return firstFault(node.Members(), check)
}

func firstFault(nodes iter.Seq[*doc.Node], check func(*doc.Node) *fault) *fault {
	for node := range nodes {
		if fault := check(node); fault != nil {
			return fault
		}
	}
	return nil
}

func stringFault(node *doc.Node) *fault { return typeFault(node, schema.String) }

func typeFault(node *doc.Node, want schema.Type) *fault {
	if node.Is(want) {
		return nil
	}
	return mustBe(node, want.String())
}

func mustBeUnless(valid bool, node *doc.Node, want string) *fault {
	if valid {
		return nil
	}
	return mustBe(node, want)
}

func mustBe(node *doc.Node, want string) *fault {
	return &fault{node: node, problem: fmt.Sprintf("must be %s, not %s", want, node.Describe())}
}

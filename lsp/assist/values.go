package assist

import (
	"cmp"
	"slices"

	"mcplint/schema"
)

func (q *Query) completeValue() (suggestions []Suggestion) {
	if q.types(q.cursor.Node)&schema.String != 0 {
		suggestions = q.completeString()
	}
	hasStrings := len(suggestions) > 0
	for _, form := range q.valueForms() {
		switch {
		case form.kind == schema.Boolean:
			for _, word := range [...]string{"true", "false"} {
				value := q.layOut(nil, skeleton{text: word, fixed: true})
				if !q.isBarred(symbol{name: word}) {
					suggestions = append(suggestions, q.replacingToken(Value, word, value))
				}
			}
		case form.kind == schema.String && (hasStrings || q.cursor.Node.Text != ""):
		case form.kind == schema.String && form.text == "":
			suggestions = append(suggestions, q.inString(q.cursor.Word, []choice{q.placeholder()})...)
		case q.cursor.Quoted(): // only a string fits between quotes
		default:
			suggestions = append(suggestions, q.template(form.label, q.layOut(nil, form.skeleton)))
		}
	}
	return suggestions
}

// placeholder is offered where there is no known value for a string.
func (q *Query) placeholder() (placeholder choice) {
	switch {
	case q.role() == schema.RoleMatcher:
		placeholder.name = "*"
	case q.namesPluginPath():
		placeholder.name = "./"
	case q.runsProgram():
		placeholder.name = "program"
	default:
		placeholder.name = cmp.Or(q.field.Name, "name")
	}
	placeholder.insert.tabStop("", placeholder.name, "")
	return placeholder
}

// valueForms are the cursor's forms. A list of hooks is offered with its first one.
func (q *Query) valueForms() []form {
	item := q.field.Item
	if q.field.Type != schema.Array || item != &schema.HookGroup && item != &schema.HookHandler {
		return q.forms(q.cursor.Node)
	}
	forms := q.objectForms(item)
	for i := range forms {
		forms[i].skeleton = listOf(forms[i].skeleton)
	}
	return forms
}

func (q *Query) completeString() []Suggestion {
	switch at := q.identifier(); {
	case q.runsProgram():
		return q.completeScript()
	case q.namesPluginPath():
		return q.inString(q.cursor.Word, q.pluginPaths())
	case at.tool != nil:
		return q.completeSpecifier(at)
	case q.role() == schema.RoleCall:
		return q.completeCall(at)
	case q.role() == schema.RolePermissionRule && at.role == schema.RoleToolName:
		return q.inString(at.span, q.toolChoices(at.span))
	default:
		return q.inString(at.span, choicesOf(append(q.fixedValues(), q.symbolsFor(at.role)...)))
	}
}

// fixedValues are the strings that the tables list for the cursor's place.
func (q *Query) fixedValues() []symbol {
	node, target := q.cursor.Node, q.file.Target()
	switch parent := q.file.Contents(node.Parent); {
	case q.field.Role == schema.RoleMatcher && q.event() != nil:
		return symbolsOf(q.event().ValuesFor(target), "The "+q.event().Subject+" of the event.")
	case parent == &schema.HookHandler && node.Key == parent.Tag:
		return symbolsOf(q.handlerTypes(), "")
	case parent.KeyRole == schema.RoleEnvName:
		return q.variableValues(schema.FindEnvVar(node.Key))
	}
	return slices.DeleteFunc(symbolsOf(q.field.Values, ""), q.isBarred)
}

// isBarred reports whether Claude ignores a valid value of a setting in this file's scope.
func (q *Query) isBarred(value symbol) bool {
	return q.field.OnlyFalse && value.name == "true" || q.field.Bars(value.name, q.file.Scope, q.file.Target())
}

func (q *Query) variableValues(variable *schema.EnvVar) []symbol {
	switch {
	case variable == nil:
		return nil
	case variable.Kind == schema.EnvBoolean:
		return symbolsOf([]string{"1", "0"}, "")
	case variable.Kind == schema.EnvModel:
		return symbolsOf(schema.ModelAliases, "")
	}
	return symbolsOf(variable.Values, "")
}

package generate

import (
	"math/rand/v2"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

func echo(word string) object { return object{"type": "command", "command": "echo " + word} }

func group(handlers ...any) object { return object{"hooks": handlers} }

func isHooks(field *schema.Field) bool { return field.Role == schema.RoleHooks }

func nothingClosed(*schema.Field) bool { return false }

// hookShapes puts a mutated group behind a valid one, to show how much a fault takes with it.
func hookShapes(r *rand.Rand) (inputs []input.Input) {
	groups := schema.Field{Type: schema.Array, Item: &schema.HookGroup}
	for _, m := range mutations(r, &groups, nothingClosed) {
		mutated := m.document.(list)[0]
		event := pick(r, "PreToolUse", "PostToolUse")
		inputs = append(inputs,
			hooksInSettings(m.start(event), pick(r, settingsScopes...), event, mutated,
				m.pointer == "/0/hooks" && !m.valid),
			pick(r, hooksInPlugin, hooksInAgent)(m, object{event: list{mutated}}))
	}
	for _, event := range schema.EventNames() {
		inputs = append(inputs,
			hooksInSettings(input.New("a hook on %s", event).WithFlag(input.Valid, true), schema.Project, event,
				group(echo(id)), false),
			hooksInSettings(input.New("a handler without a type on %s", event), schema.Project, event,
				group(object{"command": "true"}), false),
			hooksInSettings(input.New("a handler as a group on %s", event), schema.Project, event, echo(id), false))
		inputs = append(inputs, misplacedHooks(r, event)...)
	}
	return inputs
}

func hooksInSettings(in input.Input, scope schema.Scope, event string, mutated any, mayBeEmpty bool) input.Input {
	hooks := object{"Stop": list{group(echo("other"))}}
	hooks[event] = list{group(echo("sibling")), mutated}
	pointers := []string{"/hooks/Stop/0/hooks/0", "/hooks/" + event + "/0/hooks/0"}
	if !mayBeEmpty {
		pointers = append(pointers, "/hooks/"+event+"/1/hooks/0")
	}
	return inSettings(in, scope, withValidKey(object{"hooks": hooks}), pointers...)
}

// misplacedHooks gets an event's name, container or place wrong.
func misplacedHooks(r *rand.Rand, event string) (inputs []input.Input) {
	groups := list{group(echo(id))}
	for _, settings := range []object{
		{"hooks": object{event: pick[any](r, groups[0], "true", nil, 7)}},
		{"hooks": object{misspell(r, event): groups}},
		pick(r, object{event: groups}, object{"hooks": object{"hooks": object{event: groups}}},
			object{"hooks": list{object{event: groups}}}),
	} {
		in := input.New("settings %s", input.JSON(settings))
		inputs = append(inputs, inSettings(in, schema.Project, withValidKey(settings), "/hooks/"+event+"/0/hooks/0"))
	}
	return inputs
}

func hooksInPlugin(m mutation, hooks object) input.Input {
	in := input.New("a plugin's hooks %s", input.JSON(hooks)).WithFlag(input.Valid, m.valid)
	hooks["SessionStart"] = list{group(echo(id))}
	return inPlugin(in, object{"name": id}).File(pluginDir+"hooks/hooks.json", object{"hooks": hooks}).
		With(input.Needs, input.HookFires.Fact(id))
}

func hooksInAgent(m mutation, hooks object) input.Input {
	in := input.New("an agent's hooks %s", input.JSON(hooks)).WithFlag(input.Valid, m.valid)
	return asAgent(in, frontMatter(object{"name": id, "description": "Reviews code.", "hooks": hooks}))
}

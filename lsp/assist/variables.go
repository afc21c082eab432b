package assist

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/rules/script"
	"mcplint/lint/source"
	"mcplint/schema"
)

// completeVariable lists the variables that exist here, if the cursor follows "$" or "${".
func (p *Place) completeVariable() (suggestions []Suggestion, typing bool) {
	isName := func(r rune) bool {
		return r == '_' || r == '.' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	before := strings.TrimRightFunc(p.text[:p.offset], isName)
	lead, braced := strings.CutSuffix(before, "{")
	use, expands := p.use()
	if !strings.HasSuffix(lead, "$") || !expands {
		return nil, false
	}
	span := source.Span{Start: len(lead) - 1, End: p.offset}
	if rest := strings.TrimLeftFunc(p.text[p.offset:], isName); braced && strings.HasPrefix(rest, "}") {
		span.End = len(p.text) - len(rest) + 1
	}
	for _, variable := range p.variables(use) {
		written := "${" + variable.name + "}"
		suggestions = append(suggestions, Suggestion{
			Kind: Variable, Label: variable.name, Doc: variable.describe(), Span: span, Filter: written, Snippet: Snippet{{Text: written}},
		})
	}
	if use == script.Injected {
		// Claude Code does not replace this one when it has braces.
		all := claude.AllArguments
		suggestions = append(suggestions, Suggestion{
			Kind: Variable, Label: all[1:], Doc: prose("All that was typed after the command."), Span: span, Filter: all, Snippet: Snippet{{Text: all}},
		})
	}
	return suggestions, true
}

// use says what the text at the cursor is for, if variables can stand in it.
func (p *Place) use() (use script.Use, expands bool) {
	if p.cursor.Node == nil {
		return script.Injected, p.file.Kind&(discover.Skill|discover.Command) != 0 && p.offset >= p.file.Front.Body
	}
	if p.cursor.OnKey {
		return 0, false
	}
	runs := p.role() == schema.RoleShellCommand || p.role() == schema.RoleProgram || p.inArguments()
	switch {
	case p.file.Kind == discover.Desktop:
		return 0, false
	case p.event() != nil:
		return script.Hook, runs
	case p.role() == schema.RoleShellCommand:
		return script.Helper, true
	}
	return script.Server, p.file.Kind != discover.Agent && (runs || p.role() == schema.RoleExpanded)
}

func (p *Place) inArguments() bool {
	list := p.cursor.Node.Parent
	return list.Is(schema.Array) && list.Key == "args"
}

func (p *Place) variables(use script.Use) (names []known) {
	entry := p.cursor.Node
	for entry != nil && !entry.Is(schema.Object) {
		entry = entry.Parent
	}
	for _, name := range script.Variables(p.file, use, entry.Get("args") == nil) {
		if name != schema.UserConfigPrefix {
			names = append(names, known{name: name, about: schema.VariableDoc(name)})
		} else if manifest := p.project.Own.Manifest(); manifest != nil {
			for option := range manifest.Tree.Get("userConfig").Members() {
				names = append(names, known{name: name + option.Key, about: schema.VariableDoc(name), says: option.Get("description").Str()})
			}
		}
	}
	if use != script.Injected {
		for _, variable := range p.project.Setting("env").Members() {
			names = append(names, known{name: variable.Keys[len(variable.Keys)-1], about: "Set by env in the settings."})
		}
	}
	return names
}

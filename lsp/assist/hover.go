package assist

import (
	"fmt"

	"mcplint/lint/claude"
	"mcplint/lint/claude/permission"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/lint/syntax/matcher"
	"mcplint/lint/syntax/secret"
	"mcplint/schema"
)

// Hover explains the key, value or import at the place. Where there is nothing to say the text is empty.
func (p *Place) Hover() (Text, source.Span) {
	if found, ok := p.importHere(); ok {
		return p.explainImport(found), found.Span
	}
	token := p.cursor.Token
	if p.cursor.Node == nil || p.cursor.Node.Parent == nil || token.Start == token.End {
		return nil, token
	}
	text := p.explainValue()
	if meant, ok := p.named(); ok && (!p.cursor.OnKey || p.role() != schema.RoleServerName) {
		text = text.then(append(Text{}.quote(meant.name).say(": "), meant.describe()...))
	}
	if len(text) == 0 || p.cursor.OnKey {
		text = p.explainField().then(text)
	}
	return text.then(p.explainServer()).then(p.explainOverride()), token
}

// explainField tells what the tables know of the key, or for an item of the key of its list.
func (p *Place) explainField() Text {
	node, field := p.cursor.Node, p.field
	if !node.IsMember() {
		node, field = node.Parent, p.file.FieldOf(node.Parent)
	}
	if field == nil || field.Doc == "" {
		return nil
	}
	facts := Text{}.quote(node.Key)
	if field.Type != 0 {
		facts = facts.say(" · " + field.Type.String())
	}
	if field.Required {
		facts = facts.say(" · required")
	}
	if !field.Since.IsZero() {
		facts = facts.say(" · since Claude Code " + field.Since.String())
	}
	text := facts.then(prose(field.Doc))
	if field.Values != nil {
		text = text.then(prose("Values: ").list(field.Values))
	}
	if field.Deprecated {
		text = text.then(deprecation(field))
	}
	return text.then(p.explainScopes())
}

func deprecation(field *schema.Field) Text {
	if field.Replacement == "" {
		return prose("Deprecated.")
	}
	return prose("Deprecated; use ").quote(field.Replacement).say(".")
}

func (p *Place) explainScopes() Text {
	const settingsScopes = schema.Managed | schema.Flag | schema.Local | schema.Project | schema.User
	for node := p.cursor.Node; node != nil; node = node.Parent {
		if field := p.file.FieldOf(node); field != nil && field.Scopes != 0 {
			scopes := field.Scopes
			if p.file.Kind&discover.FrontMatterKinds != 0 {
				scopes &= schema.Managed | schema.Project | schema.User | schema.Plugin
			}
			return prose("Works only in these scopes: " + scopes.String() + ".")
		}
	}
	if p.file.Kind == discover.Settings {
		return prose("Scopes: " + settingsScopes.String() + ".")
	}
	return nil
}

// explainValue tells what Claude makes of this very value, also when the cursor is on its key.
func (p *Place) explainValue() Text {
	switch {
	case p.isServersDescription():
		return lengthAgainst(source.UTF16Units.Count(p.cursor.Node.Text), p.file.Target().DescriptionLimit())
	case p.field == nil:
		return nil
	case p.field.Role == schema.RoleDescription && p.file.Skill != nil:
		return lengthAgainst(p.file.Skill.Units, p.project.EmptySkillListing().Cap)
	case !p.cursor.Node.Is(schema.String):
		return nil
	case p.field.Role == schema.RoleMatcher && p.event() != nil:
		return p.explainMatcher(p.event())
	case p.field.Role == schema.RolePermissionRule:
		return p.explainRule()
	}
	return nil
}

// isServersDescription reports whether the cursor is on a tool's description or a server's instructions.
func (p *Place) isServersDescription() bool {
	node := p.cursor.Node
	list := node.Parent.Parent
	ofTool := node.Key == "description" && list.Is(schema.Array) && (list.Key == "tools" || list.Parent == nil)
	return p.file.Kind&(discover.ToolList|discover.Bundle) != 0 && !p.file.Foreign() && (ofTool || node.Key == "instructions")
}

func lengthAgainst(length, limit int) Text {
	switch {
	case limit == 0:
		return nil
	case length > limit:
		return prose(fmt.Sprintf("%d of %d characters: the last %d are cut.", length, limit, length-limit))
	}
	return prose(fmt.Sprintf("%d of %d characters.", length, limit))
}

func (p *Place) explainMatcher(event *schema.Event) Text {
	if event.Subject == "" {
		return prose(event.Name + " ignores its matcher, so the group always runs.")
	}
	parsed := matcher.Parse(p.cursor.Node.Text, event, p.file.Target(), &matcher.Budget{})
	switch {
	case parsed.Kind == matcher.All:
		return prose("Matches every " + event.Subject + ".")
	case parsed.Err() != nil:
		return prose("Matches nothing, because it is no valid regular expression.")
	}
	form := "An unanchored regular expression on the " + event.Subject + "."
	if parsed.Kind == matcher.List {
		form = "Compared exactly with the " + event.Subject + "."
	}
	if matched := p.matched(&parsed, event); len(matched) > 0 {
		const most = 60
		text := prose(form + " Matches ").list(matched[:min(len(matched), most)])
		if len(matched) > most {
			text = text.say(fmt.Sprintf(" and %d more", len(matched)-most))
		}
		return text.say(".")
	}
	return prose(form + " Matches none that mcplint knows.")
}

func (p *Place) matched(parsed *matcher.Matcher, event *schema.Event) (names []string) {
	candidates := append(words(event.ValuesFor(p.file.Target()), ""), p.names(event.SubjectRole())...)
	for _, candidate := range candidates {
		// The name of all of a server's tools ends in ".*", which only a pattern for all of them matches.
		if parsed.Matches(candidate.name) {
			names = append(names, candidate.name)
		}
	}
	for _, item := range parsed.Items {
		if _, tool, isMCP := schema.SplitMCPTool(item.Text); isMCP && tool != "" && event.IsAboutTools() {
			names = append(names, item.Text)
		}
	}
	return names
}

func (p *Place) explainRule() Text {
	node := p.cursor.Node
	text, list := node.Text, permission.Allow
	if p.event() != nil {
		list = permission.None
	}
	for _, other := range permission.Lists {
		if node.Parent.Key == other.String() {
			list = other
		}
	}
	if !p.inJSON() && p.event() == nil {
		text = ""
		for _, item := range permission.Split(node.Text) {
			if !p.cursor.OnKey && item.Span.Contains(p.offset-p.cursor.Word.Start) {
				text = item.Text
			}
		}
	}
	if text == "" {
		return nil
	}
	rule := permission.Parse(secret.Mask(text), list, p.file.Target())
	return withCode(rule.Describe())
}

// explainServer tells what becomes of the server whose name is at the cursor.
func (p *Place) explainServer() Text {
	node := p.parsed()
	if !p.cursor.OnKey || node == nil || p.file.Servers == nil {
		return nil
	}
	for _, server := range p.project.Servers() {
		if server.File.Path != p.file.Path || server.Node.KeySpan != node.KeySpan {
			continue
		}
		text := prose("This server is " + server.State.String())
		if server.Why != "" {
			text = text.say(": " + secret.Mask(server.Why))
		}
		return text.say(". Its tools' names start with ").quote(server.ToolPrefix()).say(".")
	}
	return nil
}

func (p *Place) explainImport(found claude.Import) Text {
	if found.Fate != claude.Imported {
		return nil
	}
	return prose("Imports ").quote(source.Rel(p.project.Own.Dir, found.Target)).say(" into the context.")
}

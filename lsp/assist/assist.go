// Package assist answers questions about a place in a file: what can be typed there, what it means,
// and where it leads. It reads the tables and the model, and knows nothing of the protocol.
package assist

import (
	"strings"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Place is an offset in one of Claude's files.
type Place struct {
	file    *claude.File
	project *claude.Project
	text    string
	offset  int
	cursor  doc.Cursor
	// field describes the cursor's node, and is nil where no table does.
	field *schema.Field
}

// At looks at an offset of a file that has its Source.
func At(project *claude.Project, file *claude.File, offset int) *Place {
	return placeInText(project, file, file.Source.Text, offset)
}

func placeInText(project *claude.Project, file *claude.File, text string, offset int) *Place {
	p := &Place{file: file, project: project, text: text, offset: offset}
	switch {
	case p.inJSON():
		p.cursor = doc.CursorInJSON(p.text, offset)
	case file.Kind&discover.FrontMatterKinds != 0:
		p.cursor = doc.CursorInFrontMatter(p.text, offset)
	}
	if p.cursor.Node != nil {
		p.field = file.FieldOf(p.cursor.Node)
	}
	return p
}

func (p *Place) inJSON() bool { return p.file.Kind&discover.JSONKinds != 0 }

// role says what the key or value at the cursor means.
func (p *Place) role() schema.Role {
	if p.cursor.OnKey {
		if parent := p.file.Contents(p.cursor.Node.Parent); parent != nil {
			return parent.KeyRole
		}
	} else if p.field != nil {
		return p.field.Role
	}
	return 0
}

// parsed is the strict parser's node for the cursor's, which the model knows; or nil while the text is broken.
func (p *Place) parsed() *doc.Node {
	if node := p.file.Tree.At(p.offset); node != nil && node.Parent != nil && node.Whole().Contains(p.offset) {
		return node
	}
	return nil
}

// event is the hook event that the cursor stands under, or nil.
func (p *Place) event() *schema.Event {
	for node := p.cursor.Node; node != nil; node = node.Parent {
		if field := p.file.FieldOf(node); field != nil && field.Item == &schema.HookGroup {
			return schema.FindEvent(node.Key)
		}
	}
	return nil
}

// name is the one name at the cursor, which may be part of a list, a matcher or a rule.
type name struct {
	role schema.Role
	span source.Span
}

func (p *Place) name() name {
	switch role := p.role(); {
	case role == schema.RoleMatcher && p.event() != nil:
		return name{p.event().SubjectRole(), p.around("|, ()^$")}
	case role == schema.RolePermissionRule, role == schema.RoleToolName:
		return p.nameInRule()
	case role == schema.RoleSkillName && !p.inJSON():
		return name{role, p.around(", ")}
	default:
		return name{role, p.cursor.Word}
	}
}

func (p *Place) nameInRule() name {
	before := p.text[p.cursor.Word.Start:max(p.offset, p.cursor.Word.Start)]
	open := strings.LastIndexByte(before, '(')
	if open <= strings.LastIndexByte(before, ')') {
		return name{schema.RoleToolName, p.around(", ()")}
	}
	inner := name{span: p.around(", ()")}
	if tool := schema.FindTool(schema.CanonicalTool(before[strings.LastIndexAny(before[:open], ", ")+1 : open])); tool != nil {
		switch tool.Specifier {
		case schema.ByAgent:
			inner.role = schema.RoleAgentName
		case schema.BySkill:
			inner.role = schema.RoleSkillName
		default:
		}
	}
	return inner
}

// around is the part of the cursor's word that lies between the nearest separators.
func (p *Place) around(separators string) source.Span {
	span := p.cursor.Word
	at := min(max(p.offset, span.Start), span.End)
	if end := strings.IndexAny(p.text[at:span.End], separators); end >= 0 {
		span.End = at + end
	}
	span.Start += strings.LastIndexAny(p.text[span.Start:at], separators) + 1
	return span
}

package claude

import (
	"strings"

	"mcplint/lint/claude/pathglob"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Skill is the view of a skill or command. It outlives the file's text, so it holds only cloned strings and spans,
// never nodes.
type Skill struct {
	// Name is the command, with a plugin's prefix. Alias is a second one, or "".
	Name, Alias string
	// DeclaredName is the name in the front matter of a plugin's skill. It calls the skill without the plugin's prefix.
	DeclaredName string
	// Description is the text that the model is given, before truncation. Its Span is zero if the body's first line is
	// used instead.
	Description Excerpt
	// DescriptionLength is the length of that text as Claude measures it.
	DescriptionLength int
	// Model and Agent are zero unless they are strings. Agent takes effect only if the skill Forks.
	Model, Agent Excerpt
	Forks        bool
	// Manual means that only the user can invoke the skill, and Hidden that the user cannot.
	Manual, Hidden bool
	// Unlisted means that the model is not told of it, as with a plugin's that has neither description nor when_to_use.
	Unlisted bool
	// Conditional means that it has paths, and is unknown until a matching file is read.
	Conditional bool
	// BadFrontMatter means that Claude loses some or all of its front matter.
	BadFrontMatter bool
	// CutByCompaction means that its body is longer than schema.KeptAfterCompaction.
	CutByCompaction bool
	// Approvals is nil unless the skill injects commands.
	Approvals *Approvals

	columns int
}

func readSkill(f *File) {
	own := f.Name
	if f.Kind == discover.Skill && f.Scope == schema.Plugin && !strings.Contains(own, ":") {
		own = schema.PluginSkillName(own)
	}
	skill := &Skill{
		Name:            f.qualified(own),
		Description:     listedText(f),
		Model:           excerptOf(f.Tree.Get("model")),
		Agent:           excerptOf(f.Tree.Get("agent")),
		Forks:           f.Tree.Get("context").Str() == "fork",
		Conditional:     f.Kind == discover.Skill && pathglob.Read(f.Tree.Get("paths"), f.Root.Dir).Scoped(),
		BadFrontMatter:  f.Front.Flaw != nil,
		CutByCompaction: len(f.Body()) > schema.KeptAfterCompaction,
		Approvals:       readApprovals(f),
	}
	skill.DescriptionLength, skill.columns = measure(skill.Description.Text)
	name := scalarText(f.Tree.Get("name"))
	if f.Scope == schema.Plugin {
		skill.DeclaredName = strings.Clone(name)
		manifestMayDescribe := f.Kind == discover.Command && f.Listed == f.Path
		skill.Unlisted = skill.Description.Span.IsZero() && f.Tree.Get("when_to_use") == nil && !manifestMayDescribe
	}
	if name != "" && name != own && f.Target().Has(schema.SkillAliases) {
		// A skill's name may bring its plugin's prefix itself; an agent's would get it twice.
		skill.Alias = strings.Clone(f.qualified(strings.TrimPrefix(name, f.qualified(""))))
	}
	skill.Manual, _ = f.Front.Bool(f.Tree.Get("disable-model-invocation"))
	if invocable := f.Tree.Get("user-invocable"); invocable != nil {
		on, _ := f.Front.Bool(invocable)
		skill.Hidden = !on
	}
	f.Skill = skill
}

// listedText joins the description, or else the body's first line, with when_to_use.
func listedText(f *File) Excerpt {
	var listed Excerpt
	if description := f.Tree.Get("description"); scalarText(description) != "" {
		listed = Excerpt{scalarText(description), description.Span}
	} else {
		line, _, _ := strings.Cut(strings.TrimSpace(f.Body()), "\n")
		line = strings.TrimSpace(strings.TrimLeft(line, "#"))
		listed.Text = line[:source.Characters.Offset(line, schema.MaxFallbackDescription)]
	}
	joint := " - "
	for _, part := range f.Tree.Get("when_to_use").Strings() {
		listed.Text, joint = listed.Text+joint+part.Text, ","
	}
	listed.Text = strings.Clone(listed.Text)
	return listed
}

// WhatModelKnows says what the model is told of a skill that lacks a description.
func (s *Skill) WhatModelKnows() string {
	switch {
	case s.Unlisted:
		return "is not told that it exists"
	case s.Description.Text == "":
		return "knows it only by its name"
	}
	return "knows it only as " + doc.Quote(s.Description.Text)
}

package agents

import (
	"slices"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

const goodAgent = `-- .claude/agents/tester.md --
---
name: tester
description: Writes tests.
---
`

var missingField = &lint.Rule{
	Name:     "agent-missing-field",
	Severity: lint.Error,
	Summary:  "an agent lacks a `name` or a `description`",
	Effect:   claude.AgentNotLoaded,
	Detail:   "Both must be strings that are not empty. The file's name is no fallback, except in a plugin.",
	Evidence: lint.Observed,
	Fix:      "Takes the name from the file, or puts a value that is no string in quotes.",
	Bad: `-- .claude/agents/tester.md --
---
description: Writes tests.
---
`,
	Good: goodAgent,
}

var noFrontMatter = &lint.Rule{
	Name:     "agent-no-frontmatter",
	Severity: lint.Warning,
	Summary:  "a file that is named like an agent has no front matter",
	Effect:   "Claude Code takes the file for documentation and loads no agent",
	Detail: "Reported for a file directly in `agents/` whose name is in lower-case kebab case, " +
		"without a word such as `readme`, `index`, `template`, `guide` or `notes`. " +
		"It is `info` if a skill, command or agent gives the file's path, and none calls it as an agent.",
	Evidence: lint.Observed,
	Bad: `-- .claude/agents/tester.md --
You write tests.
`,
	Good: goodAgent,
}

var badName = &lint.Rule{
	Name:     "agent-bad-name",
	Severity: lint.Error,
	Summary:  "an agent's name is one that Claude Code refuses",
	Effect:   claude.AgentNotLoaded,
	Detail: "A name may not hold `:` (since 2.1.218), start with `-` or pass 256 characters. Spaces and capitals " +
		"are fine.",
	Evidence: lint.Observed,
	Fix:      "Writes hyphens for colons, or takes the file's name (unsafe: other files may use the name).",
	Bad: `-- .claude/agents/tester.md --
---
name: qa:tester
description: Writes tests.
---
`,
	Good: goodAgent,
}

var badColor = &lint.Rule{
	Name:     "agent-bad-color",
	Severity: lint.Info,
	Summary:  "an agent's `color` is none of the eight",
	Effect:   "the agent loads, without that colour",
	Detail:   "The colours are red, blue, green, yellow, purple, orange, pink and cyan.",
	Evidence: "documented under subagents",
	Bad: `-- .claude/agents/tester.md --
---
name: tester
description: Writes tests.
color: teal
---
`,
	Good: goodAgent,
}

func checkDefinition(p *lint.Pass) {
	file := p.File
	switch {
	case file.Scope == schema.Plugin:
		checkPluginAgent(p)
	case file.Tree == nil: // checkBareAgents
	case file.Agent.BadName != nil:
		reportBadName(p, file.Tree.Get("name"))
		fallthrough
	default:
		for _, key := range unexplained(p) {
			reportMissing(p, key)
		}
	}
}

// checkBareAgents reports the agents without front matter.
func checkBareAgents(p *lint.Pass) {
	var named map[mention]bool
	for file := range p.Project.Own.All(discover.Agent) {
		if file.Tree != nil || file.Scope == schema.Plugin || file.Stray != 0 || !file.Parsed() || !isJudged(file) {
			continue
		}
		if named == nil {
			named = mentions(p.Project.Own)
		}
		finding := p.In(file).Report(noFrontMatter, source.Span{},
			"%s has no front matter with a name and a description", doc.Quote(file.Name))
		isRead := named[mention{claude.AgentFileReference, file.Name + ".md"}]
		if isRead && !named[mention{claude.AgentReference, file.Name}] {
			finding.As(lint.Info).Costs("it is no agent, but serves as a prompt that is read by its path")
		}
	}
}

// mention is a reference without its place.
type mention struct {
	kind claude.ReferenceKind
	text string
}

func mentions(folder *claude.Folder) map[mention]bool {
	named := map[mention]bool{}
	for file := range folder.Loaded(discover.Skill | discover.Command | discover.Agent) {
		for _, reference := range file.References {
			named[mention{reference.Kind, reference.Text}] = true
		}
	}
	return named
}

// unexplained lists the missing fields whose cause has no finding of its own.
func unexplained(p *lint.Pass) []string {
	return slices.DeleteFunc(slices.Clone(p.File.Agent.Missing), func(key string) bool {
		return p.File.Front.Misspelling(key) != nil || key == "description" &&
			p.File.Front.CutByComment(p.File.Tree.Get(key)) != source.Span{}
	})
}

// stem is the file's name without its folders and its extension.
func stem(p *lint.Pass) string { return claude.ShortName(p.File.Name) }

func reportMissing(p *lint.Pass, key string) {
	file := p.File.Source
	node := p.File.Tree.Get(key)
	name := stem(p)
	isFree := !slices.Contains(schema.BuiltinAgents, name) // or the agent would replace a built-in one
	switch {
	case node == nil && key == "name":
		p.Report(missingField, source.Span{}, "the agent has no name").
			EditFix("name it "+strconv.Quote(name), isFree, doc.Prepend(file, p.File.Tree, key, doc.Scalar(name)))
	case node == nil:
		p.Report(missingField, source.Span{}, "the agent has no %s", key)
	case node.Is(schema.Null | schema.String):
		if finding := p.Report(missingField, node.Whole(), "the agent's %s is empty", key); key == "name" {
			finding.EditFix("name it "+strconv.Quote(name), isFree, doc.SetString(node, name))
		}
	default:
		finding := p.Report(missingField, node.Head(), "%s must be a string, not %s", key, node.Describe())
		if node.Style != doc.Block {
			finding.SafeFix("put it in quotes", doc.SetString(node, node.Span.In(file.Text)))
		}
	}
}

func reportBadName(p *lint.Pass, node *doc.Node) {
	name := strings.TrimLeft(strings.ReplaceAll(node.Text, ":", "-"), "-")
	if name == "" || len(name) > schema.MaxAgentName {
		name = strings.TrimLeft(stem(p), "-")
	}
	p.ReportProblem(badName, p.File.Agent.BadName).
		UnsafeFix("name it "+strconv.Quote(name), doc.SetString(node, name))
}

func checkColor(p *lint.Pass) {
	node := p.File.Tree.Get("color")
	colors := schema.Find(schema.AgentFile.Fields, "color").Values
	if node.Str() != "" && !slices.Contains(colors, node.Text) {
		p.Report(badColor, node.Span, "color must be %s, not %s", phrase.OneOf(colors), doc.Quote(node.Text))
	}
}

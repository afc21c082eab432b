package agents

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/phrase"
	"mcplint/schema"
)

const goodAgent = `-- .claude/agents/tester.md --
---
name: tester
description: Writes tests.
---
`

const infoIfReadByPath = "It is `info` if a skill, command, agent or memory file gives the file's path, or that of " +
	"most such files, and none calls it as an agent."

var missingField = &lint.Rule{
	Name:     "agent-missing-field",
	Severity: lint.Error,
	Habit:    true,
	Summary:  "an agent lacks a `name` or a `description`",
	Effect:   claude.AgentNotLoaded,
	Detail: "Both must be strings that are not empty. The file's name is no fallback, except in a plugin. " +
		infoIfReadByPath,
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
	Habit:    true,
	Summary:  "a file that is named like an agent has no front matter",
	Effect:   "Claude Code takes the file for documentation and loads no agent",
	Detail: "Reported for a file directly in `agents/` whose name is in lower-case kebab case, " +
		"without a word such as `readme`, `index`, `template`, `guide` or `notes`. " + infoIfReadByPath +
		" So it is among proper agents if its opening has neither \"agent\" nor \"you\".",
	Evidence: lint.Observed,
	Bad: `-- .claude/agents/tester.md --
You write tests.
`,
	Good: goodAgent,
}

var badName = &lint.Rule{
	Name:     "agent-bad-name",
	Severity: lint.Error,
	Habit:    true,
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

// checkIncomplete reports the agents that lack a name or a description, or all their front matter.
func checkIncomplete(p *lint.Pass) {
	own := p.Project.Own
	for file, isRead := range own.ReadByPath(discover.Agent, isIncomplete) {
		for _, finding := range reportIncomplete(p.In(file)) {
			switch {
			case !isRead && !isNote(own, file), isStarted(own, file):
			case isRead:
				finding.As(lint.Info).Costs("it serves only as a prompt that is read by its path").WithFix(nil)
			default:
				finding.As(lint.Info)
			}
		}
	}
}

func isIncomplete(file *claude.File) bool {
	return file.Stray == 0 && file.Parsed() && len(unexplained(file)) > 0 && isJudged(file)
}

func reportIncomplete(p *lint.Pass) (findings []*lint.Finding) {
	switch file := p.File; {
	case file.Scope == schema.Plugin:
		findings = append(findings,
			p.Report(pluginNoDescription, source.Span{}, "the agent %s has no description", doc.Quote(file.Agent.Name)))
	case file.Tree == nil:
		findings = append(findings, p.Report(noFrontMatter, source.Span{},
			"%s has no front matter with a name and a description", doc.Quote(file.Name)))
	default:
		for _, key := range unexplained(file) {
			findings = append(findings, reportMissing(p, key))
		}
	}
	return findings
}

// isNote reports whether a text without front matter lies among proper agents, and does not open like one.
func isNote(folder *claude.Folder, file *claude.File) bool {
	const opening = 500
	text := strings.ToLower(file.Source.Text[:min(len(file.Source.Text), opening)])
	if file.Tree != nil || anyof.Substring(text, "agent", "you ") {
		return false
	}
	for other := range folder.Loaded(discover.Agent) {
		if other.Tree != nil {
			return true
		}
	}
	return false
}

// isStarted reports whether a text of the folder calls for the file as an agent, with or without a plugin's prefix.
func isStarted(folder *claude.Folder, agent *claude.File) bool {
	name := claude.ShortName(cmp.Or(agent.Agent.Name, agent.Name))
	for file := range folder.Loaded(discover.Skill | discover.Command | discover.Agent) {
		for _, reference := range file.References {
			if reference.Kind == claude.AgentReference && claude.ShortName(reference.Text) == name {
				return true
			}
		}
	}
	return false
}

// unexplained lists the fields that the agent needs and lacks, unless the cause has a finding of its own.
func unexplained(file *claude.File) []string {
	return slices.DeleteFunc(slices.Clone(file.Agent.Missing), func(key string) bool {
		isNeedless := file.Scope == schema.Plugin && (key == "name" || file.Agent.Description != "")
		isCutOff := key == "description" && file.Front.CutByComment(file.Tree.Get(key)) != source.Span{}
		return isNeedless || isCutOff || file.Front.Misspelling(key) != nil
	})
}

// stem is the file's name without its folders and its extension.
func stem(p *lint.Pass) string { return claude.ShortName(p.File.Name) }

func reportMissing(p *lint.Pass, key string) *lint.Finding {
	file, name := p.File.Source, stem(p)
	var finding *lint.Finding
	var naming source.Edit
	switch node := p.File.Tree.Get(key); {
	case node == nil:
		finding = p.Report(missingField, source.Span{}, "the agent has no %s", key)
		naming = doc.Prepend(file, p.File.Tree, key, doc.Scalar(name))
	case node.Is(schema.Null | schema.String):
		finding = p.Report(missingField, node.Whole(), "the agent's %s is empty", key)
		naming = doc.SetString(node, name)
	default:
		finding = p.Report(missingField, node.Head(), "%s must be a string, not %s", key, node.Describe())
		if node.Style != doc.Block {
			finding.SafeFix("put it in quotes", doc.SetString(node, node.Span.In(file.Text)))
		}
		return finding
	}
	if key == "name" {
		replacesBuiltin := slices.Contains(schema.BuiltinAgents, name)
		finding.EditFix("name it "+strconv.Quote(name), !replacesBuiltin, naming)
	}
	return finding
}

func checkName(p *lint.Pass) {
	if p.File.Agent.BadName == nil {
		return
	}
	node := p.File.Tree.Get("name")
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

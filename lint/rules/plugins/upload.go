package plugins

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"mcplint/lint"
	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

const uploadedSkill = `-- .claude-plugin/plugin.json --
{"name": "notes"}
-- skills/find/SKILL.md --
---
description: Finds the notes about `

var uploadRefused = &lint.Rule{
	Name:     "upload-refused",
	Severity: lint.Info,
	Summary:  "a plugin or a published skill breaks a limit of Claude Desktop, Cowork and claude.ai",
	Effect:   "Claude Code loads it, but in Claude Desktop and on claude.ai its upload or its marketplace's sync fails",
	Detail: "A skill's description has at most 1,024 characters and nothing like `<tag>`. A skill that is uploaded " +
		"by itself has neither `claude` nor `anthropic` in its name, and only the keys that " +
		"`skill-not-portable` knows; here those are judged only at the top of a repository. " +
		"A listed plugin has no `bin` folder, and has a `plugin.json` unless its entry says " +
		"`\"strict\": false`. The skills of `.claude/skills` are not judged.",
	Evidence: "reported; the limits of skills are documented",
	Bad:      uploadedSkill + "<topic>.\n---\n",
	Good:     uploadedSkill + "a topic.\n---\n",
}

// checkSkillUpload reports the first cause, as the upload does.
func checkSkillUpload(p *lint.Pass) {
	isAlone := p.Root.HoldsStandaloneSkills()
	if !isAlone && p.File.Scope != schema.Plugin || p.File.Skill.BadFrontMatter {
		return
	}
	name, description := p.File.Tree.Get("name"), p.File.Tree.Get("description")
	_, afterBracket, _ := strings.Cut(description.Str(), "<")
	switch {
	case utf8.RuneCountInString(description.Str()) > schema.PortableDescription:
		p.Report(uploadRefused, description.KeySpan, "the description has more than 1,024 characters")
	case strings.Contains(afterBracket, ">") && afterBracket[0] != ' ':
		p.Report(uploadRefused, description.KeySpan, "the description has < and >, which count as an XML tag")
	case !isAlone:
	case anyof.Substring(name.Str(), "claude", "anthropic"):
		p.Report(uploadRefused, name.Span, "the name has one of the reserved words claude and anthropic")
	case filepath.Dir(p.File.Path) == p.Root.Repo: // in a collection, other keys are mostly meant for other programs
		for member := range p.File.Tree.Members() {
			if !slices.Contains(schema.PortableKeys, member.Key) {
				p.Report(uploadRefused, member.KeySpan, "an uploaded skill cannot have the key %s", doc.Quote(member.Key))
				return
			}
		}
	}
}

// checkEntryUpload looks at an entry whose plugin lies in the marketplace's own repository.
func checkEntryUpload(p *lint.Pass, entry *claude.Listing, plugin *claude.Folder) {
	switch at := entry.Node.Get("source").Span; {
	case source.IsDir(p.FS, filepath.Join(entry.Dir, "bin")):
		p.Report(uploadRefused, at, "the plugin has a bin folder at its top")
	case plugin.Manifest() == nil && !entry.Node.Get("strict").IsFalse():
		p.Report(uploadRefused, at, `the plugin has no plugin.json, and its entry lacks "strict": false`)
	}
}

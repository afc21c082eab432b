package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

const separator = string(filepath.Separator)

// componentFolder says what a folder of that name is meant to hold, and the name that Claude reads.
func componentFolder(name string) (Kind, string) {
	switch strings.TrimSuffix(strings.ToLower(name), "s") {
	case "skill":
		return Skill, schema.SkillsFolder
	case "command", "slash-command", "slash_command", "custom-command":
		return Command, schema.CommandsFolder
	case "agent", "subagent", "sub-agent", "sub_agent":
		return Agent, schema.AgentsFolder
	case "rule":
		return Rule, schema.RulesFolder
	case "output-style", "output_style", "outputstyle":
		return OutputStyle, schema.StylesFolder
	}
	return 0, ""
}

func isComponentFolder(item source.DirEntry) bool {
	kind, name := componentFolder(item.Name)
	return kind&(Skill|Command|Agent) != 0 && name == item.Name
}

// asComponents makes the folder the top of a tree of that kind.
func (p *task) asComponents(kind Kind) {
	p.base = p.path
	p.entry.Kind = kind
	p.visit = (*walker).visitMarkdownTree
	if kind == Skill {
		p.visit = (*walker).visitSkillsFolder
	}
}

// component makes the entry for a file below base. Where base itself strays, so does the file.
func (p *task) component(item source.DirEntry, name string) Entry {
	entry := p.file(item, p.entry.Kind)
	entry.Name = name
	if entry.ExpectedPath != "" {
		entry.ExpectedPath += strings.TrimPrefix(entry.Path, p.base)
	}
	return entry
}

// addStrayComponent reports a file that is at fault itself, unless its whole folder is a stray already.
func (w *walker) addStrayComponent(p *task, entry Entry, why Stray, expected string) {
	if entry.Stray == 0 {
		w.add(p, entry.stray(why, expected))
	}
}

// visitMarkdownTree classifies commands, agents, rules and output styles, at any depth.
func (w *walker) visitMarkdownTree(p *task, entries []source.DirEntry) {
	prefix := strings.ReplaceAll(strings.TrimPrefix(p.path[len(p.base):]+separator, separator), separator, ":")
	isOneCommand := w.addFolderCommand(p, entries, strings.TrimSuffix(prefix, ":"))
	if isOneCommand && p.entry.Scope == schema.Plugin {
		return
	}
	for _, item := range entries {
		if roleOfName(item.Name)&Installed != 0 || w.follow(p.child(item.Name, p.visit), item) || isOneCommand {
			continue
		}
		extension := filepath.Ext(item.Name)
		stem := strings.TrimSuffix(item.Name, extension)
		switch {
		case extension == ".md", p.entry.Scope == schema.Plugin && equalFold(extension, ".md"):
			w.add(p, p.component(item, prefix+strings.TrimSuffix(item.Name, ".md")))
		case isUnreadType(p.entry.Kind, extension):
			w.addStrayComponent(p, p.component(item, prefix+stem), WrongType, join(p.path, stem+".md"))
		case p.path == p.base:
			w.addIfLookalike(p, item, componentResemblance(&p.entry, item.Name, entries))
		}
	}
}

// addFolderCommand finds the SKILL.md, in any case, that makes a folder of commands one command. Claude then passes
// over the folder's other files, and in a plugin its sub-folders too.
func (w *walker) addFolderCommand(p *task, entries []source.DirEntry, name string) (found bool) {
	if p.entry.Kind != Command || name == "" && p.entry.Stray != 0 {
		return false
	}
	at := slices.IndexFunc(entries, func(item source.DirEntry) bool {
		return equalFold(item.Name, schema.SkillFileName) &&
			(p.entry.Scope == schema.Plugin || filepath.Ext(item.Name) == ".md")
	})
	if at < 0 {
		return false
	}
	w.add(p, p.component(entries[at], cmp.Or(name, filepath.Base(p.path))))
	return true
}

func isUnreadType(kind Kind, extension string) bool {
	switch extension {
	case ".yaml", ".yml", ".txt":
		return kind == Agent
	case ".mdc":
		return kind == Rule
	}
	return extension == ".MD"
}

// visitSkillsFolder classifies the folder that holds one folder for each skill.
func (w *walker) visitSkillsFolder(p *task, entries []source.DirEntry) {
	for _, item := range entries {
		if w.follow(p.child(item.Name, (*walker).visitSkillFolder), item) {
			continue
		}
		switch stem, isMarkdown := strings.CutSuffix(item.Name, ".md"); {
		case isMarkdown && p.entry.Stray == MisnamedFolder:
			w.add(p, p.component(item, stem))
		case item.Name == schema.SkillFileName:
			w.addStrayComponent(p, p.component(item, ""), Loose, "")
		case isMarkdown:
			w.addStrayComponent(p, p.component(item, stem), Loose, filepath.Join(p.path, stem, schema.SkillFileName))
		case !strings.Contains(item.Name, "."):
			w.addStrayComponent(p, p.component(item, item.Name), LinkAsText, "")
		default:
			w.addIfLookalike(p, item, componentResemblance(&p.entry, item.Name, entries))
		}
	}
}

// visitSkillFolder classifies a folder that may be a skill: a child of base, or one that is too deep.
func (w *walker) visitSkillFolder(p *task, entries []source.DirEntry) {
	item, why := p.mainFile(entries)
	name := filepath.Base(p.path)
	isTooDeep := len(p.path) > len(p.base)+len(separator)+len(name)
	// A skill with a manifest is a plugin only in a project. A group of skills can be one anywhere.
	isDeclared := has(entries, schema.PluginFolder) && hasManifest(w.FS, p.path)
	isSkill := item.Name != "" && !isTooDeep
	if isDeclared && p.entry.Scope != schema.Plugin || !isSkill && (isDeclared || p.context.lists(p.path)) {
		w.visitPlainFolder(p, entries)
		return
	}
	if item.Name == "" {
		w.queueSubfolders(p, entries, (*walker).visitSkillFolder)
		return
	}
	entry := p.component(item, name)
	entry.Siblings = entries
	switch {
	case isTooDeep:
		if why == 0 {
			w.addStrayComponent(p, entry, TooDeep, filepath.Join(p.base, name, schema.SkillFileName))
		}
	case why != 0:
		w.addStrayComponent(p, entry, why, join(p.path, schema.SkillFileName))
	case entry.Scope != schema.Plugin && slices.Contains(schema.ReservedSkillFolders, name):
		entry.Stray = cmp.Or(entry.Stray, Reserved)
		fallthrough
	default:
		w.add(p, entry)
	}
	w.visitSupportFolder(p, entries)
}

// mainFile finds a skill's file, or failing that one that is meant as it.
func (p *task) mainFile(entries []source.DirEntry) (main source.DirEntry, why Stray) {
	if at := indexOf(entries, schema.SkillFileName); at >= 0 {
		return entries[at], 0
	}
	for _, item := range entries {
		if p.context.isSameName(item.Name, schema.SkillFileName) {
			return item, 0
		}
		if (equalFold(item.Name, schema.SkillFileName) || equalFold(item.Name, "SKILLS.md")) && item.Name > main.Name {
			main, why = item, WrongName
		}
	}
	return main, why
}

// visitSupportFolder classifies a skill's own files, among which a SKILL.md or a .claude is only an example.
func (w *walker) visitSupportFolder(p *task, entries []source.DirEntry) {
	for _, item := range entries {
		w.addKnownByName(p, item)
	}
	w.queueSubfolders(p, entries, (*walker).visitSupportFolder)
}

func (w *walker) queueSubfolders(p *task, entries []source.DirEntry, visit visitor) {
	if p.entry.Scope == schema.User && filepath.Base(p.path) == schema.SyncedSkillsFolder {
		return
	}
	for _, item := range entries {
		if !item.Type.IsDir() || item.Name[0] == '.' {
			continue
		}
		if roleOfName(item.Name)&(Installed|TestData) == 0 {
			w.descend(p.child(item.Name, visit))
		}
	}
}

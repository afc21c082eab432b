package discover

import (
	"path/filepath"
	"strings"

	"mcplint/lint/config"
	"mcplint/lint/source"
	"mcplint/schema"
)

// freeSkill is a SKILL.md in a plain folder.
type freeSkill struct {
	entry Entry
	area  *area
}

// keepFreeSkill keeps a plain folder's SKILL.md for later. Any other within that skill is one of its examples.
func (w *walker) keepFreeSkill(p *pending, entries []source.DirEntry) {
	isAmongSkills := strings.HasSuffix(p.path[:strings.LastIndex(p.path, separator)], separator+schema.SkillsFolder)
	if !isAmongSkills && !w.Targets.leadsTo(p.path) && !has(entries, schema.SkillFileName) {
		return
	}
	item, why := p.mainFile(entries)
	if item.Name == "" || p.inSkill && !w.Targets.leadsTo(p.path) {
		return
	}
	entry := p.file(item, Skill)
	entry.Name, entry.Siblings = filepath.Base(p.path), entries
	// Elsewhere a skill.md is a page about skills.
	if item.Name != schema.SkillFileName && !isAmongSkills && !w.Targets.has(entry.Path) {
		return
	}
	if why != 0 {
		entry = entry.stray(why, join(p.path, schema.SkillFileName))
	}
	p.inSkill = p.path != p.area.repo
	if w.Targets.Covers(entry.Path) {
		w.record(func() { w.freeSkills = append(w.freeSkills, freeSkill{entry, p.area}) })
	}
}

// queueFreeSkills queues those that no project or plugin has loaded, and reports whether there were any to look at.
func (w *walker) queueFreeSkills() bool {
	if len(w.freeSkills) == 0 {
		return false
	}
	type owner struct {
		project *Root
		config  *config.Config
	}
	roots, found := map[owner]*Root{}, w.fileSet()
	for _, skill := range w.freeSkills {
		entry, project := skill.entry, skill.area.project
		if found[entry.Path] || w.isLinkedTo(entry.Path) {
			continue
		}
		if theirs, found := asClientSkill(entry, skill.area.config); found {
			w.queue.push(&pending{entry: theirs})
			continue
		}
		if folder := project.folderWith(OtherAgent, filepath.Dir(entry.Path)); folder != "" {
			w.note(folder, OtherAgent)
			continue
		}
		key := owner{project, skill.area.config}
		if roots[key] == nil {
			beside, _ := w.FS.ReadDir(project.Dir) // the walk has listed it before
			roots[key] = w.addRoot(&Root{
				Dir: project.Dir, Scope: schema.Project, Repo: project.Repo, Config: key.config, Standalone: true,
				ServesProgram: isPackage(beside),
			})
		}
		entry.Root = roots[key]
		w.queue.push(&pending{entry: entry})
	}
	w.freeSkills = nil
	return true
}

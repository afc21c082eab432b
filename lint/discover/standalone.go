package discover

import (
	"path/filepath"
	"slices"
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

// freeSkill keeps a plain folder's SKILL.md for later. Any other within that skill is one of its examples.
func (w *walker) freeSkill(p *pending, entries []source.DirEntry) {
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

// recordLink notes that what lies at target is judged under the name of a link.
func (w *walker) recordLink(link, target string) {
	if w.Targets.Covers(link) {
		w.record(func() { w.linked[target] = true })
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

func (w *walker) isLinkedTo(path string) bool {
	if len(w.linked) == 0 {
		return false
	}
	// A link leads to the skill's file, to its folder or to the folder of skills.
	file, _ := w.FS.RealPath(path)
	return w.linked[file] || w.linked[filepath.Dir(file)] || w.linked[filepath.Dir(filepath.Dir(file))]
}

func isManagedName(name string) bool {
	return name == schema.ManagedSettingsFileName || name == schema.ManagedServersFileName ||
		name == schema.ManagedDropInFolder
}

// HoldsManaged reports whether a folder has any managed file.
func HoldsManaged(fsys source.FS, dir string) bool {
	entries, _ := fsys.ReadDir(dir) // a folder that cannot be listed shows none
	return slices.ContainsFunc(entries, isManagedEntry)
}

func isManagedEntry(item source.DirEntry) bool { return isManagedName(item.Name) }

// managedCopy finds the managed files that a plain folder keeps to be deployed.
func (w *walker) managedCopy(p *pending, entries []source.DirEntry) {
	hasAny := slices.ContainsFunc(entries, isManagedEntry)
	isReadAsTheMachines := w.User && p.path == w.Locations.Managed
	if !hasAny || isReadAsTheMachines || w.leavesToOthers(p, entries) {
		return
	}
	managed := *p
	managed.entry = Entry{Scope: schema.Managed, Root: w.addRoot(&Root{
		Dir: p.path, Scope: schema.Managed, Repo: p.area.repo, Config: p.area.config, Standalone: true,
	})}
	w.managedFolder(&managed, entries)
}

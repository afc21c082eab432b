package discover

import (
	"slices"

	"mcplint/lint/config"
	"mcplint/lint/source"
	"mcplint/schema"
)

// folderContext is what a folder inherits from the folders above it. It is copied before any change, since children
// share it.
type folderContext struct {
	repo string
	// inGit is false while repo is only the folder at which the walk began.
	inGit   bool
	fs      source.FS
	config  *config.Config
	ignores gitignores
	project *Root
	// marketplaces are those of the folders above.
	marketplaces []marketplace
	// claimed are the paths that the plugins above have taken as components.
	claimed []map[string]bool
}

func (a *folderContext) claims(path string) bool {
	return slices.ContainsFunc(a.claimed, func(paths map[string]bool) bool { return paths[path] })
}

// lists reports whether a marketplace above names the folder as a plugin's.
func (a *folderContext) lists(dir string) bool { return a.listerOf(dir) != "" }

// listerOf is the folder of the outermost such marketplace, or "".
func (a *folderContext) listerOf(dir string) string {
	for _, marketplace := range a.marketplaces {
		if marketplace.entries[dir] != nil {
			return marketplace.dir
		}
	}
	return ""
}

// listsPluginNamed reports whether a marketplace above has a local plugin of that name.
func (a *folderContext) listsPluginNamed(name string) bool {
	hasName := func(entry declaration) bool { return entry.Get("name").Str() == name }
	for _, marketplace := range a.marketplaces {
		for _, entries := range marketplace.entries {
			if slices.ContainsFunc(entries, hasName) {
				return true
			}
		}
	}
	return false
}

// isSameName reports whether name finds the file called want on the target's system.
func (a *folderContext) isSameName(name, want string) bool {
	return name == want || a.config.Target.OS.IgnoresCase() && equalFold(name, want)
}

// queueTop queues the folder from which a walk begins.
func (w *walker) queueTop(top string) {
	if top == w.Locations.Config {
		w.queueUserFolder()
		return
	}
	outer := &folderContext{repo: top, fs: source.Confine(w.FS, top), config: w.Config}
	if w.User {
		outer.project = w.projectsAbove(top)
	}
	w.queue.push(&task{path: top, visit: (*walker).visitPlainFolder, context: outer})
}

// enterFolder gives a folder its own context if it starts a repository or a project, or has a .gitignore or a
// .mcplint.yaml.
func (w *walker) enterFolder(p *task, entries []source.DirEntry) {
	marked := slices.ContainsFunc(entries, func(entry source.DirEntry) bool { return entry.Name[0] == '.' })
	isTop := p.path == p.context.repo
	isStart := isTop || w.StartHere && w.Targets.has(p.path)
	// A folder that is asked for is searched, even if the rules from above ignore all that it holds.
	isAllIgnored := w.Targets.has(p.path) && p.context.ignores.ignore(join(p.path, "any folder"), true)
	if !marked && !isStart && !isAllIgnored {
		return
	}
	a := *p.context
	p.context = &a
	if isAllIgnored {
		a.ignores = nil
	}
	isRepo := has(entries, ".git")
	if isRepo {
		a.ignores = nil
		if !a.inGit && !isTop {
			a.repo = p.path
			a.fs = source.Confine(w.FS, p.path)
			a.project = nil
		}
		a.inGit = true
	}
	if has(entries, ".gitignore") {
		a.ignores = a.ignores.with(a.fs, p.path)
	}
	if w.Imposed && p.path == a.repo || !w.Imposed && has(entries, config.FileName) {
		a.config = w.Configure(a.fs, join(p.path, config.FileName))
	} else if !w.Imposed && has(entries, config.MisnamedFile) {
		a.config = w.Configure(a.fs, join(p.path, config.MisnamedFile))
	}
	expects := a.config.Dir == p.path && len(a.config.Expectations) > 0
	hasOwnServers := has(entries, schema.ServersFileName) && !has(entries, schema.PluginFolder)
	if isStart || isRepo || expects || hasOwnServers || has(entries, schema.ClaudeFolder) {
		a.project = w.addRoot(&Root{
			Dir: p.path, Scope: schema.Project, Parent: a.project, Repo: a.repo, Config: a.config,
			Role: roleOfProject(p, entries), clientSigns: w.clientsShownBy(p.path, entries),
		})
	}
}

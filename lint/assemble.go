package lint

import (
	"cmp"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/schema"
)

// sharedFolders are those that every project of a session can see.
type sharedFolders struct {
	user, managed *claude.Folder
	sideloaded    []*claude.Folder
	// plugins are keyed by repository.
	plugins map[string][]*claude.Folder
}

// assemble builds the view from each root, and plans the checks across files.
func (s *Session) assemble(roots []*discover.Root) {
	s.projects, s.byKey, s.runs = make(map[*discover.Root]*claude.Project, len(roots)), nil, nil
	shared := s.addProjects(roots)
	sets := pluginSets(shared.plugins)
	for _, root := range roots {
		project := s.projects[root]
		if project == nil || root.HoldsStandaloneSkills() {
			continue
		}
		switch {
		case root.IsUserCopy():
			project.User = project.Own
		case root.Standalone:
			project.Managed = project.Own
		default:
			project.User, project.Managed, project.Sideloaded = shared.user, shared.managed, shared.sideloaded
			project.PluginSet = cmp.Or(sets[root.Repo], sets[""], project.PluginSet)
		}
		for above := root.Parent; above != nil; above = above.Parent {
			project.Ancestors = append(project.Ancestors, s.projects[above].Own)
			if root.Scope == schema.Project {
				s.projects[above].Nested = append(s.projects[above].Nested, project.Own)
			}
		}
		for _, check := range s.projectChecks {
			s.runs = append(s.runs, &projectRun{project: project, check: check})
		}
	}
}

// addProjects gives each root a project that sees only its own files so far.
func (s *Session) addProjects(roots []*discover.Root) sharedFolders {
	files := make(map[*discover.Root][]*claude.File, len(roots))
	for _, analysis := range s.analyses {
		files[analysis.file.Root] = append(files[analysis.file.Root], analysis.file)
	}
	shared := sharedFolders{plugins: map[string][]*claude.Folder{}}
	for _, root := range roots {
		folder := claude.NewFolder(root, recordingFS{s.fs(root), &s.read, acrossFiles}, files[root])
		switch {
		case root.Standalone:
		case root.Scope == schema.Plugin:
			shared.plugins[root.Repo] = append(shared.plugins[root.Repo], folder)
			if slices.Contains(s.options.PluginDirs, root.Dir) {
				shared.sideloaded = append(shared.sideloaded, folder)
			}
		case root.Scope == schema.Managed:
			shared.managed = folder
		case root.Scope == schema.User && (s.options.User || len(files[root]) > 0):
			shared.user = folder
		case root.Scope == schema.User:
			continue
		}
		s.projects[root] = &claude.Project{
			Own: folder, ExcludedScopes: s.options.Without, PluginSet: &claude.PluginSet{},
		}
	}
	return shared
}

// pluginSets adds the plugins of the user's skills folder, which are in no repository, to each repository's.
func pluginSets(byRepo map[string][]*claude.Folder) map[string]*claude.PluginSet {
	sets := map[string]*claude.PluginSet{}
	for repo, plugins := range byRepo {
		if personal := byRepo[""]; repo != "" && personal != nil {
			plugins = append(plugins, personal...)
			slices.SortFunc(plugins, func(a, b *claude.Folder) int { return a.Compare(b.Root) })
		}
		sets[repo] = &claude.PluginSet{Plugins: plugins}
	}
	return sets
}

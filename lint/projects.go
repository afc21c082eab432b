package lint

import (
	"maps"
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Project returns the project that a file belongs to, or that a session which starts in a folder sees; or nil.
func (s *Session) Project(path string) *claude.Project {
	if file := s.File(path); file != nil {
		return s.projects[file.Root]
	}
	var nearest *claude.Project
	for _, project := range s.Projects() {
		if source.Within(project.Own.Dir, path) &&
			(nearest == nil || project.Own.Dir != nearest.Own.Dir || project.Own.Scope == schema.Project) {
			nearest = project
		}
	}
	return nearest
}

// Projects lists the view from every root that a session can load, in the order of their folders.
func (s *Session) Projects() []*claude.Project {
	return slices.DeleteFunc(s.AllProjects(), func(project *claude.Project) bool { return project.Own.Standalone })
}

// AllProjects is Projects with those that stand alone, such as a repository's copy of managed settings.
func (s *Session) AllProjects() []*claude.Project {
	return slices.SortedFunc(maps.Values(s.projects),
		func(a, b *claude.Project) int { return a.Own.Compare(b.Own.Root) })
}

// ProjectOf returns the view from a root, or nil. The root may be another session's.
func (s *Session) ProjectOf(root *discover.Root) *claude.Project {
	if project := s.projects[root]; project != nil {
		return project
	}
	if s.byKey == nil {
		s.byKey = make(map[rootKey]*claude.Project, len(s.projects))
		for own, project := range s.projects {
			s.byKey[keyOf(own)] = project
		}
	}
	return s.byKey[keyOf(root)]
}

type rootKey struct {
	dir        string
	scope      schema.Scope
	standalone bool
}

func keyOf(root *discover.Root) rootKey { return rootKey{root.Dir, root.Scope, root.Standalone} }

// PluginIn is the view from the plugin in that folder by itself, or nil.
func (s *Session) PluginIn(dir string) *claude.Project {
	for root, project := range s.projects {
		if root.Scope == schema.Plugin && root.Dir == dir {
			return project
		}
	}
	return nil
}

// StartedIn is the view of a session that starts in a folder. In a plugin's own folder the plugin is on: by itself, as
// its users get it, or beside the folder's own .claude if there is one.
func (s *Session) StartedIn(dir string) *claude.Project {
	project, plugin := s.Project(dir), s.PluginIn(dir)
	if plugin == nil || project == plugin || slices.Contains(s.options.PluginDirs, dir) {
		return project
	}
	isConfigured := project.Own.First(discover.Settings|discover.FrontMatterKinds) != nil
	if !isConfigured && len(s.options.PluginDirs) == 0 {
		return plugin
	}
	withPlugin := *project
	withPlugin.Sideloaded = append([]*claude.Folder{plugin.Own}, project.Sideloaded...)
	return &withPlugin
}

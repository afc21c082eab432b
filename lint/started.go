package lint

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/discover"
	"mcplint/schema"
)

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

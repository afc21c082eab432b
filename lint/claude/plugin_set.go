package claude

import (
	"slices"
	"sync"

	"mcplint/lint/discover"
)

// PluginSet is shared by the projects of a repository, so that none of them has to search every plugin.
type PluginSet struct {
	// Plugins are all the plugins of the repository and of the user's skills folder, enabled or not.
	Plugins []*Folder

	indexed sync.Once
	index   pluginIndex
}

type pluginIndex struct {
	plugins map[string]*Folder
	// skills and agents hold the components by each of their Names.
	skills, agents map[string]*File
	marketplaces   []*File
}

// Reindex must follow a Replace in one of the plugins.
func (s *PluginSet) Reindex() { s.indexed = sync.Once{} }

func (s *PluginSet) lookUp() *pluginIndex {
	s.indexed.Do(func() { s.index = newPluginIndex(s.Plugins) })
	return &s.index
}

func newPluginIndex(plugins []*Folder) pluginIndex {
	index := pluginIndex{plugins: map[string]*Folder{}, skills: map[string]*File{}, agents: map[string]*File{}}
	index.marketplaces = slices.Collect(loadedIn(fileGroup{plugins, discover.Marketplace}))
	byDir := map[string]*Folder{}
	for _, plugin := range plugins {
		byDir[plugin.Dir] = plugin
	}
	for _, plugin := range slices.Backward(plugins) {
		index.plugins[plugin.Name] = plugin
		for file := range plugin.All(discover.Skill | discover.Command | discover.Agent) {
			index.plugins[file.Entry.Plugin] = plugin
			index.add(file, byDir)
		}
	}
	return index
}

func (index *pluginIndex) add(file *File, plugins map[string]*Folder) {
	byName, names := index.skills, file.Names()
	if file.Kind == discover.Agent {
		byName = index.agents
	}
	for _, name := range names {
		if name != "" {
			byName[name] = file
		}
	}
	// A file is assigned to one plugin, but any other plugin whose folder contains it may list it too.
	for dir := range discover.Ancestors(file.Path) {
		if other := plugins[dir]; other != nil && other.Root != file.Root {
			byName[other.Name+":"+ShortName(names[0])] = file
		}
	}
}

// Marketplaces lists those that load: of the project, of the projects above and below it, and of all plugins.
func (p *Project) Marketplaces() []*File {
	ofProjects := loadedIn(fileGroup{slices.Concat(p.ownAndAncestors(), p.Nested), discover.Marketplace})
	return append(slices.Collect(ofProjects), p.lookUp().marketplaces...)
}

// HasPlugin reports whether a plugin of that name is visible.
func (s *PluginSet) HasPlugin(name string) bool { return s.PluginNamed(name) != nil }

// PluginNamed finds a plugin by its manifest's or its marketplace entry's name, or returns nil.
func (s *PluginSet) PluginNamed(name string) *Folder { return s.lookUp().plugins[name] }

// PluginSkill finds a plugin's skill or command by any of its Names, whether it loads or not.
func (s *PluginSet) PluginSkill(name string) *File { return s.lookUp().skills[name] }

// PluginAgent finds a plugin's agent by any of its Names, whether it loads or not.
func (s *PluginSet) PluginAgent(name string) *File { return s.lookUp().agents[name] }

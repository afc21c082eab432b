package discover

import (
	"path/filepath"
	"slices"

	"mcplint/lint/config"
	"mcplint/lint/source"
	"mcplint/schema"
)

// tops finds the folders from which to walk, so that each target is seen within its project.
func (w *walker) tops() []string {
	var tops []string
	for _, path := range w.Targets.paths {
		if !slices.ContainsFunc(tops, func(top string) bool { return source.Within(top, path) }) {
			top := w.topOf(path)
			tops = append(slices.DeleteFunc(tops, func(other string) bool { return source.Within(top, other) }), top)
		}
	}
	return tops
}

// topOf is the path's repository or, outside one, the outermost folder that holds configuration for it.
func (w *walker) topOf(path string) string {
	if !source.IsDir(w.FS, path) {
		path = filepath.Dir(path)
	}
	// The walk of the user's folder passes the installed plugins by, so each of those stands alone.
	installed := join(w.Locations.Config, "plugins")
	isInstalled := w.Locations.Config != "" && path != installed && source.Within(installed, path)
	if repo := RepositoryOf(w.FS, path); repo != "" && (!isInstalled || source.Within(installed, repo)) {
		return repo
	}
	top := path
	for dir := range Ancestors(path) {
		if dir == w.Locations.Config {
			return dir
		}
		if dir == w.Locations.Home || isInstalled && dir == installed {
			break
		}
		for _, marker := range [...]string{
			schema.ClaudeFolder, schema.PluginFolder, schema.ServersFileName, schema.MemoryFileName, config.FileName,
		} {
			if dir != top && source.Exists(w.FS, join(dir, marker)) {
				top = dir
			}
		}
	}
	return top
}

// RepositoryOf is the nearest folder at or above dir that has a .git, or "".
func RepositoryOf(fsys source.FS, dir string) string {
	for above := range Ancestors(dir) {
		if source.Exists(fsys, join(above, ".git")) {
			return above
		}
	}
	return ""
}

// WorkingFolder is dir as the shell spells it, unless a link on the way hides the repository that it is in.
// The user's own folder is known by its spelling, and keeps it.
func WorkingFolder(fsys source.FS, dir string, locations Locations) string {
	resolved, err := fsys.RealPath(dir)
	if err != nil || resolved == dir || locations.Config != "" && source.Within(locations.Config, dir) {
		return dir
	}
	actual := RepositoryOf(fsys, resolved)
	if seen, _ := fsys.RealPath(RepositoryOf(fsys, dir)); actual == "" || seen == actual {
		return dir
	}
	return resolved
}

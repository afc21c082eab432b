package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// managed queues the managed files that are given or, with User, the machine's.
func (w *walker) managed() {
	path := w.Managed
	if path == "" && w.User {
		path = w.Locations.Managed
	}
	if !filepath.IsAbs(path) || !source.Exists(w.FS, path) {
		return
	}
	root := &Root{Dir: path, Scope: schema.Managed, Config: w.Config}
	if source.IsDir(w.FS, path) {
		w.queue.push(w.unconfined(w.addRoot(root), (*walker).managedFolder))
		return
	}
	root.Dir = filepath.Dir(path)
	entry := Entry{Path: path, Kind: Settings, Scope: schema.Managed, Root: w.addRoot(root)}
	if filepath.Base(path) == schema.ManagedServersFileName {
		entry.Kind = MCP
	}
	w.queue.push(&pending{entry: entry})
}

// isGivenAsManaged reports whether a file that also lies in a repository is already read as the policy.
func (w *walker) isGivenAsManaged(path string) bool {
	if w.Managed == "" || !source.Within(w.Managed, path) {
		return false
	}
	first, _, _ := strings.Cut(source.Rel(w.Managed, path), "/")
	return path == w.Managed || isManagedName(first)
}

func (w *walker) managedFolder(p *pending, entries []source.DirEntry) {
	for _, item := range entries {
		switch inDropIns := filepath.Base(p.path) == schema.ManagedDropInFolder; {
		case inDropIns && item.Name[0] != '.' &&
			strings.HasSuffix(item.Name, ".json"), item.Name == schema.ManagedSettingsFileName:
			w.found(p, p.file(item, Settings))
		case inDropIns:
		case item.Name == schema.ManagedDropInFolder:
			w.descend(p.child(item.Name, (*walker).managedFolder))
		case item.Name == schema.ManagedServersFileName:
			w.found(p, p.file(item, MCP))
		case item.Name == schema.MemoryFileName && !p.entry.Root.Standalone && w.Managed == "":
			w.found(p, p.file(item, Memory))
		}
	}
}

func isManagedName(name string) bool {
	return name == schema.ManagedSettingsFileName || name == schema.ManagedServersFileName ||
		name == schema.ManagedDropInFolder
}

func isManagedEntry(item source.DirEntry) bool { return isManagedName(item.Name) }

// HoldsManaged reports whether a folder has any managed file.
func HoldsManaged(fsys source.FS, dir string) bool {
	entries, _ := fsys.ReadDir(dir) // a folder that cannot be listed shows none
	return slices.ContainsFunc(entries, isManagedEntry)
}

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

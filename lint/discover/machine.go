package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
	"mcplint/schema"
)

// machine queues the files that belong to the user and the machine.
func (w *walker) machine() {
	if w.Locations.Config != "" {
		w.userFolder()
		w.state()
	}
	w.userClients()
}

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

func (w *walker) unconfined(root *Root, list func(*walker, *pending, []source.DirEntry)) *pending {
	return &pending{path: root.Dir, base: root.Dir, list: list,
		area: &area{fs: w.FS, config: w.Config, project: root}, entry: Entry{Root: root, Scope: root.Scope}}
}

// once reports whether this is the first call for a path that both --user and a target can lead to.
func (w *walker) once(path string) bool {
	_, seen := w.seen.LoadOrStore(path, nil)
	return !seen
}

func (w *walker) userFolder() {
	if w.once(w.user.Dir) {
		w.queue.push(w.unconfined(w.user, (*walker).claudeFolder))
	}
}

func (w *walker) state() { w.userFile(Entry{Path: w.Locations.State, Kind: State}) }

func (w *walker) userFile(entry Entry) {
	if path := entry.Path; (w.User || w.Targets.Covers(path)) && source.Exists(w.FS, path) && w.once(path) {
		entry.Scope, entry.Root = schema.User, w.user
		w.queue.push(&pending{entry: entry})
	}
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

// projectsAbove finds the servers and memory that a session inherits from outside its repository,
// and returns the nearest folder that has any.
func (w *walker) projectsAbove(top string) (nearest *Root) {
	for _, dir := range slices.Backward(slices.Collect(Ancestors(top))[1:]) {
		root := &Root{Dir: dir, Scope: schema.Project, Parent: nearest, Config: w.Config}
		for _, file := range [...]Entry{
			{Path: join(dir, schema.ServersFileName), Kind: MCP},
			{Path: join(dir, schema.MemoryFileName), Kind: Memory},
		} {
			file.Root, file.Scope = root, schema.Project
			if source.Exists(w.FS, file.Path) && w.once(file.Path) {
				if nearest != root {
					nearest = w.addRoot(root)
				}
				w.queue.push(&pending{entry: file})
			}
		}
	}
	return nearest
}

package discover

import (
	"slices"

	"mcplint/lint/source"
	"mcplint/schema"
)

// queueMachine queues the files that belong to the user and the machine.
func (w *walker) queueMachine() {
	if w.Locations.Config != "" {
		w.queueUserFolder()
		w.queueState()
	}
	w.queueUserClients()
}

func (w *walker) unconfinedFolder(root *Root, visit visitor) *task {
	return &task{path: root.Dir, base: root.Dir, visit: visit,
		context: &folderContext{fs: w.FS, config: w.Config, project: root}, entry: Entry{Root: root, Scope: root.Scope}}
}

// once reports whether this is the first call for a path that both --user and a target can lead to.
func (w *walker) once(path string) bool {
	_, seen := w.seen.LoadOrStore(path, nil)
	return !seen
}

func (w *walker) queueUserFolder() {
	if w.once(w.user.Dir) {
		w.queue.push(w.unconfinedFolder(w.user, (*walker).visitClaudeFolder))
	}
}

func (w *walker) queueState() { w.queueUserFile(Entry{Path: w.Locations.State, Kind: State}) }

func (w *walker) queueUserFile(entry Entry) {
	if path := entry.Path; (w.User || w.Targets.Covers(path)) && source.Exists(w.FS, path) && w.once(path) {
		entry.Scope, entry.Root = schema.User, w.user
		w.queue.push(&task{entry: entry})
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
				w.queue.push(&task{entry: file})
			}
		}
	}
	return nearest
}

// Package workspace keeps the analyzer in step with an editor's folders and unsaved text.
// Changes only mark what is stale, so that a burst of them costs one Refresh.
package workspace

import (
	"context"
	"iter"
	"maps"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/fix"
	"mcplint/lint/source"
)

// Workspace is not safe for concurrent use.
type Workspace struct {
	// Session is current after Refresh.
	*lint.Session

	options lint.Options
	// Each of these file systems lies on top of the one before.
	disk    source.FS
	overlay *source.Overlay
	unsaved *aliasFS
	reads   *recorder

	folders []string
	open    map[string]*Document
	// unreached are the open files that the walk does not reach. They are linted as if named on the command line.
	unreached map[string]bool

	// stale requests a new walk, and aliasesStale a call of findAliases.
	stale, aliasesStale bool
	// edited holds the paths whose text has changed in the editor, and reported those that may have changed on disk.
	edited, reported map[string]bool
	recheck          recheck
	// walkCalls is how many different calls to the file system the last walk made.
	walkCalls int
}

// New takes the options of the command line. Their Paths are ignored.
func New(options lint.Options) *Workspace {
	w := &Workspace{
		options: options, disk: options.FS, overlay: source.NewOverlay(options.FS), stale: true,
		open: map[string]*Document{}, unreached: map[string]bool{},
		edited: map[string]bool{}, reported: map[string]bool{},
	}
	w.unsaved = &aliasFS{FS: w.overlay}
	w.reads = newRecorder(w.unsaved)
	return w
}

// AddFolder adds a root of the editor's workspace.
func (w *Workspace) AddFolder(dir string) {
	w.folders = append(w.folders, dir)
	w.stale = true
}

// RemoveFolder undoes AddFolder.
func (w *Workspace) RemoveFolder(dir string) {
	w.folders = slices.DeleteFunc(w.folders, func(other string) bool { return other == dir })
	w.stale = true
}

// InFolders reports whether the path lies in one of the editor's roots.
func (w *Workspace) InFolders(path string) bool {
	return slices.ContainsFunc(w.folders, func(dir string) bool { return source.Within(dir, path) })
}

// FolderOf is the editor's innermost root that holds the path, or else its first, or "".
func (w *Workspace) FolderOf(path string) string {
	for dir := range discover.Ancestors(path) {
		if slices.Contains(w.folders, dir) {
			return dir
		}
	}
	if len(w.folders) == 0 {
		return ""
	}
	return w.folders[0]
}

// Folders are the editor's roots. They may overlap.
func (w *Workspace) Folders() []string { return w.folders }

// Refresh lints what is stale, and returns the paths whose findings may have changed.
func (w *Workspace) Refresh(ctx context.Context) (changed []string) {
	w.verifyReported()
	changed = w.update(ctx, maps.Keys(w.edited))
	clear(w.edited)
	if w.stale || w.recordHasDoubled() {
		changed = append(changed, w.reload(ctx)...)
	}
	if w.addUnreachedFiles() {
		changed = append(changed, w.reload(ctx)...)
	}
	if w.aliasesStale {
		w.aliasesStale = false
		paths := w.findAliases()
		for _, path := range paths {
			w.reads.reset(path)
		}
		changed = slices.Concat(changed, paths, w.update(ctx, slices.Values(paths)))
	}
	return changed
}

// update lints files whose text has changed, unless a walk is due anyway.
func (w *Workspace) update(ctx context.Context, paths iter.Seq[string]) (changed []string) {
	var used []string
	for path := range paths {
		if !w.stale && (w.File(path) != nil || w.reads.was(path, read)) {
			used = append(used, path)
		}
	}
	if used == nil {
		return nil
	}
	return w.Update(ctx, used...)
}

// recordHasDoubled reports whether edits have doubled the number of recorded calls. Every half-typed path is recorded,
// here and in the session, and only a new walk frees that memory.
func (w *Workspace) recordHasDoubled() bool {
	const minGrowth = 1000
	return len(w.reads.calls)-w.walkCalls > max(w.walkCalls, minGrowth)
}

func (w *Workspace) reload(ctx context.Context) (changed []string) {
	if w.Session != nil {
		changed = w.Paths()
	}
	w.stale, w.aliasesStale = false, true
	w.reads, w.recheck = newRecorder(w.unsaved), recheck{}
	w.options.FS, w.options.Live = w.reads, true
	w.options.Paths = append(slices.Clone(w.folders), slices.Sorted(maps.Keys(w.unreached))...)
	w.Session = lint.Open(ctx, w.options)
	w.walkCalls = len(w.reads.calls)
	return append(changed, w.Paths()...)
}

// addUnreachedFiles adds the open files that the walk has not seen, such as those of an ignored folder.
func (w *Workspace) addUnreachedFiles() (added bool) {
	for path, document := range w.open {
		reached := w.InFolders(path) && (w.File(path) != nil || w.reads.was(filepath.Dir(path), listed))
		if !reached && !w.unreached[path] && discover.MayBeConfiguration(path) && document.isVisible() {
			w.unreached[path], added = true, true
		}
	}
	return added
}

// Try calls fix.Try without recording its reads, which may cover the whole repository and do not affect findings.
func (w *Workspace) Try(ctx context.Context, findings []*lint.Finding) []*lint.Fix {
	w.reads.paused = true
	defer func() { w.reads.paused = false }()
	return fix.Try(ctx, w.Session, findings)
}

// OptionsFor returns options for a separate lint of the paths, including unsaved text.
func (w *Workspace) OptionsFor(paths ...string) lint.Options {
	options := w.options
	options.FS, options.Paths, options.Live = w.unsaved, paths, false
	return options
}

// Package workspace keeps the analyzer in step with an editor's folders and unsaved text.
// Changes only mark what is stale, so that a burst of them costs one Settle.
package workspace

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/source"
)

// Workspace is not safe for concurrent use.
type Workspace struct {
	// Session is current after Settle.
	*lint.Session

	options lint.Options
	disk    source.FS
	overlay *source.Overlay
	reads   *recorder

	folders []string
	open    map[string]*Document
	// named are the open files that the walk of the folders does not reach. They are linted as if a command named them.
	named map[string]bool

	stale  bool
	edited map[string]bool
}

// New takes the options of the command line. Their Paths are ignored.
func New(options lint.Options) *Workspace {
	w := &Workspace{
		options: options, disk: options.FS, overlay: source.NewOverlay(options.FS), stale: true,
		open: map[string]*Document{}, named: map[string]bool{}, edited: map[string]bool{},
	}
	w.reads = &recorder{base: w.overlay}
	w.options.FS = w.reads
	return w
}

// AddFolder adds a root of the editor's workspace.
func (w *Workspace) AddFolder(dir string) { w.folders, w.stale = append(w.folders, dir), true }

// RemoveFolder undoes AddFolder.
func (w *Workspace) RemoveFolder(dir string) {
	w.folders, w.stale = slices.DeleteFunc(w.folders, func(other string) bool { return other == dir }), true
}

// InFolders reports whether the path lies in one of the editor's roots.
func (w *Workspace) InFolders(path string) bool {
	return slices.ContainsFunc(w.folders, func(dir string) bool { return source.Within(dir, path) })
}

// DiskChanged notes that a file has changed, or that a file or folder has appeared or gone.
func (w *Workspace) DiskChanged(path string, appearedOrWent bool) {
	if document := w.open[path]; document != nil {
		w.inspect(document)
	}
	w.stale = w.stale || w.reads.dependsOn(path, appearedOrWent)
}

// Recheck makes the next Settle read everything again.
func (w *Workspace) Recheck() { w.stale = true }

// Settle lints what is stale, and returns the paths whose findings may have changed.
func (w *Workspace) Settle(ctx context.Context) (changed []string) {
	edited := w.edited
	w.edited = map[string]bool{}
	for path := range edited {
		if !w.stale && w.File(path) != nil {
			changed = append(changed, w.Update(ctx, path)...)
		} else if w.reads.was(path, read) {
			w.stale = true
		}
	}
	if w.stale {
		changed = append(changed, w.reload(ctx)...)
	}
	if w.nameUnreached() {
		changed = append(changed, w.reload(ctx)...)
	}
	return changed
}

func (w *Workspace) reload(ctx context.Context) (changed []string) {
	if w.Session != nil {
		changed = w.Paths()
	}
	w.stale, w.reads.used = false, map[string]access{}
	w.options.Paths = append(slices.Clone(w.folders), slices.Sorted(maps.Keys(w.named))...)
	w.Session = lint.Open(ctx, w.options)
	return append(changed, w.Paths()...)
}

// nameUnreached adds the open files that the walk has not seen, such as those of an ignored folder.
func (w *Workspace) nameUnreached() (added bool) {
	for path := range w.open {
		reached := w.InFolders(path) && (w.File(path) != nil || w.reads.was(filepath.Dir(path), listed))
		if !reached && !w.named[path] {
			w.named[path], added = true, true
		}
	}
	return added
}

// OptionsFor are those of a run of its own on one file, over the disk with the unsaved text.
func (w *Workspace) OptionsFor(path string) lint.Options {
	options := w.options
	options.FS, options.Paths = w.overlay, []string{path}
	return options
}

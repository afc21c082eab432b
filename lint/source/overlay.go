package source

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"
)

// Overlay is a file system with changes that exist only in memory: an editor's unsaved text,
// standard input, or fixes that are being previewed.
type Overlay struct {
	base FS
	mu   sync.RWMutex
	// byDir holds the changed names of each folder, and the folders that lead to them.
	byDir map[string]map[string]layer
}

// layer is the state of one changed name. With no field set, the name is gone.
type layer struct {
	file *File
	// origin is the base's path for a file that was moved here unread.
	origin string
	isDir  bool
}

// NewOverlay starts with no changes to base.
func NewOverlay(base FS) *Overlay { return &Overlay{base: base, byDir: map[string]map[string]layer{}} }

// Put makes file the content of its path.
func (o *Overlay) Put(file *File) { o.set(file.Path, layer{file: file}) }

// Remove hides the file at path.
func (o *Overlay) Remove(path string) { o.set(path, layer{}) }

// Move gives a file another path.
func (o *Overlay) Move(from, to string) {
	moved, changed := o.get(from)
	if !changed {
		moved.origin = from
	}
	o.Remove(from)
	o.set(to, moved)
}

// Forget shows the base's file at path again.
func (o *Overlay) Forget(path string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		delete(o.byDir[dir], filepath.Base(path))
		if len(o.byDir[dir]) > 0 {
			return
		}
		delete(o.byDir, dir)
	}
}

func (o *Overlay) set(path string, state layer) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if o.byDir[dir] == nil {
			o.byDir[dir] = map[string]layer{}
		}
		o.byDir[dir][filepath.Base(path)] = state
		state = layer{isDir: true}
	}
}

func (o *Overlay) get(path string) (layer, bool) {
	o.mu.RLock()
	defer o.mu.RUnlock()
	state, changed := o.byDir[filepath.Dir(path)][filepath.Base(path)]
	return state, changed
}

// ReadDir implements FS.
func (o *Overlay) ReadDir(dir string) ([]DirEntry, error) {
	entries, err := o.base.ReadDir(dir)
	o.mu.RLock()
	changes := maps.Clone(o.byDir[dir])
	o.mu.RUnlock()
	if changes == nil {
		return entries, err
	}
	entries = slices.DeleteFunc(entries, func(entry DirEntry) bool {
		state, changed := changes[entry.Name]
		if state.isDir {
			delete(changes, entry.Name)
		}
		return changed && !state.isDir
	})
	for name, state := range changes {
		if state.isDir {
			entries = append(entries, DirEntry{name, fs.ModeDir})
		} else if state != (layer{}) {
			entries = append(entries, DirEntry{Name: name})
		}
	}
	return entries, nil
}

// Read implements FS.
func (o *Overlay) Read(path string, limit int64) (*File, error) {
	state, changed := o.get(path)
	if !changed {
		return o.base.Read(path, limit)
	}
	info, err := o.Stat(path)
	if err == nil {
		err = info.checkReadable(limit)
	}
	file := state.file
	if err == nil && file == nil {
		file, err = o.base.Read(state.origin, limit)
	}
	if err != nil {
		return nil, err
	}
	if file.Path != path {
		file = &File{Path: path, Text: file.Text, Encoding: file.Encoding, Mode: file.Mode}
	}
	return file, nil
}

// Stat implements FS.
func (o *Overlay) Stat(path string) (Info, error) {
	switch state, changed := o.get(path); {
	case !changed:
		return o.base.Stat(path)
	case state.isDir:
		return Info{Mode: fs.ModeDir | fs.ModePerm}, nil
	case state.file != nil:
		return Info{state.file.Mode, int64(len(state.file.Text))}, nil
	case state.origin != "":
		return o.base.Stat(state.origin)
	}
	return Info{}, fs.ErrNotExist
}

// RealPath implements FS.
func (o *Overlay) RealPath(path string) (string, error) {
	state, changed := o.get(path)
	if changed && state == (layer{}) {
		return "", fs.ErrNotExist
	}
	resolved, err := o.base.RealPath(path)
	if err == nil || !changed {
		return resolved, err
	}
	dir, err := o.RealPath(filepath.Dir(path))
	return filepath.Join(dir, filepath.Base(path)), err
}

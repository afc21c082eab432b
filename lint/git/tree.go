package git

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"sort"
	"strings"
	"syscall"

	"mcplint/lint/source"
)

// The modes of a tree's entries, beside that of a plain file.
const (
	executableMode = "100755"
	linkMode       = "120000"
	submoduleMode  = "160000"
)

// Tree is a read-only file system in which the repository's folder shows a commit. Other paths come from the disk.
type Tree struct {
	// IsLocal, if set, selects paths outside the commit that are read from the disk anyway, such as build output.
	IsLocal func(path string) bool

	dir string
	// entries are sorted by name, and include those of submodules. Names are relative to dir, with slashes.
	entries []entry
	// hasLinks is false for most trees, whose paths then need no resolving.
	hasLinks bool
	readers  []*blobReader
}

type entry struct {
	name, mode, id string
	blobs          *blobReader
}

// Tree opens a commit. The repository's path must have no links in it.
func (r Repository) Tree(ctx context.Context, commit string) (*Tree, error) {
	t := &Tree{dir: string(r)}
	return t, t.add(ctx, r, commit, "")
}

// Close stops git, and returns any error from reading a file. After such an error, the results are incomplete.
func (t *Tree) Close() (err error) {
	for _, store := range t.readers {
		err = errors.Join(err, store.close())
	}
	return err
}

// search returns the index of the first entry that does not sort before name.
func (t *Tree) search(name string) int {
	return sort.Search(len(t.entries), func(i int) bool { return t.entries[i].name >= name })
}

func (t *Tree) entry(name string) *entry {
	if at := t.search(name); at < len(t.entries) && t.entries[at].name == name {
		return &t.entries[at]
	}
	return nil
}

func (t *Tree) isFolder(name string) bool {
	at := t.search(name + "/")
	if name == "" || at < len(t.entries) && strings.HasPrefix(t.entries[at].name, name+"/") {
		return true
	}
	found := t.entry(name)
	return found != nil && found.mode == submoduleMode
}

// Has reports whether the commit has a file at the path, without following links.
func (t *Tree) Has(path string) bool { return t.entry(source.Rel(t.dir, path)) != nil }

// node is what a path leads to: a file or a folder of the commit, or else a path on the disk.
type node struct {
	path, name string
	file       *entry
	onDisk     bool
}

func (t *Tree) find(path string) (node, error) {
	path, err := t.resolve(path)
	if err != nil || !source.Within(t.dir, path) {
		return node{path: path, onDisk: true}, err
	}
	found := node{path: path, name: t.nameOf(path)}
	if t.isFolder(found.name) {
		return found, nil
	}
	if found.file = t.entry(found.name); found.file != nil {
		return found, nil
	}
	if found.onDisk = filepath.Base(path) == ".git" || t.IsLocal != nil && t.IsLocal(path); found.onDisk {
		return found, nil
	}
	return found, fs.ErrNotExist
}

func (t *Tree) nameOf(path string) string {
	if path == t.dir {
		return ""
	}
	return source.Rel(t.dir, path)
}

// resolve follows the commit's links in a path, until it has none or leaves the repository.
func (t *Tree) resolve(full string) (string, error) {
	const maxLinks, longestTarget = 40, 4 << 10
	for range maxLinks {
		if !t.hasLinks || !source.Within(t.dir, full) {
			return full, nil
		}
		name := t.nameOf(full)
		link := t.firstLink(name)
		if link == nil {
			return full, nil
		}
		target, err := link.blobs.read(link.id, longestTarget)
		if err != nil {
			return "", err
		}
		if full = filepath.Join(string(target), name[len(link.name):]); !filepath.IsAbs(full) {
			full = filepath.Join(t.dir, path.Dir(link.name), full)
		}
	}
	return "", syscall.ELOOP
}

func (t *Tree) firstLink(name string) *entry {
	for end := 1; end <= len(name); end++ {
		if end < len(name) && name[end] != '/' {
			continue
		}
		if found := t.entry(name[:end]); found != nil && found.mode == linkMode {
			return found
		}
	}
	return nil
}

// ReadDir implements source.FS.
func (t *Tree) ReadDir(dir string) (entries []source.DirEntry, err error) {
	found, err := t.find(dir)
	switch {
	case err != nil:
		return nil, err
	case found.onDisk:
		return source.Disk{}.ReadDir(found.path)
	case found.file != nil:
		return nil, syscall.ENOTDIR
	}
	prefix := strings.TrimPrefix(found.name+"/", "/")
	isRepository := prefix == "" || t.entry(found.name) != nil // only a submodule's folder has an entry
	if isRepository && source.Exists(source.Disk{}, filepath.Join(found.path, ".git")) {
		entries = append(entries, source.DirEntry{Name: ".git"})
	}
	for at := t.search(prefix); at < len(t.entries) && strings.HasPrefix(t.entries[at].name, prefix); {
		name, _, isBelow := strings.Cut(t.entries[at].name[len(prefix):], "/")
		if !isBelow {
			entries = append(entries, source.DirEntry{Name: name, Type: t.entries[at].fileMode().Type()})
			at++
			continue
		}
		if len(t.readers) == 1 || t.entry(prefix+name) == nil { // a submodule is listed already
			entries = append(entries, source.DirEntry{Name: name, Type: fs.ModeDir})
		}
		at = t.search(prefix + name + string('/'+1)) // the first name after all that start with name/
	}
	return entries, nil
}

func (e *entry) fileMode() fs.FileMode {
	switch e.mode {
	case executableMode:
		return 0o755
	case linkMode:
		return fs.ModeSymlink
	case submoduleMode:
		return fs.ModeDir
	}
	return 0o644
}

// Read implements source.FS. Most files have not changed, and the disk gives those faster than git.
func (t *Tree) Read(path string, limit int64) (*source.File, error) {
	found, err := t.find(path)
	if err != nil {
		return nil, err
	}
	if found.file == nil && !found.onDisk {
		return nil, source.ErrNotRegular
	}
	file, err := source.Disk{}.Read(found.path, limit)
	if found.file != nil && (err != nil || !isBlob(file.Encoding.Encode(file.Text), found.file.id)) {
		var data []byte
		data, err = found.file.blobs.read(found.file.id, limit)
		file = source.Decode(path, data)
	}
	if err != nil {
		return nil, err
	}
	file.Path = path
	if found.file != nil {
		file.Mode = found.file.fileMode()
	}
	return file, nil
}

// Stat implements source.FS. It gives no size for a file of the commit, as that would take reading it.
func (t *Tree) Stat(path string) (source.Info, error) {
	switch found, err := t.find(path); {
	case err != nil:
		return source.Info{}, err
	case found.onDisk:
		return source.Disk{}.Stat(found.path)
	case found.file != nil:
		return source.Info{Mode: found.file.fileMode()}, nil
	}
	return source.Info{Mode: fs.ModeDir | fs.ModePerm}, nil
}

// RealPath implements source.FS.
func (t *Tree) RealPath(path string) (string, error) {
	found, err := t.find(path)
	if err == nil && found.onDisk {
		return source.Disk{}.RealPath(found.path)
	}
	return found.path, err
}

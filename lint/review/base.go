package review

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"mcplint/lint/discover"
	"mcplint/lint/git"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/schema"
)

// base is the earlier state of the folder top: a commit, or another folder.
type base struct {
	name, top      string
	commit, folder string
	// tree is the commit, once it is open.
	tree *git.Tree
}

// findBase takes a name for a revision before it takes it for a folder, unless it is written as a path.
func findBase(ctx context.Context, dir, name string) (*base, error) {
	disk := source.Disk{}
	folder := name
	if !filepath.IsAbs(name) {
		folder = filepath.Join(dir, name)
	}
	var err error
	repo := discover.RepositoryOf(disk, dir)
	switch isPath := filepath.IsAbs(name) || anyof.Prefix(filepath.ToSlash(name)+"/", "./", "../"); {
	case isPath:
		err = fmt.Errorf("%s is no folder", name)
	case repo == "":
		err = errors.New("this folder is in no git repository; name a folder to compare it with")
	default:
		var commit string
		if commit, err = git.Repository(repo).Base(ctx, name); !errors.Is(err, git.ErrUnknownRevision) {
			return &base{name: commit, top: repo, commit: commit}, err
		}
	}
	if !source.IsDir(disk, folder) {
		return nil, err
	}
	// A copy of a whole repository stands for all of this one.
	if repo != "" && source.Exists(disk, filepath.Join(folder, ".git")) {
		dir = repo
	}
	folder, err = disk.RealPath(folder)
	return &base{name: name, top: dir, folder: folder}, err
}

// open returns the disk as it would be if top were in that state. Where the base lacks the files that flags name, it
// has those of the disk: CI may have put them into the checkout.
func (b *base) open(ctx context.Context, named *discover.Targets) (fsys source.FS, err error) {
	if b.folder != "" {
		return mounted{b.top, b.folder, named}, nil
	}
	if b.tree, err = git.Repository(b.top).Tree(ctx, b.commit); err != nil {
		return nil, err
	}
	// Build output is in no commit, and a hook that runs it has not changed.
	top := &discover.Root{Repo: b.top}
	b.tree.IsLocal = func(path string) bool {
		info, err := source.Disk{}.Stat(path)
		if info.Mode.IsDir() {
			path = filepath.Join(path, "any file")
		}
		return err == nil && (named.Covers(path) || top.Ignored(source.Disk{}, path))
	}
	if schema.HostOS().IgnoresCase() {
		return source.Caseless(b.tree), nil
	}
	return b.tree, nil
}

func (b *base) close() error {
	if b.tree == nil {
		return nil
	}
	return b.tree.Close()
}

// ignored lists those of the paths, and of the folders above them, that git ignores. They are no part of a change.
func (b *base) ignored(ctx context.Context, paths []string) (ignored []string) {
	var asked []string
	seen := map[string]bool{b.top: true}
	for _, path := range paths {
		if b.tree == nil || b.tree.Has(path) || !source.Within(b.top, path) {
			continue
		}
		// Git refuses a path beyond a link, or in a submodule.
		resolved, _ := source.Disk{}.RealPath(filepath.Dir(path))
		if resolved != filepath.Dir(path) || discover.RepositoryOf(source.Disk{}, resolved) != b.top {
			continue
		}
		for ; !seen[path]; path = filepath.Dir(path) {
			asked, seen[path] = append(asked, path), true
		}
	}
	if asked == nil {
		return nil
	}
	answers, _ := git.Repository(b.top).Ignored(ctx, asked) // without an answer the files count, which hides nothing
	for path := range answers {
		ignored = append(ignored, path)
	}
	return ignored
}

// mounted is the disk with the content of one folder in the place of another's.
type mounted struct {
	at, folder string
	named      *discover.Targets
}

func (m mounted) onDisk(path string) string {
	if !source.Within(m.at, path) || path == filepath.Join(m.at, ".git") {
		return path
	}
	moved := m.folder + path[len(m.at):]
	if m.named.Covers(path) && !source.Exists(source.Disk{}, moved) {
		return path
	}
	return moved
}

func (m mounted) ReadDir(dir string) ([]source.DirEntry, error) {
	return source.Disk{}.ReadDir(m.onDisk(dir))
}
func (m mounted) Stat(path string) (source.Info, error) { return source.Disk{}.Stat(m.onDisk(path)) }

func (m mounted) Read(path string, limit int64) (*source.File, error) {
	file, err := source.Disk{}.Read(m.onDisk(path), limit)
	if err == nil {
		file.Path = path
	}
	return file, err
}

func (m mounted) RealPath(path string) (string, error) {
	resolved, err := source.Disk{}.RealPath(m.onDisk(path))
	if source.Within(m.at, path) && source.Within(m.folder, resolved) {
		return m.at + resolved[len(m.folder):], err
	}
	return resolved, err
}

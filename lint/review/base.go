package review

import (
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"mcplint/lint/discover"
	"mcplint/lint/git"
	"mcplint/lint/source"
	"mcplint/lint/syntax/anyof"
	"mcplint/lint/syntax/ascii"
	"mcplint/schema"
)

// base is the earlier state of the folder top: a commit, or a copy in another folder.
type base struct {
	name, top      string
	commit, folder string
	// tree is the commit, once it is open.
	tree *git.Tree
	// staged returns the result of git.Staged, which runs in the background. It is empty for a folder.
	staged func() map[string]bool
}

// findBase resolves the BASE argument. A revision wins over a folder of the same name, unless the name is written as a
// path.
func findBase(ctx context.Context, dir, name string) (*base, error) {
	if name == "" {
		return nil, errors.New("the base is an empty word; name a commit, a branch or a folder")
	}
	disk, folder := source.Disk{}, source.Absolute(dir, name)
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
	// If a clone lacks the revision, a branch under review must not be able to supply a folder of that name.
	isRevision := strings.HasPrefix(name, "origin/") || len(name) >= sha1.Size*2 && ascii.Only(name, ascii.Hex)
	if isRevision || !source.IsDir(disk, folder) {
		return nil, err
	}
	// A copy of a whole repository is compared with the whole of this one.
	if repo != "" && source.Exists(disk, filepath.Join(folder, ".git")) {
		dir = repo
	}
	if folder, err = disk.RealPath(folder); folder == dir {
		return nil, fmt.Errorf("%s is the working tree itself; name a commit, a branch or a copy", name)
	}
	return &base{name: name, top: dir, folder: folder}, err
}

// open returns a file system in which top has the base's content. Files that flags name come from the disk if the base
// lacks them, since CI may have put them into the checkout.
func (b *base) open(ctx context.Context, named *discover.Targets) (fsys source.FS, err error) {
	if b.folder != "" {
		b.staged = func() map[string]bool { return nil }
		return remappedFS{b.top, b.folder, named}, nil
	}
	b.staged = sync.OnceValue(func() map[string]bool {
		staged, _ := git.Repository(b.top).Staged(ctx, b.commit) // if git fails, it does for the tree too
		return staged
	})
	go b.staged()
	if b.tree, err = git.Repository(b.top).Tree(ctx, b.commit); err != nil {
		return nil, err
	}
	// Ignored files, such as build output, are in no commit. They come from the disk and so count as unchanged, unless
	// they were force-added.
	top := &discover.Root{Repo: b.top}
	b.tree.IsLocal = func(path string) bool {
		info, err := source.Disk{}.Stat(path)
		if err != nil || named.Covers(path) {
			return err == nil
		}
		if info.Mode.IsDir() {
			return top.IgnoredFolder(source.Disk{}, path) && !b.hasStagedBelow(path)
		}
		return top.Ignored(source.Disk{}, path) && !b.hasStagedBelow(path)
	}
	if schema.HostOS().IgnoresCase() {
		return source.Caseless(b.tree), nil
	}
	return b.tree, nil
}

func (b *base) hasStagedBelow(dir string) bool {
	for path := range b.staged() {
		if source.Within(dir, path) {
			return true
		}
	}
	return false
}

// forcedProjects lists projects in ignored folders that have force-added changes. The walk would not find them.
func (b *base) forcedProjects() (dirs []string) {
	top := &discover.Root{Repo: b.top}
	for path := range b.staged() {
		name := "/" + source.Rel(b.top, path)
		project, _, isClaudes := strings.Cut(name, "/"+schema.ClaudeFolder+"/")
		if !isClaudes {
			project, isClaudes = strings.CutSuffix(name, "/"+schema.ServersFileName)
		}
		dir := filepath.Join(b.top, project)
		if isClaudes && discover.RoleOfPath(project)&discover.Installed == 0 && dir != b.top &&
			!slices.Contains(dirs, dir) && top.IgnoredFolder(source.Disk{}, dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// has reports whether the base has something at the path.
func (b *base) has(path string) bool {
	if b.tree != nil {
		return b.tree.Has(path)
	}
	return source.Exists(source.Disk{}, filepath.Join(b.folder, source.Rel(b.top, path)))
}

func (b *base) close() error {
	if b.tree == nil {
		return nil
	}
	return b.tree.Close()
}

// ignored returns those of the paths, and of their parent folders, that git ignores. They are not part of the review.
func (b *base) ignored(ctx context.Context, paths []string) []string {
	var asked []string
	seen := map[string]bool{b.top: true}
	for _, path := range paths {
		if !source.Within(b.top, path) || b.has(path) {
			continue
		}
		// Git refuses a path beyond a link, or in a submodule.
		resolved, _ := source.Disk{}.RealPath(filepath.Dir(path))
		if resolved != filepath.Dir(path) || discover.RepositoryOf(source.Disk{}, resolved) != b.top {
			continue
		}
		for ; !seen[path] && !b.has(path); path = filepath.Dir(path) {
			asked = append(asked, path)
			seen[path] = true
		}
	}
	if asked == nil {
		return nil
	}
	answers, _ := git.Repository(b.top).Ignored(ctx, asked) // without an answer the files count, which hides nothing
	return slices.Collect(maps.Keys(answers))
}

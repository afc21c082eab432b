package git

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcplint/lint/source"
)

// add adds the files of a commit. For a submodule, prefix is its folder.
func (t *Tree) add(ctx context.Context, repo Repository, commit, prefix string) error {
	list := &listing{tree: t, prefix: prefix, blobs: newBlobReader(ctx, repo)}
	t.readers = append(t.readers, list.blobs)
	if err := repo.runTo(ctx, list, "", "ls-tree", "-r", "-z", "--full-tree", commit); err != nil {
		return err
	}
	return t.addSubmodules(ctx, repo, list.blobs)
}

// listing parses the output of ls-tree while git is still writing it, which pays off in large repositories.
type listing struct {
	tree   *Tree
	prefix string
	blobs  *blobReader
	// rest is the start of a line whose end is still to come.
	rest string
}

// Write takes lines of "MODE TYPE ID", a tab, the name and a NUL.
func (l *listing) Write(data []byte) (int, error) {
	t := l.tree
	l.rest += string(data)
	if lines := strings.Count(l.rest, "\x00"); len(t.entries)+lines > cap(t.entries) {
		t.entries = slices.Grow(t.entries, len(t.entries)+lines) // append would grow it in smaller steps
	}
	for {
		line, rest, isWhole := strings.Cut(l.rest, "\x00")
		if !isWhole {
			return len(data), nil
		}
		head, name, _ := strings.Cut(line, "\t")
		mode, id := head[:len(linkMode)], head[strings.LastIndexByte(head, ' ')+1:]
		t.entries = append(t.entries, entry{l.prefix + name, mode, id, l.blobs})
		l.rest = rest
		t.hasLinks = t.hasLinks || mode == linkMode
	}
}

// addSubmodules adds the submodules that are checked out. Any other is an empty folder, as it is on the disk.
func (t *Tree) addSubmodules(ctx context.Context, repo Repository, own *blobReader) error {
	listed := len(t.entries)
	for _, sub := range t.entries {
		if sub.mode != submoduleMode || sub.blobs != own {
			continue
		}
		if dir := filepath.Join(t.dir, sub.name); source.Exists(source.Disk{}, filepath.Join(dir, ".git")) {
			if err := t.add(ctx, Repository(dir), sub.id, sub.name+"/"); err != nil {
				return fmt.Errorf("the submodule %s lacks its earlier commit %.12s; run `git fetch` in it, "+
					"with --unshallow if it is shallow",
					source.Rel(string(repo), dir), sub.id)
			}
		}
	}
	// Git's own order is that of the names already.
	if len(t.entries) > listed {
		slices.SortFunc(t.entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	}
	return nil
}

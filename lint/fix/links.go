package fix

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"mcplint/lint"
	"mcplint/lint/discover"
	"mcplint/lint/source"
)

// links finds the links that a move would break. It searches a repository only once a fix moves something in it.
type links struct {
	fsys     source.FS
	searched map[string]bool
	// to holds the links by the real path that they lead to, and below by each folder above that.
	to, below map[string][]string
}

func newLinks(fsys source.FS) *links {
	return &links{fsys, map[string]bool{}, map[string][]string{}, map[string][]string{}}
}

// check refuses a batch that takes something away from where a link leads.
func (l *links) check(b *batch) error {
	repo := b.repo()
	for _, change := range b.changes {
		if change.Op != lint.Move && change.Op != lint.Delete || repo == "" {
			continue
		}
		if !l.searched[repo] {
			l.searched[repo] = true
			l.search(repo)
		}
		for _, link := range l.losing(change) {
			if !source.Within(change.Path, link) {
				return fmt.Errorf("the link %s would lose it", source.Rel(repo, link))
			}
		}
	}
	return nil
}

// losing lists the links to what is moved or deleted, into it, and to the folders that it moves out of.
func (l *links) losing(change lint.Change) []string {
	from := l.place(change.Path)
	losers := slices.Concat(l.below[from], l.to[from])
	if change.Op == lint.Delete {
		return losers
	}
	to := l.place(change.To)
	for left := range discover.Ancestors(filepath.Dir(from)) {
		if source.Within(left, to) {
			break
		}
		losers = append(losers, l.to[left]...)
	}
	return losers
}

// place resolves the links above a path, which need not exist. Its own name stays, since moving a link leaves its target alone.
func (l *links) place(path string) string {
	above := filepath.Dir(path)
	dir, err := l.fsys.RealPath(above)
	if err != nil && above != path {
		dir = l.place(above)
	}
	return filepath.Join(dir, filepath.Base(path))
}

func (l *links) search(dir string) {
	entries, _ := l.fsys.ReadDir(dir) // a folder that cannot be listed shows no link
	for _, entry := range entries {
		switch {
		case entry.Type.IsDir() && entry.Name != ".git" && entry.Name != "node_modules":
			l.search(filepath.Join(dir, entry.Name))
		case entry.Type&fs.ModeSymlink != 0:
			l.add(filepath.Join(dir, entry.Name))
		}
	}
}

func (l *links) add(link string) {
	target, err := l.fsys.RealPath(link)
	if err != nil {
		return
	}
	l.to[target] = append(l.to[target], link)
	for above := range discover.Ancestors(filepath.Dir(target)) {
		l.below[above] = append(l.below[above], link)
	}
}
